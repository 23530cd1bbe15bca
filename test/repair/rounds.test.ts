import { expect, test } from 'vitest';
import { findFixes } from '../../repair/types/rounds.ts';

const TEXTS = { 'a.js': 'client\nsecret\nregion\n', 'b.js': 'other\n' };
const at = (line, name, more = {}) => ({ file: 'a.js', line, column: 1, name, message: name, ...more });

/** The fix of a break writes its name in capitals. `breaksIn` is given the text of `a.js`. */
async function titlesOfFixes(breaksIn) {
  const comparison = {
    check: async (overlay) => ({ breaks: breaksIn(overlay.get('a.js') ?? TEXTS['a.js']).filter(Boolean) }),
    async fixesFor({ found: { name }, isOpen }) {
      const start = /^(?:client|region)$/.test(name) ? TEXTS['a.js'].indexOf(name) : -1;
      const edits = [{ start, end: start + name.length, text: name.toUpperCase() }];
      return start < 0 ? [] : [{ at: start, title: name, edits }].filter(isOpen);
    },
  };
  const source = { read: (file) => TEXTS[file] };
  const { fixes } = await findFixes({ comparison, source, earlier: new Map(), mayFix: () => true });
  return fixes.map(({ title }) => title);
}

test('a fix is not blamed for an error that a wrong fix above it brings to its line', async () => {
  const breaksIn = (text) => [
    text.includes('client') ? at(1, 'client') : at(2, 'secret'),
    text.includes('region') ? at(3, 'region') : text.includes('CLIENT') && at(3, 'option'),
  ];
  expect(await titlesOfFixes(breaksIn)).toEqual(['region']);
});

test.each([
  ['doubt', true, ['client']],
  ['error', false, []],
])('a new %s in a file that is not patched', async (_, isDoubt, kept) => {
  const breaksIn = (text) => [text.includes('client') ? at(1, 'client') : at(1, 'other', { file: 'b.js', isDoubt })];
  expect(await titlesOfFixes(breaksIn)).toEqual(kept);
});
