import { expect, test } from 'vitest';
import { Comparisons } from '../../repair/comparisons.ts';

test('a doubt stays with its line in a patched file, unless the patch rewrote it or mended its cause', async () => {
  const doubt = (line, more = {}) => ({ file: 'a.js', line, column: 1, message: 'Perhaps.', isDoubt: true, ...more });
  const breaks = [doubt(1), doubt(2), doubt(3, { behind: doubt(1) })];
  const comparison = { check: async (overlay) => ({ breaks: overlay ? [] : breaks, checked: [], unchecked: [] }) };
  const check = { upgrade: { name: 'acme' }, files: ['a.js'], open: async () => comparison };
  const source = { read: () => 'old();\nerror.response;\nfollows();\n' };
  const overlay = new Map([['a.js', 'first();\nsecond();\nerror.response;\nfollows();\n']]);
  const patched = await new Comparisons().patched(check, source, overlay);
  expect((await patched.check()).breaks).toEqual([doubt(3)]);
});
