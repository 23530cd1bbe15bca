// Ways in which SDK generators lay out their declarations.
import { expect, it } from 'vitest';
import { alarms, client, compared, surfaceOf } from './packages.ts';

it('reads one copy of types that are shipped in two flavours', async () => {
  const types = 'export interface Order { id: string }';
  const exports = { '.': { types: './index.d.mts' }, './orders': './orders.js' };
  const files = { 'index.d.mts': types, 'index.d.ts': types, 'orders.d.ts': "export * from './index';" };
  const { graph } = await surfaceOf(files, { exports });
  expect(Object.keys(graph.types).filter((name) => name.endsWith('Order'))).toEqual(['Order']);
});

it('keeps the owner of a member when a subpath has a type of the same name', async () => {
  const files = (more) => ({
    'index.d.ts': "import { Files } from './files';\nexport declare class Acme { files: Files }",
    'files.d.ts': `export declare class Files { list(): void; ${more} }`,
    'beta.d.ts': 'export declare class Files { list(): void; upload(): void }',
  });
  const exports = { '.': './index.js', './beta': './beta.js', './files': './files.js' };
  const { changes } = await compared(files('read(): void'), files(''), { exports });
  expect(changes).toMatchObject([{ target: { owners: ['Files'], name: 'read' } }]);
});

it('keeps an inherited static member that shares its name with a type', async () => {
  const rest = 'export declare namespace Acme { type Failure = { code: 1 } }';
  const before = `export declare class Acme { static Failure: () => void }\n${rest}`;
  const after = `declare class Base { static Failure: () => void }\nexport declare class Acme extends Base {}\n${rest}\nexport {}`;
  expect(await alarms(before, after)).toEqual([]);
});

it('is not misled by a renamed parameter beside a destructured one', async () => {
  const send = (name) =>
    `export interface Job { id: 1 }\nexport function send(${name}: Job, { tries }?: { tries?: 1 }): void;`;
  expect(await alarms(send('options'), send('job'))).toEqual([]);
});

it('compares the instances of a client that is typed as a constructor', async () => {
  const made = (methods) => `export declare const Acme: new () => { repos: { get(): Promise<void>; ${methods} } };`;
  expect(await alarms(made('star(): Promise<void>'), made(''))).toEqual(['breaking symbol-removed star']);
});

it('does not call a member removed that is only tagged as private', async () => {
  const sides = ['', '/** @private Shown in our own pages. */'].map((tag) =>
    client({ received: `id: 1;\n${tag}\nkind: 1` }),
  );
  expect(await alarms(...sides)).toEqual(['risky deprecated kind']);
});

it('keeps the way into a result that has no name', async () => {
  const get = (name) => `export declare class Acme { get(): Promise<{ data: { id: 1; ${name}: string } }> }`;
  const { reach } = await compared(get('publicURL'), get('publicUrl'));
  expect(reach.types.Acme.members.get.type.calls[0].returns.members.data.type.members).toHaveProperty('publicURL');
});

it('sees no change in a class that becomes generic, or in a list that is refined', async () => {
  const sdk = (parameter, argument, refined) => `export interface Message { content: { id: 1 }[] }
export declare class Stream${parameter} { static open(): void; final(): Promise<Message${refined}> }
export declare class Acme { stream(): Stream${argument} }`;
  expect(await alarms(sdk('', '', ''), sdk('<T>', '<null>', ' & { content: { id: 1; parsed: T }[] }'))).toEqual([]);
});

it('takes an error for something received, whatever its name', async () => {
  const errors = (more) => `export declare class AcmeError extends Error {}
export declare class BadRequest extends AcmeError { code: 1; ${more} }`;
  expect(await alarms(errors(''), errors('hint: string'))).toEqual([]);
});

it('names a type that has no name by the way to it', async () => {
  const list = (more) => `export interface Base { agent?: string }
export declare class Acme { list(params: Base & { owner: string; ${more} }): Promise<void> }`;
  const { changes } = await compared(list('sort?: string'), list(''));
  expect(changes.map(({ summary }) => summary)).toEqual(['`Acme.list(params).sort` was removed.']);
});

it("does not reach every result through the envelope of a removed call's", async () => {
  const calls = (more) => `type Meta = { meta: { status: number } }['meta'];
export interface Order { meta: Meta }
export interface Usage { meta: Meta }
export declare class Acme { order(): Promise<Order>; ${more} }`;
  const { reach } = await compared(calls('usage(): Promise<Usage>'), calls('').replace(/.*interface Usage.*/, ''));
  expect(Object.keys(reach.types)).toContain('Usage');
  expect(Object.keys(reach.types)).not.toContain('Order');
});

it('finds options that moved into a conditional type', async () => {
  const old = 'export declare function make(options: { id: string; shape?: string; tag?: string }): void;';
  const next = `export declare function make<K extends 'a' | 'b' | 'c'>(
    options: { id: string } & (K extends 'a' ? {} : K extends 'b' ? { kind: K } : { shape: string })): void;`;
  expect(await alarms(old, next)).toEqual([expect.stringMatching(/removed tag$/)]);
});

it('keeps the members that a mixin adds to a class', async () => {
  const files = (added) => ({
    'core.d.ts': 'export declare class Acme { constructor(key?: string); static VERSION: string; request(): void }',
    'index.d.ts': `import { Acme as Core } from './core';
      type Constructor<T> = new (...args: any[]) => T;
      type Methods = { orders: { list(): void } };
      type Api = { rest: Methods };
      declare function plugin(client: Core): Api['rest'] & Api;
      export declare const Acme: typeof Core & Constructor<${added} & { page(): void }>;
      export type Acme = InstanceType<typeof Acme>;`,
  });
  expect(await alarms(files('Methods & Api'), files('ReturnType<typeof plugin>'))).toEqual([]);
});

it('does not take an option for required because its type lies in a package that is not read', async () => {
  const types = (more) => `import { Settings } from 'streams';
    interface Options extends Pick<Settings, 'mode' ${more}> { name?: string }
    export declare function upload(options: Options): void;`;
  expect(await alarms(types(''), types("| 'bufferSize'"))).toEqual([]);
});
