import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { editRepositoryConfig, readRepositoryConfig } from '../../checkout/config.ts';
import { readProviderFolder } from '../../providers/folder.ts';
import { parseSettingsYaml } from '../../text/yaml.ts';
import { temporaryFolder } from '../support/folders.ts';

const READERS = {
  apply: async (bytes) => parseSettingsYaml(Buffer.from(bytes), 'state.yaml'),
  config: (bytes) => readRepositoryConfig(temporaryFolder({ 'headwater.yaml': bytes })),
  provider: async (bytes) => readProviderFolder(temporaryFolder({ 'acme.yaml': bytes })),
};
const nested = Array.from({ length: 12 }, (_, n) => `a${n}: &a${n} [${Array(9).fill(n ? `*a${n - 1}` : 'x')}]`);
const utf16 = (text) => Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le');

it.each(Object.keys(READERS))('refuses vast and circular aliases in the file of %s', async (name) => {
  const longText = `a: &a ${'x'.repeat(50_000)}\nb: [${Array(1000).fill('*a')}]`;
  for (const text of [nested.join('\n'), 'a: &a [*a]', longText])
    await expect(READERS[name](text)).rejects.toThrow(/\.yaml: its aliases are circular, or expand to too many/);
});

it('follows ordinary aliases, and keeps versions as they were typed', async () => {
  const settings = await READERS.apply('a: &a { since: 1.10, paused: true }\nb: { <<: *a, on: 2025-03-31 }');
  expect(settings).toMatchObject({ b: { since: '1.10', paused: true, on: '2025-03-31' } });
});

it('names what was pasted along from a web page', async () => {
  await expect(READERS.apply('a: 1\nb:\u00a02\nc: 3\n')).rejects.toThrow('Line 2 has a non-breaking space');
  await expect(READERS.apply('```yaml\na: 1\n```\n')).rejects.toThrow('Remove the Markdown fence');
  await expect(READERS.config('webhookVersions:\n  acme:\u00a02024-06-20\n')).rejects.toThrow(
    'webhookVersions: must be an object. Line 2 has a non-breaking space',
  );
});

it('reads what PowerShell writes', async () => {
  expect(await READERS.apply(utf16('name: Café\n'))).toEqual({ name: 'Café' });
  expect(await READERS.config(utf16('env:\n  SHOP: Café\n'))).toEqual({ env: { SHOP: 'Café' } });
  expect(await READERS.provider(utf16('name: Café\nhosts: [api.acme.test]\n'))).toMatchObject([{ name: 'Café' }]);
});

it('does not rewrite a file of which it would lose characters', async () => {
  const latin1 = Buffer.from('# Café\nsubscription: a\n', 'latin1');
  const dir = temporaryFolder({ 'headwater.yaml': latin1 });
  await expect(editRepositoryConfig(dir, (file) => file.set('subscription', 'b'))).rejects.toThrow('Save it as UTF-8');
  expect(readFileSync(path.join(dir, 'headwater.yaml'))).toEqual(latin1);
});
