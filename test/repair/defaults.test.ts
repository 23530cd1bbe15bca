import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { headwater } from '../support/cli.ts';
import { temporaryFolder } from '../support/folders.ts';
import { npmRegistry } from '../support/registry.ts';

const release = (suffix) => ({
  'index.d.ts': `export interface PutOptions {
  access?: string;
  /** @defaultValue ${suffix} */
  suffix?: boolean;
}
export declare function put(name: string, options?: PutOptions): Promise<string>;`,
  'index.js': `exports.put = async (name, { suffix = ${suffix} } = {}) => (suffix ? name + '-1' : name);`,
});

const putting = (options) =>
  `import { put } from 'acme';\nexport const save = (name, given) => put(name, { ${options} });\n`;

test('a default that a call relies on is written out, but never over what the caller may give', async () => {
  const registry = await npmRegistry();
  registry.publish('acme', '1.0.0', release(true));
  registry.publish('acme', '2.0.0', release(false));
  const env = { ...registry.env, HEADWATER_CACHE: temporaryFolder() };
  const { stdout } = await headwater(['diff', 'npm:acme@1.0.0', 'npm:acme@2.0.0', '--json'], { env });
  const spec = path.join(temporaryFolder({ 'spec.json': stdout }), 'spec.json');
  const untouched = { 'stated.js': putting('suffix: false'), 'spread.js': putting("...given, access: 'public'") };
  const dir = temporaryFolder({
    'package.json': '{ "dependencies": { "acme": "1.0.0" } }',
    'relying.js': putting("access: 'public'"),
    ...untouched,
  });

  const { json } = await headwater(['repair', dir, '--spec', spec, '--allow-draft', '--apply', '--json'], { env });
  expect(json.repairs).toMatchObject([
    { title: 'Keep the old default of suffix', files: ['relying.js'], mergeOnlyWithUpgrade: false },
  ]);
  const read = (file) => readFileSync(path.join(dir, file), 'utf8');
  expect(read('relying.js')).toBe(putting("access: 'public', suffix: true"));
  expect(Object.keys(untouched).map(read)).toEqual(Object.values(untouched));
});
