import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { membersNamed, objectsOf } from '../../../diff/graph/resolve.ts';
import { readNpmSurface } from '../../../diff/sdk/npm.ts';
import { PACKAGE_LIMITS, readTarball, writeTarball } from '../../../diff/sdk/package/tarball.ts';
import { typeGraphSchema } from '../../../schema/type-graph.ts';
import { tarball } from '../../support/registry.ts';
import { release, surfaceOf } from './packages.ts';

const exportsOf = ({ graph }, specifier = 'acme') =>
  Object.keys(objectsOf(graph, graph.modules[specifier])[0].type.members);
const returned = ({ graph }, owner, method) => graph.types[owner].members[method].type.calls[0].returns;

describe('entry points', () => {
  const A = 'export declare const a: 1;';
  it.each([
    ['types', { types: './lib/main.d.ts' }, 'lib/main.d.ts'],
    ['typings, with no extension', { typings: 'lib/main' }, 'lib/main.d.ts'],
    ['a sibling of main', { main: 'lib/main.js' }, 'lib/main.d.ts'],
    ['a folder as main', { main: 'lib' }, 'lib/index.d.ts'],
    ['a string as exports', { exports: './lib/main.mjs' }, 'lib/main.d.mts'],
    [
      'nested conditions',
      { exports: { browser: './b.js', default: { import: { types: './lib/main.d.ts' } } } },
      'lib/main.d.ts',
    ],
  ])('follows %s', async (_, manifest, file) => {
    expect(exportsOf(await surfaceOf({ [file]: A, 'b.d.ts': 'export {}' }, manifest))).toEqual(['a']);
  });

  it('expands wildcards, without internal files or second spellings', async () => {
    const files = { 'index.d.ts': A, 'api/index.d.ts': A, 'api/pets.d.ts': A, 'internal/x.d.ts': A, '_shims.d.ts': A };
    const { graph } = await surfaceOf(files, { exports: { '.': './index.js', './*': './*.js', './*.js': './*.js' } });
    expect(Object.keys(graph.modules)).toEqual(['acme', 'acme/api', 'acme/api/pets']);
  });

  it('merges `declare module` blocks across referenced files', async () => {
    const surface = await surfaceOf({
      'index.d.ts': `/// <reference path="./pets.d.ts" />\ndeclare module 'acme' { export class Acme {}\nexport default Acme }`,
      'pets.d.ts': `declare module 'acme' { namespace Acme { interface Pet { name: string } } }`,
    });
    expect(surface.graph.types.Acme.members.Pet.type).toEqual({ ref: 'Acme.Pet' });
    expect(surface.locations.get(surface.graph.types['Acme.Pet'].members.name)).toBe('pets.d.ts:1');
  });

  it('reads `export =` as the module and as its default', async () => {
    const surface = await surfaceOf(`declare function acme(key: string): acme.Client;
      declare namespace acme { class Client {} }\nexport = acme;`);
    expect(exportsOf(surface)).toEqual(['Client', 'default']);
    expect(surface.graph.types['"acme"'].calls[0].returns).toEqual({ ref: 'acme.Client' });
  });

  it('reads files saved with a byte order mark and CRLF as clean ones', async () => {
    const text = '/**\n * @deprecated Use b\n * instead.\n */\nexport declare const a: 1;\n';
    const manifest = JSON.stringify({ name: 'acme' }, null, 2);
    const [clean, saved] = await Promise.all(
      [(text) => text, (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`].map((save) =>
        surfaceOf({ 'package.json': save(manifest), 'index.d.ts': save(text) }),
      ),
    );
    expect(saved.graph).toEqual(clean.graph);
    expect(clean.graph.types['"acme"'].members.a.deprecated).toBe('Use b instead.');
  });
});

describe('types', () => {
  it('instantiates generics and utility types, and unwraps promises and envelopes', async () => {
    const surface = await surfaceOf(`import { AxiosPromise } from 'axios';
      export interface Pet { id: string; age?: number | null; born: Date; tags: Record<string, boolean> }
      interface List<T> { data: T[] }
      type Answer<T> = T & { headers: object };
      interface Paged<T> extends Promise<List<T>>, AsyncIterable<T> {}
      export declare class Pets {
        get(): Promise<Answer<Pet>>;
        brief(): Promise<Pick<Pet, 'id'>>;
        list(): Paged<Pet>;
        raw(): AxiosPromise<Pet>;
        private secret: string;
        _internal(): void;
      }`);
    const { graph } = surface;
    expect(typeGraphSchema.parse(graph)).toEqual(graph);
    expect(Object.keys(graph.types.Pets.members)).toEqual(['get', 'brief', 'list', 'raw']);
    expect(graph.types.Pet.members).toMatchObject({
      age: { type: { union: ['null', 'number'] }, optional: true },
      born: { format: 'date-time' },
      tags: { type: { map: 'boolean' } },
    });
    expect(returned(surface, 'Pets', 'get')).toEqual({ ref: 'Pet' });
    expect(objectsOf(graph, returned(surface, 'Pets', 'brief'))[0].type.members).toEqual({ id: { type: 'string' } });
    expect(objectsOf(graph, returned(surface, 'Pets', 'list'))[0].type).toMatchObject({
      members: { data: { type: { array: { ref: 'Pet' } } } },
      yields: { ref: 'Pet' },
    });
    expect(membersNamed(graph, returned(surface, 'Pets', 'raw'), 'data')).toEqual([{ type: { ref: 'Pet' } }]);
  });

  it("sees through an SDK's promise whose result depends on a type that was not read", async () => {
    const surface = await surfaceOf(`type Tagged<T> = T extends Response ? T : T & { _id: string };
      declare class Call<T> extends Promise<Tagged<T>> {}
      export interface Pet { name: string }
      export declare class Pets { get(): Call<Pet> }`);
    expect(returned(surface, 'Pets', 'get')).toEqual({ ref: 'Pet' });
  });

  it('reads one instance for a method that gives its own class a new argument', async () => {
    const { graph } = await surfaceOf(`
      export declare class Cursor<T, Events = { close: true }> {
        items: T[];
        events: Events;
        map<U>(change: (item: T) => U): Cursor<U>;
        pick<U extends string>(name: U): Cursor<U>;
      }`);
    const instances = Object.keys(graph.types).filter((name) => name.startsWith('Cursor<'));
    expect(instances).toEqual(['Cursor<unknown, {close}>', 'Cursor<string, {close}>']);
  });

  it('ends on a generic that grows without end', async () => {
    const { graph } = await surfaceOf(
      'export interface Box<T> { inner: Box<Box<T[]>> }\nexport declare const a: Box<1>;',
    );
    expect(Object.keys(graph.types).length).toBeLessThan(30);
  });

  it('reads one instance for arguments that read the same', async () => {
    const { graph } = await surfaceOf(`
      export interface Filter<T> { where: T }
      export declare class Table<Row> {
        find<A>(filter: Filter<A[]>): void;
        count<B>(filter: Filter<B[]>): void;
      }`);
    expect(Object.keys(graph.types).filter((name) => name.startsWith('Filter<'))).toEqual(['Filter<unknown[]>']);
  });

  it('does not multiply out the methods of a validator', async () => {
    const wrappers = ['Optional', 'Nullable', 'List', 'Frozen', 'Branded', 'Lazy'];
    const { graph } = await surfaceOf(`
      export declare class Schema { ${wrappers.map((name) => `as${name}(): ${name}<this>;`).join('')} }
      ${wrappers.map((name) => `export declare class ${name}<T> extends Schema { inner: T }`).join('\n')}`);
    const instances = Object.keys(graph.types).filter((name) => name.includes('<'));
    expect(instances).toContain('Optional<Schema>');
    expect(instances.filter((name) => /<.*</.test(name))).toEqual([]);
  });

  it('ends on a method that adds to its own type', async () => {
    const { graph } = await surfaceOf(`
      export declare class Store { extend<More>(more: More): this & More; mix<Other>(other: Other): this & Other }`);
    expect(Object.keys(graph.types).length).toBeLessThan(10);
  });

  it('follows a record from a generic resource to its generic page', async () => {
    const surface = await surfaceOf(`
      interface Pet { name: string }
      declare class Page<T> { items: T[]; next(): Page<T> }
      declare class Resource<T> { list(): Page<T> }
      export declare const pets: Resource<Pet>;`);
    expect(returned(surface, 'Resource<Pet>', 'list')).toEqual({ ref: 'Page<Pet>' });
    expect(surface.graph.types['Page<Pet>'].members.items.type).toEqual({ array: { ref: 'Pet' } });
  });

  it('tells apart types of one name, and takes any name as a key', async () => {
    const { graph } = await surfaceOf({
      'index.d.ts': `export { Page } from './a'; export { Page as Other } from './b';`,
      'a.d.ts': 'export interface Page { __proto__: string; constructor: number; _id: string }',
      'b.d.ts': 'export interface Page { b: 1 }',
    });
    expect(Object.keys(graph.types.Page.members)).toEqual(['__proto__', 'constructor', '_id']);
    expect(Object.keys(graph.types['b.Page'].members)).toEqual(['b']);
  });

  it('finds events by structure', async () => {
    const { graph } = await surfaceOf(`export interface Paid { type: 'order.paid'; data: { id: string } }
      export interface OrderEvent { type: 'order.paid' | 'order.sent'; data: object }
      export interface Card { type: 'visa'; data: string }`);
    expect(graph.events).toEqual({ 'order.paid': { ref: 'Paid' }, 'order.sent': { ref: 'OrderEvent' } });
  });

  it('reads operations and the pinned API version from scripts, without running them', async () => {
    const { graph, facts } = await surfaceOf({
      'index.d.ts': 'export declare class Pets { get(id: string): Promise<1>; add(): Promise<1>; both(): Promise<1> }',
      'index.js': `throw new Error('ran');
// version: '2001-01-01'
const headers = { 'Acme-Version': '2024-05-01' };
class Pets {
  get(id) {
    return this._client.get(\`/v1/pets/\${encodeURIComponent(id)}\`);
  }
  add() {
    return send({ method: 'POST', path: '/v1/pets' });
  }
  both(id) {
    return id ? this.get('/v1/a') : this.get('/v1/b');
  }
}`,
    });
    expect(Object.keys(graph.operations)).toEqual(['GET /v1/pets/{id}', 'POST /v1/pets']);
    expect(graph.types.Pets.members.add.type.calls[0].operation).toBe('POST /v1/pets');
    expect(facts.apiVersion).toEqual({ value: '2024-05-01', location: 'index.js:3' });
  });
});

describe('archives', () => {
  const { bytes } = release('export {}');

  it.each([
    ['not gzip', Buffer.from('<html>'), /cannot be read as \.tar\.gz/],
    ['cut short', bytes.subarray(0, bytes.length - 30), /cannot be read as \.tar\.gz/],
    ['gzip of something else', gzipSync('x'.repeat(2000)), /cannot be read as \.tar\.gz/],
    ['compressed twice', gzipSync(bytes), /compressed twice/],
    ['without a manifest', tarball({ 'index.js': '' }), /package\.json cannot be read/],
  ])('names the cause when one is %s', async (_, broken, cause) => {
    await expect(readNpmSurface({ ...release(''), bytes: broken })).rejects.toMatchObject({
      kind: 'input',
      message: expect.stringMatching(cause),
    });
  });

  it.each(['entries', 'unpackedBytes', 'keptBytes'])('refuses one past the limit of %s', async (limit) => {
    await expect(readTarball(bytes, () => true, { ...PACKAGE_LIMITS, [limit]: 1 })).rejects.toThrow(/past the limit/);
  });

  it('writes the same bytes for the same files, and reads them back', async () => {
    const files = [
      ['a.js', Buffer.from('a')],
      [`${'é'.repeat(200)}/b.js`, Buffer.alloc(512)],
    ];
    expect(writeTarball(new Map(files))).toEqual(writeTarball(new Map(files.toReversed())));
    expect(await readTarball(writeTarball(new Map(files)), () => true)).toEqual(new Map(files));
  });
});
