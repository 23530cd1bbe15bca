import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyChanges } from '../../repair/apply.ts';
import { lineAfter, unifiedDiff } from '../../repair/patch.ts';
import { temporaryFolder } from '../support/folders.ts';

const text = fc
  .array(fc.constantFrom('a', 'b', '-- c', '\n', '\n', '\r\n', '\ufeff'), { minLength: 1 })
  .map((parts) => parts.join(''));

test('git turns any text into any other, also in a folder below the top of a repository', () => {
  const top = temporaryFolder({ 'app/keep': '' });
  execFileSync('git', ['init', '-q'], { cwd: top });
  const cwd = path.join(top, 'app');
  const name = fc.constantFrom('a.ts', 'a b.ts', '(é).ts', 'a"b.ts');
  const property = fc.property(name, text, text, (file, before, after) => {
    fc.pre(before !== after);
    writeFileSync(path.join(cwd, file), before);
    execFileSync('git', ['apply'], { cwd, input: unifiedDiff([{ file, before, after }]), stdio: 'pipe' });
    expect(readFileSync(path.join(cwd, file), 'utf8')).toBe(after);
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
});

test('lines are followed through insertions and rewrites', () => {
  const [before, after] = ['a\nsave(x)\nc', 'new\na\nconst y\nsave(y)\nc'];
  expect([1, 2, 3].map((line) => lineAfter(before, after, line))).toEqual([2, 4, 5]);
});

test('nothing is applied if one file has changed meanwhile', async () => {
  const dir = temporaryFolder({ a: 'old', b: 'edited' });
  const changes = ['a', 'b'].map((file) => ({ file, before: 'old', after: 'new' }));
  await expect(applyChanges(dir, changes)).rejects.toThrow('Nothing was applied: b changed');
  expect([readdirSync(dir), readFileSync(path.join(dir, 'a'), 'utf8')]).toEqual([['a', 'b'], 'old']);
});
