import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { editRepositoryConfig, readRepositoryConfig } from '../../checkout/config.ts';
import { temporaryFolder } from '../support/folders.ts';

const folderWith = (text) => temporaryFolder({ 'headwater.yaml': text });

test('versions and ids that look like numbers stay text, and the values of an entry point keep their types', async () => {
  const dir = folderWith(`apiVersions: { acme: 1.10 }
env: { PORT: 3000, DEBUG: true }
snoozes: [{ change: 12e456789012, reason: later, until: 2030-01-01 }]
entryPoints: [{ file: a.ts, arguments: [1, true, null] }]
standIns:
`);
  expect(await readRepositoryConfig(dir)).toEqual({
    apiVersions: { acme: '1.10' },
    env: { PORT: '3000', DEBUG: 'true' },
    snoozes: [{ change: '12e456789012', reason: 'later', until: '2030-01-01' }],
    entryPoints: [{ file: 'a.ts', arguments: [1, true, null] }],
  });
});

test.each([
  '',
  '# Only a comment\n',
  '---\n',
  '# Old Mac\renv:\r  A: b\r',
  '{ env: { A: b } }',
  'env:\n  A: b',
  'checks:\n- [npm, test] # quick\n',
])('an edit adds to %j, and keeps its comments', async (text) => {
  const dir = folderWith(text);
  const before = await readRepositoryConfig(dir);
  await editRepositoryConfig(dir, (document) => document.set('subscription', 'sub_1'));
  expect(await readRepositoryConfig(dir)).toEqual({ ...before, subscription: 'sub_1' });
  expect(readFileSync(path.join(dir, 'headwater.yaml'), 'utf8')).toContain(/#.*/.exec(text)?.[0] ?? '');
});
