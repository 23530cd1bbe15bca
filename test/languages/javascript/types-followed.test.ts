import { describe, expect, test } from 'vitest';
import { CLIENT, expectMarkedLines, upgrade } from './upgrade.ts';

const declaring = (text) => ({ 'index.d.ts': text });
const doubtsOf = ({ breaks }) => breaks.filter(({ isDoubt }) => isDoubt).map(({ line }) => line);

describe('a client is followed', () => {
  test('through promises, wrappers and a function that calls itself', () =>
    expectMarkedLines({
      ...CLIENT,
      app: {
        'a.js': `const { Client } = require('parcels');
          const { wrapClient } = require('tracing');
          const connect = () => new Promise((resolve) => resolve(new Client({ token: 't' })));
          connect().then((client) => client.getLabel('a')); // breaks
          wrapClient(new Client({ token: 't' })).getLabel('a'); // breaks
          async function retry(task) { try { return await task(); } catch { return retry(task); } }
          exports.run = async (task) => (await retry(task)).done();`,
      },
    }));

  test('into files that never import it, as an argument or on a shared object', () =>
    expectMarkedLines({
      ...CLIENT,
      app: {
        'main.js': `const { Client } = require('parcels');
          const Depot = require('./depot');
          const client = new Client({ token: 't' });
          const depot = new Depot();
          depot.open(client);
          require('express')().use((request) => { request.parcels = client; });`,
        'depot.js': `const print = require('./print');
          module.exports = class Depot { open(client) { print(client); } };`,
        'print.js': `module.exports = (client) => client.getLabel('a'); // breaks`,
        'route.js': `require('express')().get('/', (request) => request.parcels.getLabel('a')); // breaks`,
      },
    }));

  test('through overloads, named events and subclasses, where the compiler sees `any`', () => {
    const release = (result, member) =>
      declaring(`export class Place { id: string }
        export class Shop extends Place { ${member}(): void }
        interface Events { moved: [from: string, to: Place] }
        export class Client {
          find(options: { raw?: false }): ${result};
          find(options: { raw: true }): { body: string };
          on<K extends keyof Events>(event: K, listener: (...given: Events[K]) => void): void;
        }`);
    return expectMarkedLines({
      old: release('{ body: string }', 'open'),
      next: release('{ text: string }', 'unlock'),
      app: {
        'a.js': `function use(client) {
            log(client.find({}).body); // breaks
            log(client.find({ raw: true }).body);
            client.on('moved', (from, to) => to.open()); // breaks
          }
          use(new (require('parcels').Client)());`,
      },
    });
  });

  test('from a module that makes it without saying so in its types', () =>
    expectMarkedLines({
      old: declaring('declare function open(): { send(): void; close(): void }; export = open;'),
      next: {
        ...declaring('export class Server { close(): void }'),
        'index.js': 'module.exports = () => new Server();',
      },
      app: { 'a.js': `const open = require('parcels');\nopen().close();\nopen().send(); // breaks` },
    }));
});

test('options are followed through variables, spreads, parameters and files', () =>
  expectMarkedLines({
    ...CLIENT,
    app: {
      'config.js': `module.exports = { mail: { to: 'a', reply_to: 'b' } }; // breaks`,
      'a.js': `const client = new (require('parcels').Client)({ token: 't' });
        var shared = { reply_to: 'b' }; // breaks
        client.send({ to: 'a', ...shared });
        client.send(require('./config').mail);
        const send = (options) => client.send(options);
        send({ to: 'a', reply_to: 'b' }); // breaks
        log({ reply_to: 'b' });`,
    },
  }));

test('typed options are checked behind a cast and beside an older error, and a lost type is named', () =>
  expectMarkedLines({
    old: declaring('export interface Mail { to: string; reply_to?: string } export interface Stamp { id: 1 }'),
    next: declaring('export interface Mail { to: string; replyTo?: string }'),
    app: {
      'a.ts': `import type { Mail } from 'parcels';
        import type { Stamp } from 'parcels'; // breaks
        export const first: Mail = {
          to: 1,
          reply_to: 'b', // breaks
        };
        console.log({ reply_to: 'b' } as Mail); // breaks
        console.log({} as Mail);
        export let stamp: Stamp; // breaks`,
    },
  }));

test('a CommonJS class that TypeScript imports with `* as` is checked', () => {
  const release = (method) => declaring(`declare class Client { ${method}(): void } export = Client;`);
  const app = { 'a.ts': `import * as Client from 'parcels';\nconst client = new Client();\nclient.send(); // breaks` };
  return expectMarkedLines({ old: release('send'), next: release('post'), app });
});

describe('what the types of the new release allow, and is gone all the same', () => {
  test('a method of a type that takes any name', () =>
    expectMarkedLines({
      old: declaring('export const client: { send(): void; track(): void }'),
      next: { ...declaring('export const client: { id: 1; [name: string]: any }'), 'index.js': 'client.send = f;' },
      app: { 'a.js': `const { client } = require('parcels');\nclient.send();\nclient.track(); // breaks` },
    }));

  test('is a doubt if it was never declared, and a dependency has gone', async () => {
    const open = declaring('export const client: { id: 1; [name: string]: any }');
    const findings = await expectMarkedLines({
      old: { ...open, manifest: { dependencies: { paging: '1' } } },
      next: open,
      app: {
        'a.js': `const { client } = require('parcels');\nclient.own = f; client.own();\nclient.page(); // breaks`,
      },
    });
    expect(doubtsOf(findings)).toEqual([3]);
  });

  test('a class that is kept only to throw', () => {
    const release = (body) => ({
      ...declaring('export class Client { constructor(key: string) }'),
      'index.js': `class Client { constructor(key) { this.key = key; ${body} } }`,
    });
    const app = { 'a.js': `const { Client } = require('parcels');\nnew Client('k'); // breaks` };
    return expectMarkedLines({ old: release(''), next: release('throw new Error("See the guide");'), app });
  });

  test('a member of its errors is a doubt', async () => {
    const release = (member) =>
      declaring(`export function send(): Promise<void>; export class ApiError { ${member}: number; id: string }`);
    const findings = await expectMarkedLines({
      old: release('statusCode'),
      next: release('status'),
      app: {
        'a.js': `const { send } = require('parcels');
          send().catch((error) => error.statusCode); // breaks
          send().catch((error) => error.id);
          try { other(); } catch (error) { log(error.statusCode); }`,
      },
    });
    expect(doubtsOf(findings)).toEqual([2]);
  });

  test('a method that a release with no types got from a dependency', () =>
    expectMarkedLines({
      old: { 'index.js': 'module.exports = require("commands")', manifest: { dependencies: { commands: '1' } } },
      next: declaring('export function flushAll(): void;'),
      app: { 'a.js': `const parcels = require('parcels');\nparcels.flushall(); // breaks\nparcels.ownAsync();` },
    }));
});

test('behind a break, what has gone too fails, and what may still work is a doubt', async () => {
  const findings = await expectMarkedLines({
    old: declaring(`interface Reply<T> { data: T }
      export function shelf(options: { retryCount?: number }): { put(): void; list(): Reply<{ id: string }> };`),
    next: declaring('export const shelves: { list(): { id: string; data: string } };'),
    app: {
      'a.js': `const { shelf } = require('parcels'); // breaks
        const top = shelf({ // breaks
          retryCount: 1, // breaks
        });
        top.put(); // breaks
        const reply = top.list(); // breaks
        const { data } = reply; // breaks
        log(data.id);`,
    },
  });
  expect(doubtsOf(findings)).toEqual([3, 6, 7]);
});

describe('no break', () => {
  test('in other markup, where the new release brings global types for it', () =>
    expectMarkedLines({
      old: declaring('export function Track(props: { id: string }): any;'),
      next: declaring(`export function Track(props: { id: number }): any;
        declare global { namespace JSX { interface IntrinsicElements { form: { action?: string } } } }`),
      app: {
        'a.tsx': `import { Track } from 'parcels';
          export const form = <form action={() => {}} />;
          export const track = <Track id="a" />; // breaks`,
      },
    }));

  test('where one source of a value is known, and is not the package', () =>
    expectMarkedLines({
      old: declaring('export function get(): { kind: string };'),
      next: declaring('export function get(): any;'),
      app: {
        'a.js': `const show = (reply) => reply.kind === 'label';
          show(require('parcels').get());
          show(/** @type {{ kind: 'failure' }} */ (failure));`,
      },
    }));

  test('where the old release said `any`, and never knew the name', () =>
    expectMarkedLines({
      old: declaring('export function get(): any;'),
      next: declaring('export function get(): { id: string };'),
      app: { 'a.js': `log(require('parcels').get().ownField);` },
    }));

  test('where only one release has a peer that the application uses too', () =>
    expectMarkedLines({
      old: declaring('export function get(): void;'),
      next: { ...declaring('export function get(): void;'), manifest: { peerDependencies: { views: '1' } } },
      others: [['views', '1.0.0', declaring('export function show(text: string): void;')]],
      app: {
        'package.json': '{"dependencies":{"parcels":"2.0.0","views":"1.0.0"}}',
        'a.ts': `import { get } from 'parcels';\nimport { show } from 'views';\nshow(get());`,
      },
    }));
});

test('a name is still declared only where the new release has it on the very value', async () => {
  const comparison = await upgrade({
    ...CLIENT,
    app: {
      'a.js': `const client = new (require('parcels').Client)({ token: 't' });
        client.send({ to: 'a', note: 'b' });
        client.send({ to: 'a', reply_to: 'b' });
        other.send();`,
    },
  });
  const asked = [
    [2, 'send'],
    [2, 'note'],
    [3, 'reply_to'],
    [4, 'send'],
  ];
  const answers = asked.map(([line, name]) => comparison.stillDeclares({ file: 'a.js', line, column: 1 }, name));
  expect(await Promise.all(answers)).toEqual([true, true, false, false]);
});

test('an option is not still declared because a namesake is read on its line, or because it is kept as `never`', async () => {
  const release = (options) => ({
    'index.d.ts': `export const label: { id: string }; export function send(options: { to?: string; ${options} }): void;`,
  });
  const comparison = await upgrade({
    old: release('id?: string; note?: string'),
    next: release('note?: never'),
    app: {
      'a.js': `const { label, send } = require('parcels');
        send({ ...JSON.parse(saved), to: label.id });
        send({ note: 'b' });`,
    },
  });
  const isOption = (line, name) => comparison.stillDeclares({ file: 'a.js', line, column: 1 }, name, true);
  expect([await isOption(2, 'to'), await isOption(2, 'id'), await isOption(3, 'note')]).toEqual([true, false, false]);
});

test('a file behind an untyped value is left out only if nothing can be followed into it', () =>
  expectMarkedLines({
    old: { 'index.d.ts': 'export class Client { send(): void } export interface Parcel { weight: number }' },
    next: { 'index.d.ts': 'export class Client { post(): void } export interface Parcel { grams: number }' },
    app: {
      'setup.ts': `import { Client, type Parcel } from 'parcels';
        import { routerFor, traceClient } from 'elsewhere';
        const client = new Client();
        export const router = routerFor({ parcels: client });
        export const traced = traceClient(client);
        export type Stored = Parcel;`,
      'context.ts': `import { router } from './setup';\nrouter.on((context: any) => context.parcels.send()); // breaks`,
      'wrapped.ts': `import { traced } from './setup';\ntraced.send(); // breaks`,
      'typed.ts': `import type { Stored } from './setup';\nexport const weigh = (parcel: Stored) => parcel.weight; // breaks`,
      'unrelated.ts': `import { router } from './setup';\nrouter.send();`,
    },
  }));

test('an option in a variable is still declared where each call that is given it takes it', async () => {
  const release = {
    'index.d.ts':
      'export function open(options: { host?: string }): void;\nexport function close(options: { wait?: true }): void;',
  };
  const text = `const { open, close } = require('parcels');
    const one = { host: 'a' };
    const both = { host: 'a' };
    const unused = { host: 'a' };
    open(one), console.log(one), open(both), close(both);`;
  const comparison = await upgrade({ old: release, next: release, app: { 'a.js': text } });
  const answers = [2, 3, 4].map((line) => comparison.stillDeclares({ file: 'a.js', line, column: 1 }, 'host', true));
  expect(await Promise.all(answers)).toEqual([true, false, false]);
});
