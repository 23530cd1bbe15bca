import { describe, expect, test } from 'vitest';
import { CLIENT, expectMarkedLines, upgrade } from './upgrade.ts';

const MAKE = `const { Client } = require('parcels');\nconst make = () => new Client({ token: 't' });\n`;
const use = (expression) => `async function run() {\n  ${expression}.getLabel('a'); // breaks\n}`;

describe('a client that another script gives is checked where it is used', () => {
  test.each([
    ['a member of the exports', 'module.exports = { client: make(), size: 1 };', `require('./a').client`],
    ['a shorthand member', 'module.exports = { make };', `require('./a').make()`],
    ['an assigned export', 'exports.client = make();', `require('./a').client`],
    [
      'an export that is assigned later',
      'exports.start = () => { exports.client = make(); };',
      `require('./a').client`,
    ],
    ['another export', 'exports.raw = make(); exports.get = () => exports.raw;', `require('./a').get()`],
    ['a member of an export', 'exports.all = {}; exports.all.client = make();', `require('./a').all.client`],
    ['a chain of assignments', 'module.exports = exports = { client: make() };', `require('./a').client`],
    ['a spread', 'const all = { make }; module.exports = { ...all };', `require('./a').make()`],
    ['Object.assign', 'module.exports = Object.assign({}, { make });', `require('./a').make()`],
    ['a getter', 'let made; module.exports = { get client() { return (made ??= make()); } };', `require('./a').client`],
    [
      'a variable that is set later',
      'let client; exports.start = () => { client = make(); }; exports.get = () => client;',
      `require('./a').get()`,
    ],
    [
      'a parameter',
      'let client; function keep(given) { client = given; } keep(make()); exports.get = () => client;',
      `require('./a').get()`,
    ],
    [
      'a promise',
      'exports.connect = () => new Promise((resolve) => resolve(make()));',
      `(await require('./a').connect())`,
    ],
    [
      'an object in a promise',
      'exports.open = async () => ({ client: make() });',
      `(await require('./a').open()).client`,
    ],
    [
      'a field of a class',
      'module.exports = class Depot { open() { this.client = make(); } };',
      `new (require('./a'))().client`,
    ],
    ['a list', 'exports.pool = [make(), make()];', `require('./a').pool[0]`],
  ])('as %s', (_, giver, expression) =>
    expectMarkedLines({ ...CLIENT, app: { 'a.js': MAKE + giver, 'b.js': use(expression) } }),
  );

  test.each([
    ['destructured', `const { client: parcels } = require('./a');`, 'parcels'],
    ['destructured twice', `const { all: { client } } = require('./a');`, 'client'],
    ['the rest of a pattern', `const { size, ...rest } = require('./a');`, 'rest.client'],
    ['on the whole module', `const a = require('./a');`, 'a.client'],
    ['on the default export', `import a from './a.js';`, 'a.client'],
    ['imported by name', `import { client } from './a.js';`, 'client'],
    ['imported late', `const { client } = await import('./a.js'); export {};`, 'client'],
  ])('when it is %s', (_, taker, expression) => {
    const giver =
      'const client = make(); const all = { client }; const size = 1; module.exports = { client, all, size };';
    return expectMarkedLines({ ...CLIENT, app: { 'a.js': MAKE + giver, 'b.js': `${taker}\n${use(expression)}` } });
  });

  test('when a function of the first script hands it on', () =>
    expectMarkedLines({
      ...CLIENT,
      app: {
        'a.js': `${MAKE}const b = require('./b');\nfunction start(given) { b.print(given); }\nstart(make());`,
        'b.js': `exports.print = (parcels) => parcels.getLabel('a'); // breaks`,
      },
    }));
});

test.each(['js', 'ts'])('a result of the language that changes its type is checked in other .%s files', (extension) =>
  expectMarkedLines({
    old: { 'index.d.ts': 'export function render(): string;' },
    next: { 'index.d.ts': 'export function render(): Promise<string>;' },
    app: {
      [`a.${extension}`]: `import { render } from 'parcels';\nexport const label = () => render();`,
      [`b.${extension}`]: `import { label } from './a';\nlabel().trim(); // breaks`,
    },
  }),
);

test("a type of the application that is built from the package's is checked in other files", () =>
  expectMarkedLines({
    old: { 'index.d.ts': 'export interface Parcel { id: string; weight: number }' },
    next: { 'index.d.ts': 'export interface Parcel { id: string; weight: { grams: number } }' },
    app: {
      'a.ts': `import type { Parcel } from 'parcels';
        export interface Row { weight: Parcel['weight'] }
        export type Brief = Pick<Parcel, 'weight'>;
        export type Field<Key extends keyof Parcel> = Parcel[Key];`,
      'b.ts': `import type { Row } from './a';\nexport const row: Row = { weight: 1 }; // breaks`,
      'c.ts': `import type * as types from './a';\nexport const brief: types.Brief = { weight: 1 }; // breaks`,
      'd.ts': `import type { Field } from './a';\nexport const weight: Field<'weight'> = 1; // breaks`,
    },
  }));

test('a script that takes only other exports is not reached', async () => {
  const app = {
    'a.js': `${MAKE}module.exports = { make, size: 1 };`,
    'b.js': `const { size } = require('./a');`,
    'c.js': `const { make } = require('./a');`,
  };
  const { checked } = await (await upgrade({ ...CLIENT, app })).check();
  expect(checked).toEqual(['a.js', 'c.js']);
});
