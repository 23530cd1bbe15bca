import fc from 'fast-check';
import { zipSync } from 'fflate';
import yaml from 'js-yaml';
import { expect, test } from 'vitest';
import { excerptOf } from '../../api/web/evidence/excerpt.ts';
import { writeTarball } from '../../diff/sdk/package/tarball.ts';

const open = (content, pointer, quote = undefined) => excerptOf(Buffer.from(content), { pointer, quote });
const cited = async (...place) => (await open(...place)).lines.find((line) => line.cited);

const LAYOUTS = {
  'indented JSON': (value) => JSON.stringify(value, null, 2),
  'JSON with a byte order mark and CRLF': (value) =>
    `\uFEFF${JSON.stringify(value, null, '\t').replaceAll('\n', '\r\n')}`,
  YAML: (value) => yaml.dump(value, { noRefs: true }),
  'YAML with flush lists and CRLF': (value) =>
    `---\n# a: b\n${yaml.dump(value, { noRefs: true, noArrayIndent: true })}`.replaceAll('\n', '\r\n'),
};

const key = fc.constantFrom(
  'a',
  'b',
  '0',
  '200',
  '/v1/{id}',
  'a~b',
  'x: y',
  "it's",
  'say "hi"',
  '- a',
  '#',
  'é',
  'a\\',
);
const leaf = fc.constantFrom(1, null, 'a', '{"a": [', 'a: 1\nb:\n- 2\n', '\\', [], {});
const { tree } = fc.letrec((tie) => ({
  tree: fc.oneof(
    { maxDepth: 3 },
    leaf,
    fc.array(tie('tree'), { maxLength: 3 }),
    fc.dictionary(key, tie('tree'), { maxKeys: 3 }),
  ),
}));
/** One step of a path, with what stands beside it. */
const step = fc.record({
  key,
  inList: fc.boolean(),
  list: fc.array(tree, { maxLength: 2 }),
  others: fc.dictionary(key, tree, { maxKeys: 3 }),
});

test.each(Object.keys(LAYOUTS))('finds any pointer in %s', (layout) =>
  fc.assert(
    fc.asyncProperty(fc.array(step, { maxLength: 4 }), async (steps) => {
      let [value, pointer] = [{ name: 'TARGET' }, '/name'];
      for (const { key, inList, list, others } of steps) {
        value =
          inList && !Array.isArray(value)
            ? [...list.filter((item) => !Array.isArray(item)), value, 1]
            : { ...others, [key]: value };
        pointer = `/${Array.isArray(value) ? value.length - 2 : key.replaceAll('~', '~0').replaceAll('/', '~1')}${pointer}`;
      }
      expect((await cited(LAYOUTS[layout]({ root: value }), `/root${pointer}`)).text).toContain('TARGET');
    }),
    { seed: 5, numRuns: 200 },
  ),
);

test.each([
  ['JSON', '{\n"a": {\n"b": 1\n},\n"c": {"d": 2}\n}', '/a/d', 2],
  ['a JSON scalar', '{\n"a": 1,\n"c": {"d": 2}\n}', '/a/d', 2],
  ['a YAML alias', 'base: &base\n  d: 1\na: *base\nc:\n  d: 2\n', '/a/d', 3],
])('falls back to the enclosing place in %s, and says so', async (_, text, pointer, number) => {
  const { lines, remark } = await open(text, pointer);
  expect([lines.find((line) => line.cited).number, remark]).toEqual([number, expect.stringContaining('nearest')]);
});

test('lays out the cited part of minified JSON', async () => {
  const { lines } = await open(JSON.stringify({ filler: 'x'.repeat(5000), a: { b: [1] }, c: 2 }), '/a');
  expect(lines.map(({ text }) => text)).toEqual(['"a": {', '  "b": [', '    1', '  ]', '}']);
});

test('shows the quoted part of a very long line', async () => {
  const { text } = await cited(
    `${'<p>filler</p>'.repeat(5000)}<li>The field <b>x</b> is gone</li>`,
    'line:1',
    'The field `x` is gone',
  );
  expect(text).toMatch(/^….{1,1500}$/);
  expect(text).toContain('The field <b>x</b>');
});

test.each([
  ['a tarball', (files) => writeTarball(new Map(Object.entries(files)))],
  ['a wheel', zipSync],
])('opens a line of a file in %s', async (_, pack) => {
  const archive = pack({ 'other/acme/a.py': Buffer.from('wrong\nwrong'), 'acme/a.py': Buffer.from('one\r\ntwo\r\n') });
  expect(await cited(archive, 'acme/a.py:2')).toEqual({ number: 2, text: 'two', cited: true });
  await expect(open(archive, 'acme/a.py:3')).rejects.toThrow('has no line 3');
  await expect(open(archive, 'acme/b.py:1')).rejects.toThrow('has no file acme/b.py');
});

test('lets other work run while it reads a large document', async () => {
  const document = JSON.stringify({ items: Array(100_000).fill({ a: 1 }), last: true }, null, 1);
  let turns = 0;
  const count = () => {
    turns += 1;
    counter = setImmediate(count);
  };
  let counter = setImmediate(count);
  expect(await cited(document, '/last')).toMatchObject({ number: 300_004 });
  clearImmediate(counter);
  expect(turns).toBeGreaterThan(20);
});
