// What a patch uncovers. Once an import is mended, the calls behind it meet the new release for the first time.
import { expect, test } from 'vitest';
import { findFixes } from '../../repair/types/rounds.ts';
import { upgrade } from '../languages/javascript/upgrade.ts';

const IMPORT = "const Client = require('parcels');\n";
const MENDED = "const { Client } = require('parcels');\n";
const USE = 'const client = new Client();\nclient.list();\nclient.purge();\n';

const OLD_SCRIPT = 'class Client { list() {} purge() {} }\nmodule.exports = Client;';
const OLD_TYPES = 'declare class Client { list(): void }\nexport = Client;';
const NEXT = {
  'index.d.ts': 'export class Client { list(): void }',
  'index.js': 'class Client { list() {} }\nmodule.exports = { Client };',
};
const MOVED = { ...NEXT, 'bins.js': 'exports.purge = () => {};' };
const PASSED_ON = { 'index.js': "module.exports = require('core');", manifest: { dependencies: { core: '1' } } };

/** The breaks that are left after the fixes, which must have mended the import. */
async function leftBy(old, next, app = { 'a.js': IMPORT + USE }) {
  const comparison = await upgrade({ old, next, app });
  const source = { read: (file) => app[file] };
  const search = { comparison, source, earlier: new Map(), mayFix: () => true, successorsOf: () => [] };
  const { texts, left } = await findFixes(search);
  expect(texts.get('a.js')).toContain(MENDED);
  return left.map(({ file, line, isDoubt }) => `${file}:${line} ${isDoubt ? 'doubt' : 'fails'}`);
}

test.each([
  ['only its JavaScript had', { 'index.d.ts': OLD_TYPES, 'index.js': OLD_SCRIPT }, NEXT, 'fails'],
  ['it had with no types', { 'index.js': OLD_SCRIPT }, NEXT, 'fails'],
  ['may have moved', { 'index.d.ts': OLD_TYPES, 'index.js': OLD_SCRIPT }, MOVED, 'doubt'],
  ['a dependency gave it', { 'index.d.ts': OLD_TYPES, ...PASSED_ON }, NEXT, 'doubt'],
  ['a dependency gave it, with no types', PASSED_ON, NEXT, 'doubt'],
])('behind a mended import, a method of the old release that %s is left', async (_, old, next, outcome) => {
  expect(await leftBy(old, next)).toEqual([`a.js:4 ${outcome}`]);
});

test('so is one in a file that the patch does not touch', async () => {
  const app = {
    'a.js': `${IMPORT}exports.client = new Client();\n`,
    'b.js': "const { client } = require('./a');\nclient.purge();\n",
  };
  expect(await leftBy({ 'index.d.ts': OLD_TYPES, ...PASSED_ON }, NEXT, app)).toEqual(['b.js:2 doubt']);
});

test('a method that the code itself adds is not left', async () => {
  const app = { 'a.js': `${IMPORT}const client = new Client();\nclient.purge = () => {};\nclient.purge();\n` };
  expect(await leftBy({ 'index.d.ts': OLD_TYPES, 'index.js': OLD_SCRIPT }, NEXT, app)).toEqual([]);
});

test('a result that has lost its types is in doubt in a patched file too', async () => {
  const old = {
    'index.d.ts': 'declare class Client { bin(): { empty(): void } }\nexport = Client;',
    'index.js': OLD_SCRIPT,
  };
  const next = { ...NEXT, 'index.d.ts': 'export class Client { bin(): any }' };
  expect(await leftBy(old, next, { 'a.js': `${IMPORT}const bin = new Client().bin();\nbin.empty();\n` })).toEqual([
    'a.js:3 doubt',
  ]);
});

test('a call that the new types no longer lead to is told in a patched file too', async () => {
  const old = { 'index.d.ts': 'export const bin: { empty(): void };\nexport class Client {}' };
  const text = "const { Client } = require('parcels');\nrequire('parcels/bins').bin.empty();\n";
  const comparison = await upgrade({
    old: { ...old, 'bins.d.ts': old['index.d.ts'] },
    next: { ...NEXT, 'bins.d.ts': "declare module 'other' {}" },
    app: { 'a.js': text },
  });
  const { unchecked } = await comparison.check(new Map([['a.js', `// Patched.\n${text}`]]));
  expect(unchecked).toEqual([expect.stringContaining('no types for `empty` at a.js:3')]);
});

test('a method that neither release declares breaks if only the old JavaScript has it', async () => {
  const old = { ...NEXT, 'index.js': 'class Client { list() {} purge() {} sort() {} }\nmodule.exports = { Client };' };
  const next = { ...NEXT, 'index.js': 'class Client { list() {} sort() {} }\nmodule.exports = { Client };' };
  const comparison = await upgrade({ old, next, app: { 'a.js': `${MENDED + USE}client.sort();\n` } });
  expect((await comparison.check()).breaks).toMatchObject([{ line: 4, isDoubt: undefined }]);
});
