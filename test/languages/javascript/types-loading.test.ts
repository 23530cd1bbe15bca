// The ways in which code and a package's declarations load a module, and what is said of one that is not at hand.
import { describe, expect, test } from 'vitest';
import { computedImportsOf } from '../../../languages/javascript/computed-imports.ts';
import { CLIENT, expectMarkedLines, upgrade } from './upgrade.ts';

const BOTH = { 'index.d.ts': 'export function track(): void; export function send(): void;' };
const ONE = { 'index.d.ts': 'export function send(): void;' };
const CORES = [
  ['core', '1.0.0', BOTH],
  ['core', '2.0.0', ONE],
];
const CALLS = 'parcels.track(); // breaks\nparcels.send();';

describe('`require` in TypeScript', () => {
  test('gives the package, directly and through another file', () =>
    expectMarkedLines({
      ...CLIENT,
      app: {
        'client.ts': `const { Client } = require('parcels');
          export const client = new Client({ token: 't' });
          client.getLabel('a'); // breaks
          client.send({ to: 'a', reply_to: 'b' }); // breaks
          client.send({ to: 'a' });`,
        'shelf.ts': `const { client } = require('./client');\nclient.shelf('a'); // breaks`,
        'loose.ts': `const sdk: any = require('parcels');\nnew sdk.Client({ token: 't' }).shelf('a'); // breaks`,
        'cast.ts': `const typed = require('parcels') as typeof import('parcels');
          new typed.Client({ token: 't' }).shelf('a'); // breaks`,
      },
    }));

  test.each([
    ['an ambient module', (members) => ({ 'index.d.ts': `declare module 'parcels' { ${members} }` })],
    [
      'a UMD package',
      (members) => ({ 'index.d.ts': `export = P; export as namespace P; declare namespace P { ${members} }` }),
    ],
    [
      'JavaScript',
      (members) => ({ 'index.js': members.replace(/export function (\w+)\(\): void/g, 'exports.$1 = () => {}') }),
    ],
  ])('gives %s', (_, release) =>
    expectMarkedLines({
      old: release(BOTH['index.d.ts']),
      next: release(ONE['index.d.ts']),
      app: { 'a.ts': `const parcels = require('parcels');\n${CALLS}` },
    }),
  );
});

test('an `import()` with a comment for the bundler is checked', () =>
  expectMarkedLines({
    old: BOTH,
    next: ONE,
    app: { 'a.mjs': `const parcels = await import(\n/* webpackIgnore: true */ 'parcels'\n);\n${CALLS}` },
  }));

test('a JSON file that the package has lost or hides is a break', () => {
  const files = { ...ONE, 'index.js': 'exports.send = () => {};', 'zones.json': '{"a":1}' };
  return expectMarkedLines({
    old: { ...files, 'rates.json': '{}' },
    next: { ...files, manifest: { exports: { '.': './index.js', './zones.json': './zones.json' } } },
    app: {
      'a.js': `require('parcels/package.json').version; // breaks
        require('parcels/rates.json'); // breaks
        require('parcels/zones.json').a;`,
    },
  });
});

describe('declarations lead to', () => {
  const app = { 'a.ts': `import { label } from 'parcels';\nlabel.track; // breaks` };
  const old = { 'index.d.ts': 'export const label: { track: string };' };

  test('a JSON file', () => {
    const next = {
      'index.d.ts': `import data from './label.json'; export const label: typeof data;`,
      'label.json': '{ "trace": "a" }',
    };
    return expectMarkedLines({ old, next, app });
  });

  test("a namespace of Node's", () => {
    const next = { 'index.d.ts': `import { webcrypto } from 'crypto'; export const label: webcrypto.CryptoKey;` };
    return expectMarkedLines({ old, next, app });
  });

  test('the globals of a type reference', () => {
    const next = {
      'index.d.ts': '/// <reference types="core" />\nexport const label: Core.Label;',
      manifest: { dependencies: { '@types/core': '1' } },
    };
    const core = { 'index.d.ts': 'declare namespace Core {\nexport interface Label { trace: string }\n}' };
    return expectMarkedLines({ old, next, others: [['@types/core', '1.0.0', core]], app });
  });
});

describe('an import by a computed name', () => {
  test.each([
    ["require('parcels/' + part)", 1],
    // biome-ignore lint/suspicious/noTemplateCurlyInString: it is the code under test
    ['await import(`parcels/${part}`)', 1],
    ["const name = 'parcels'; await import(/* @vite-ignore */ name)", 1],
    ["for (const name of ['parcels', 'other']) require(name)", 1],
    ["optionalRequire('parcels')", 1],
    ["createRequire(import.meta.url)('parcels')", 1],
    ["const require = createRequire(import.meta.url); require('parcels')", 0],
    ["require('parcels'); require(plugin)", 0],
    ["const name = 'parcels'; require('./' + name); require(path.join(folder, name))", 0],
    ["const name = 'parcels'; require(FOLDER + 'routes')", 0],
    ["if (kind === 'parcels') require(plugin)", 0],
    ["const name = 'parcels'; require('parcels-extra/' + name) // require(name)", 0],
    ["class Importer { kind = 'parcels'; import(rows) {} }", 0],
  ])('%s', (text, count) => {
    expect(computedImportsOf(text, 'parcels')).toHaveLength(count);
  });

  test('is not cleared', async () => {
    const app = { 'a.js': `const name = 'parcels';\nrequire(name).track();` };
    const findings = await (await upgrade({ old: BOTH, next: ONE, app })).check();
    expect(findings).toMatchObject({ breaks: [], unchecked: [expect.stringContaining('a.js:2')] });
  });
});

describe('a dependency', () => {
  const through = (core, declarations) => ({ 'index.d.ts': declarations, manifest: { dependencies: { core } } });
  const app = { 'a.js': `const parcels = require('parcels');\nparcels.track();` };

  test('behind `export * as` is read', () => {
    const release = (core) => ({
      ...through(core, `export * as parcels from './inner';`),
      'inner.d.ts': `import * as core from 'core'; export const client: typeof core;`,
    });
    return expectMarkedLines({
      old: release('1'),
      next: release('2'),
      others: CORES,
      app: { 'a.ts': `import { parcels } from 'parcels';\nparcels.client.track(); // breaks` },
    });
  });

  test('that only the old release needs, and that cannot be had, leaves doubt', async () => {
    const findings = await (await upgrade({ old: through('1', `export * from 'core';`), next: ONE, app })).check();
    expect(findings.unchecked).toEqual([expect.stringContaining('parcels 1.0.0 need core')]);
  });

  test('that is not from the registry leaves doubt', async () => {
    const next = through('github:acme/core', `import * as core from 'core'; export = core;`);
    const findings = await (await upgrade({ old: BOTH, next, app })).check();
    expect(findings.unchecked).toContainEqual(expect.stringContaining('parcels 2.0.0 need core'));
  });
});

test('a module that stopped being its class breaks, although its types still say that it is', () => {
  const types = { 'index.d.ts': 'declare class Client {}\nexport = Client;' };
  return expectMarkedLines({
    old: { ...types, 'index.js': 'module.exports = class Client {};' },
    next: { ...types, 'index.js': 'class Client {}\nmodule.exports = { Client };' },
    app: {
      'a.ts': "import Client = require('parcels'); // breaks\nnew Client(); // breaks",
      'b.js': "const Client = require('parcels'); // breaks\nnew Client(); // breaks",
      'typed.ts': "import Client = require('parcels');\nexport let client: Client;",
    },
  });
});

test('a module that is declared by name, and is its class at run time, may still be called', () => {
  const script = 'function Client() { if (!(this instanceof Client)) return new Client(); }\nmodule.exports = Client;';
  const release = (method) => ({
    'index.js': script,
    'index.d.ts': `declare module 'parcels' { export class Client { list(): void; ${method}(): void } export default Client; }`,
  });
  return expectMarkedLines({
    old: { 'index.js': `${script}\nClient.prototype.list = Client.prototype.send = () => {};` },
    next: release('post'),
    app: { 'a.js': "const client = require('parcels')('key');\nclient.list();\nclient.send(); // breaks" },
  });
});

test('a member that a release with no types builds at run time is no certain break in TypeScript', async () => {
  const comparison = await upgrade({
    old: { 'index.d.ts': 'export function connect(): { get(key: string): void };' },
    next: {
      'index.js': `class Client {}\nfor (const name of ['get']) Client.prototype[name] = () => {};\nexports.connect = () => new Client();`,
    },
    app: { 'a.ts': "import { connect } from 'parcels';\nconnect().get('a');" },
  });
  const { breaks } = await comparison.check();
  expect(breaks).toMatchObject([{ line: 2, isDoubt: true }]);
});

test.each([
  ['the main module', 'index', 'bins', 'parcels', 'parcels/bins'],
  ['a subpath', 'bins', 'index', 'parcels/bins', 'parcels'],
])(
  'where only %s has no types, each compiler error is judged by its own module',
  async (_, bare, typed, from, other) => {
    const old = {
      [`${bare}.d.ts`]: 'export function connect(): { get(key: string): void };',
      [`${typed}.d.ts`]: 'export function count(): number;',
    };
    const next = {
      [`${bare}.js`]: `class Client {}\nfor (const name of ['get']) Client.prototype[name] = () => {};\nexports.connect = () => new Client();`,
      [`${typed}.d.ts`]: 'export function count(): string;',
    };
    const text = `import { connect } from '${from}';\nimport { count } from '${other}';
    connect().get('a');
    export const size: number = count();`;
    const { breaks } = await (await upgrade({ old, next, app: { 'a.ts': text } })).check();
    expect(breaks).toMatchObject([
      { line: 3, isDoubt: true },
      { line: 4, isDoubt: undefined },
    ]);
  },
);

test.each([
  [
    'a class',
    "class Client {}\nfor (const name of require('commands')) Client.prototype[name] = () => {};\nexports.connect = () => new Client();",
  ],
  ['a map', "exports.connect = () => Object.fromEntries(require('commands').map((name) => [name, () => {}]));"],
])(
  'a member of %s that only the old release had types for, and that neither names, is not known',
  async (_, script) => {
    const comparison = await upgrade({
      old: { 'index.js': script },
      next: { 'index.js': script },
      others: [
        ['@types/parcels', '1.0.0', { 'index.d.ts': 'export function connect(): { drop(key: string): void };' }],
      ],
      app: { 'a.js': "require('parcels').connect().drop('a');" },
    });
    expect(await comparison.check()).toMatchObject({ breaks: [], unchecked: [expect.stringContaining('`drop`')] });
  },
);

describe('a release that brings its first types, which are stricter than those in @types,', () => {
  const script = `exports.charge = (...given) => {
      const callback = typeof given.at(-1) === 'function' && given.pop();
      const answer = fetch('https://api.parcels.test/charges', { body: JSON.stringify(given[0]) });
      return callback ? answer.then((result) => callback(null, result), callback) : answer;
    };`;
  const described = 'export function charge(data: { sum: number; plan?: string }, done?: () => void): Promise<object>;';
  const upgradeTo = (code, mark) =>
    expectMarkedLines({
      old: { 'index.js': script },
      next: { 'index.js': code, 'index.d.ts': 'export function charge(data: { sum: number }): Promise<object>;' },
      others: [['@types/parcels', '1.0.0', { 'index.d.ts': described }]],
      app: {
        'a.js': `const { charge } = require('parcels');
          charge({ sum: 1 }, () => {}); ${mark}
          charge({ sum: 1, plan: 'a' }); ${mark}`,
      },
    });

  test('breaks no JavaScript if its code is as it was', () => upgradeTo(script, ''));
  test('is believed if it was rewritten', () =>
    upgradeTo('exports.charge = async ({ sum }) => post({ sum });', '// breaks'));
});
