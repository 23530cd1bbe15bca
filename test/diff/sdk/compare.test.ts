import { describe, expect, it } from 'vitest';
import { alarms, client, compared } from './packages.ts';

describe('by direction', () => {
  // Before, after, what a sender is told, what a receiver is told.
  it.each([
    ['a: 1; b: 1', 'a: 1', 'breaking request-property-removed b', 'breaking response-property-removed b'],
    ['a: 1', 'a: 1; b: 1', 'breaking request-required-property-added b', undefined],
    ['a: 1', 'a: 1; b?: 1', undefined, undefined],
    ['a?: 1', 'a: 1', 'breaking request-property-became-required a', undefined],
    ['a: 1', 'a?: 1', undefined, 'breaking response-property-became-optional a'],
    ['a: 1', 'a: 1 | null', undefined, 'breaking response-became-nullable a'],
    ['a: 1 | null', 'a: 1', 'breaking request-became-not-nullable a', undefined],
    ['a: string', 'a: string[]', 'breaking request-type-changed a', 'breaking response-type-changed a'],
    ['a: string', 'a: Date', 'breaking request-type-changed a', 'breaking response-type-changed a'],
    ['a: string', 'a: string | number', undefined, 'breaking response-type-widened a'],
    ['a: string | number', 'a: string', 'breaking request-type-narrowed a', undefined],
    ['a: string', "a: 'x' | 'y'", 'breaking request-values-restricted a', undefined],
    ["a: 'x' | 'y'", "a: 'x'", 'breaking request-value-removed y', 'risky response-value-removed y'],
    ["a: 'x' | 'y'", "a: 'x' | 'y' | 'z'", undefined, 'risky response-value-added z'],
    ["a: 'x' | 'y'", "a: 'x' | (string & {})", undefined, undefined],
    ["a: 'x'", "a: 'y'", 'breaking request-value-replaced x', 'breaking response-value-replaced x'],
    ['a: 1', '/** @deprecated */ a: 1', undefined, undefined],
  ])('{ %s } to { %s }', async (before, after, sender, receiver) => {
    const seen = (side) => alarms(client({ [side]: `id: 1; ${before}` }), client({ [side]: `id: 1;\n${after}` }));
    expect(await seen('sent')).toEqual(sender ? [sender] : []);
    expect(await seen('received')).toEqual(receiver ? [receiver] : []);
  });

  it('does not take a member that moved from the arms of a union to their common part for removed', async () => {
    const sdk = (inArms, union) => `export type Text = { type: 'text'; text: 1; ${inArms} };
      export type Link = { type: 'link'; link: 1; ${inArms} };
      export type Item = ${union};
      export declare class Acme { get(): Promise<Item> }`;
    const old = sdk('plain: string', 'Text | Link');
    expect(await alarms(old, sdk('', '{ plain: string } & (Text | Link)'))).toEqual([]);
    expect(await alarms(old, sdk('', '{ other: string } & (Text | Link)'))).not.toEqual([]);
  });

  it('tells the arms of a result apart by what is null in them, in whichever order they stand', async () => {
    const [ok, failed] = ['{ data: string; error: null }', '{ data: null; error: number }'];
    const sdk = (result) => `export type Result = ${result};\nexport declare class Acme { get(): Promise<Result> }`;
    expect(await alarms(sdk(`${ok} | ${failed}`), sdk(`(${failed} | ${ok}) & { headers: string }`))).toEqual([]);
  });

  it('treats what a callback is given as received', async () => {
    const sdk = (more) =>
      `interface Item { a: 1; ${more} }\nexport declare class Acme { each(visit: (item: Item) => void): Promise<void> }`;
    expect(await alarms(sdk(''), sdk('b: 1'))).toEqual([]);
  });

  it('does not take a named callback type for a call that sends its parameters', async () => {
    const sdk = (
      more,
    ) => `export interface Item { a: 1; ${more} }\nexport type Handler = (item: Item${more && ', extra: 1'}) => Promise<void>;
      export declare class Acme { on(handler: Handler): void }`;
    expect(await alarms(sdk(''), sdk('b: 1'))).toEqual([]);
  });

  it('puts data on the wire, and settings in the SDK', async () => {
    const sdk = (member) => `interface RequestOptions { id?: 1; ${member} }\ninterface Order { id: 1; ${member} }
      export declare class Acme { get(options: RequestOptions): Promise<Order> }`;
    const { changes } = await compared(sdk('gone?: 1'), sdk(''));
    expect(changes.map(({ target, layer }) => [target.owners[0], layer]).sort()).toEqual([
      ['Order', 'wire'],
      ['RequestOptions', 'sdk'],
    ]);
  });
});

describe('one change for each fact', () => {
  it('lists the declaring type, then its inheritors, and cites both packages', async () => {
    const sdk = (member) => `export type Draft = Omit<Order, 'id'>;
      export interface Order extends Entity { total: number }
      interface Entity { id: string;\n${member} }`;
    const { changes } = await compared(sdk('live: boolean'), sdk(''));
    expect(changes).toHaveLength(1);
    expect(changes[0].target).toMatchObject({ kind: 'property', name: 'live' });
    expect(changes[0].target.owners[0]).toBe('Entity');
    expect(changes[0].target.owners.toSorted()).toEqual(['Draft', 'Entity', 'Order']);
    expect(changes[0].evidence.map(({ side, pointer }) => `${side} ${pointer}`)).toEqual([
      'old index.d.ts:4',
      'new index.d.ts:3',
    ]);
  });

  it('collapses the children of a removed parent', async () => {
    const old = client({
      received: 'id: 1; tax: Tax',
      more: 'export interface Tax { rate: number; region: { code: string } }',
    });
    expect(await alarms(old, client({ received: 'id: 1' }))).toEqual(['breaking response-property-removed tax']);
  });

  it('reports an export once, however many modules had it', async () => {
    const files = (text) => ({
      'index.d.ts': `export * from './tools';`,
      'tools.d.ts': `export declare const a: 1; ${text}`,
    });
    const exports = { '.': './index.js', './tools': './tools.js' };
    const { changes } = await compared(files('export declare function b(): void;'), files(''), { exports });
    expect(changes.map(({ target }) => target)).toEqual([
      { kind: 'symbol', name: 'b', module: 'acme', owners: ['"acme"', '"acme/tools"'] },
    ]);
  });

  it('reports a value of a shared union once', async () => {
    const sdk = (values) => client({ sent: 'from: Size; to?: Size | null', more: `type Size = ${values};` });
    expect(await alarms(sdk("'s' | 'm' | 'l'"), sdk("'s' | 'm'"))).toEqual(['breaking request-value-removed l']);
  });

  it('reports an event that is no longer sent, and not its traces', async () => {
    const sdk = (types) => `${types.map((type) => `interface ${type} { type: 'order.${type}'; data: {} }`).join('\n')}
      export type Event = ${types.join(' | ')};\nexport {};`;
    expect(await alarms(sdk(['A', 'B', 'C']), sdk(['A', 'B']))).toEqual(['breaking event-removed order.C']);
  });

  it('blames the place when one member takes another type, and the old type lives on', async () => {
    const more = 'interface Address { city: 1; zip: 1; street: 1 }\ninterface Short { city: 1; zip: 1 }';
    const sdk = (type) => client({ received: `billing: Address; shipping: ${type}`, more });
    const { changes } = await compared(sdk('Address'), sdk('Short'));
    expect(changes.map(({ target }) => target)).toMatchObject([
      { owners: ['Order'], within: ['shipping'], name: 'street' },
    ]);
  });
});

describe('no change', () => {
  it.each([
    ['an inline type gets a name', 'a: { b: 1 }', 'a: B', 'interface B { b: 1 }'],
    [
      'a member moves to a base type',
      'a: { b: 1; c: 1 }',
      'a: B',
      'interface A { b: 1 } interface B extends A { c: 1 }',
    ],
    [
      'alternatives change order and name',
      "a: { type: 'x'; p: 1 } | { type: 'y'; q: 1 }",
      'a: Y | X',
      "interface X { type: 'x'; p: 1 } interface Y { type: 'y'; q: 1 }",
    ],
    ['literals become an enum', "a: 'x' | 'y'", 'a: E', "declare enum E { X = 'x', Y = 'y' }"],
    ['a type comes from another package', 'a: { b: 1 }', "a: import('other').B", ''],
  ])('when %s', async (_, before, after, more) => {
    expect(
      (await compared(client({ sent: before }), client({ sent: after, more: `${more}\nexport {};` }))).changes,
    ).toEqual([]);
  });

  it('when an ambient namespace becomes modules', async () => {
    const old = `declare module 'acme' {
      namespace Acme { interface Order { lines: Order.Line[] } namespace Order { interface Line { sku: string } } }
      class Acme { get(): Promise<Acme.Order> }\nexport default Acme; }`;
    const next = {
      'index.d.ts': `import { Order } from './order';
        export declare class Acme { get(): Promise<Order> }\nexport declare namespace Acme { export { Order } }\nexport default Acme;`,
      'order.d.ts': 'export interface Order { lines: OrderLine[] }\ninterface OrderLine { sku: string }',
    };
    expect(await alarms(old, next)).toEqual([]);
  });

  it('when a parameter object is split into alternatives', async () => {
    const sdk = (type) => `export declare class Acme { post(message: ${type}): Promise<void> }`;
    expect(
      await alarms(sdk('{ to: 1; text?: 1; blocks?: 1 }'), sdk('{ to: 1 } & ({ text: 1 } | { blocks: 1 })')),
    ).toEqual([]);
  });

  it('for types that contain themselves', async () => {
    const sdk = client({
      received: 'parent?: Order; extra: Json',
      more: 'type Json = string | Json[] | { [key: string]: Json };',
    });
    expect(await compared(sdk, sdk)).toEqual({
      changes: [],
      appliesTo: { packages: [{ ecosystem: 'npm', name: 'acme', from: '1.0.0', to: '2.0.0' }] },
    });
  });
});

describe('signatures', () => {
  const sdk = (methods) => `export declare class Acme { ${methods.replaceAll(')', '): Promise<void>')} }`;
  it.each([
    ['get(id: string)', 'get(orderId: string)', []],
    ['get(id: string)', 'get(id: string, full?: boolean)', []],
    ['get(id: string); get(id: number)', 'get(id: string | number)', []],
    ["get(as?: 'json' | 'text')", "get(as?: 'json'); get(as: 'text')", []],
    ['get(id: string, full?: boolean)', 'get(id: string); get(id: string, full: boolean)', []],
    [
      'get(id: string, as?: { a?: 1 }, more?: 1); get(id: string, as?: { a?: 1 })',
      'get(id: string, as?: { a?: 1 }, more?: 1); get(id: string, as: { raw: true })',
      [],
    ],
    ['get(id: string)', 'get(id: string, shop: string)', ['breaking required-parameter-added shop']],
    ['get(id?: string)', 'get(id: string)', ['breaking parameter-became-required id']],
    ['get(id: string, full: boolean)', 'get(id: string)', ['breaking parameter-removed full']],
    [
      'get(a: string, b: string)',
      'get(b: string, a: string)',
      ['breaking parameter-reordered a', 'breaking parameter-reordered b'],
    ],
    [
      'get(fields?: { a?: 1 }, more?: { b?: 1 })',
      'get(id: string, fields?: { a?: 1 }); get(fields?: { a?: 1 })',
      ['breaking parameter-removed more'],
    ],
    ['get(id: string); get(id: number)', 'get(id: string)', ['risky overload-removed get']],
    ['get(query: { a?: 1; b?: 1 })', 'get(query: { a?: 1 })', ['breaking request-property-removed b']],
    ['get(id: string); put(id: string)', 'put(id: string)', ['breaking symbol-removed get']],
  ])('%s to %s', async (before, after, expected) => {
    expect(await alarms(sdk(before), sdk(after))).toEqual(expected);
  });

  it('names the method of a parameter, and the field that took its place', async () => {
    const { changes } = await compared(
      sdk('get(shopId: string, id: string)'),
      sdk('get(id: string, params: { shop_id: string })'),
    );
    expect(changes.find(({ action }) => action === 'moved')).toMatchObject({
      target: { kind: 'parameter', owners: ['Acme'], member: 'get', name: 'shopId' },
      replacement: { path: 'params.shop_id', cardinality: 'one' },
    });
  });
});

describe('exports', () => {
  it.each([
    [
      'an enum member',
      "export enum E { A = 'a', B = 'b' }",
      "export enum E { A = 'a' }",
      ['breaking symbol-removed B'],
    ],
    ['a type', 'export interface A { a: 1 }', 'export {}', ['risky type-removed A']],
    [
      'a class that becomes a type',
      'export class A { a(): void }',
      'declare class A { a(): void }\nexport type { A };',
      ['breaking symbol-removed A'],
    ],
    [
      'one that may now come from a dependency',
      'export const a: 1;',
      "export * from 'other';",
      ['risky symbol-removed a'],
    ],
  ])('reports %s', async (_, before, after, expected) => {
    expect(await alarms(before, after)).toEqual(expected);
  });

  it('names the successor of a renamed type, and is quiet about a wholesale renaming', async () => {
    const sdk = (count, prefix) => {
      const names = Array.from({ length: count }, (_, index) => `${prefix}${index}`);
      const more = names.map((name) => `export interface ${name} { a: 1 }`).join('\n');
      return client({ received: names.map((name, index) => `m${index}: ${name}`).join(';'), more });
    };
    expect((await compared(sdk(1, 'Old'), sdk(1, 'New'))).changes).toMatchObject([
      { severity: 'risky', replacement: { path: 'New0' } },
    ]);
    expect(await alarms(sdk(30, 'Old'), sdk(30, 'New'))).toEqual([]);
  });

  it('reports a module that is gone, without those below it', async () => {
    const files = { 'index.d.ts': 'export {}', 'beta.d.ts': 'export {}', 'beta/chat.d.ts': 'export {}' };
    const exports = { '.': './index.js', './*': './*.js' };
    expect(await alarms(files, 'export {}', { exports })).toEqual(['breaking module-removed acme/beta']);
  });
});

describe('the package as a whole', () => {
  const TYPES = 'export {}';
  it.each([
    [{ engines: { node: '>=16' } }, { engines: { node: '^18.17 || >=20' } }, ['breaking engine-narrowed node']],
    [{ engines: { node: '>=16' } }, { engines: { node: '>= 16.0.0 <30' } }, []],
    [{}, { engines: { node: '>=18' } }, ['risky engine-narrowed node']],
    [{}, { type: 'module' }, ['breaking module-format-removed require']],
    [{}, { type: 'module', exports: { import: './index.js', require: './index.cjs' } }, []],
  ])('%j to %j', async (before, after, expected) => {
    expect(await alarms(TYPES, TYPES, before, after)).toEqual(expected);
  });

  it('reports a new API version once, and says that it gates the changes', async () => {
    const sdk = (date) => client({ sent: `apiVersion?: '${date}'` });
    const { changes, appliesTo } = await compared(sdk('2024-01-01'), sdk('2025-01-01.fir'));
    expect(changes.map(({ rule }) => rule)).toEqual(['api-version-changed']);
    expect(appliesTo.apiVersion).toEqual({ from: '2024-01-01', to: '2025-01-01.fir' });
  });

  it('gives a version-level change for a package with no types', async () => {
    const files = { 'index.js': '' };
    expect(await alarms(files, files)).toEqual(['risky untyped-major-release acme']);
    expect((await compared(files, files, {}, { version: '1.1.0' })).changes).toMatchObject([{ severity: 'info' }]);
  });

  it('names a file that is cut short, and does not call what it lacks breaking', async () => {
    const whole = 'export interface Order {\n  id: 1;\n  due: 1;\n}\nexport declare const a: 1;';
    const { changes, warnings } = await compared(whole, whole.slice(0, whole.indexOf('due')));
    expect(changes.map(({ severity }) => severity)).toEqual(['risky', 'risky']);
    expect(warnings).toEqual([expect.stringContaining('index.d.ts:3 is not valid TypeScript')]);
  });

  it('does not take lost types for a lost API', async () => {
    expect(await alarms(client({}), { 'index.js': '' })).toEqual(['risky types-removed acme']);
  });
});
