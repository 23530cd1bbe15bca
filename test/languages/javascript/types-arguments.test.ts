import { describe, expect, test } from 'vitest';
import { CLIENT, expectMarkedLines } from './upgrade.ts';

const declaring = (text) => ({ 'index.d.ts': text });
const messagesOf = ({ breaks }) => breaks.map(({ message }) => message);

describe('options that are built away from their call', () => {
  test('are followed through branches, functions, merges and later members', () =>
    expectMarkedLines({
      ...CLIENT,
      app: {
        'a.js': `const client = new (require('parcels').Client)({ token: 't' });
          exports.branches = (kind, given) => {
            let options;
            if (kind) options = given;
            else options = { to: 'a', reply_to: 'b' }; // breaks
            client.send(options);
            client.send(kind ? { to: 'a' } : { to: 'a', reply_to: 'b' }); // breaks
            client.send({ to: 'a', ...(kind && { reply_to: 'b' }) }); // breaks
            client.send(Object.assign({ reply_to: 'b' }, given)); // breaks
          };
          exports.later = (given) => {
            const options = { to: 'a' };
            options.note = 'c';
            options.reply_to = 'b'; // breaks
            client.send(options);
          };
          exports.unrelated = () => {
            const options = {};
            options.reply_to = 'b';
            log(options);
          };
          function build(given) {
            if (given) return given;
            return { to: 'a', reply_to: 'b' }; // breaks
          }
          exports.built = (given) => client.send(build(given));
          const send = ({ mail }) => client.send(mail);
          send({ mail: { to: 'a' }, other: { reply_to: 'b' } });
          send({ mail: { to: 'a', reply_to: 'b' } }); // breaks
          exports.Mailer = class {
            constructor(given) { this.options = given || { reply_to: 'b' }; } // breaks
            send() { client.send(this.options); }
          };`,
      },
    }));

  test('are each held against the overload that they come closest to', async () => {
    const release = (cloud) =>
      declaring(`export function connect(options: { host?: string }): void;
        export function connect(options: { send(): void } | { cloud: ${cloud} }): void;`);
    const findings = await expectMarkedLines({
      old: release('any'),
      next: release('{ client: object }'),
      app: {
        'a.js': `exports.open = (isLocal) => {
            let options;
            if (isLocal) { options = {}; options.host = 'h'; }
            else options = { cloud: { service: 1, sdk: 2 } }; // breaks
            require('parcels').connect(options);
          };`,
      },
    });
    expect(messagesOf(findings)).toEqual(['`service` is not among the options that are taken here.']);
  });

  test('are checked where a comment gives their type', () =>
    expectMarkedLines({
      old: declaring('export interface Options { ssl?: boolean; sslCA?: string }'),
      next: declaring('export interface Options { ssl?: boolean }'),
      app: {
        'config.js': `export default {
            /** @type {import('parcels').Options} */
            connection: {
              ssl: true,
              sslCA: 'ca.pem', // breaks
            },
          };`,
      },
    }));
});

test('an argument of no known type is of a kind that the old release took', async () => {
  const findings = await expectMarkedLines({
    old: declaring(`export function read(name: string, extra?: object): void;
      export function get(id: string): void;
      export function open(target: string | { url: string; timeout?: number }): void;
      export function save(item: { id: string }, then?: { force: boolean } | (() => void)): void;`),
    next: declaring(`export function read(request: { name: string }, extra?: object): void;
      export function get(id: number | { id: string }): void;
      export function open(target: { url: string; timeout?: { total: number } }): void;
      export function save(item: { id: string }, options?: { force: boolean }): Promise<void>;`),
    app: {
      'a.js': `const parcels = require('parcels');
        exports.run = (project, options, callback) => {
          parcels.read(project.name); // breaks
          parcels.get(project.id);
          parcels.open(options);
          parcels.open(project.get('databaseUrl')); // breaks
          parcels.open({ url: project.url, timeout: project.timeout }); // breaks
          parcels.save(project, options);
          parcels.save(project, callback); // breaks
          parcels.read(undefined);
        };`,
    },
  });
  expect(messagesOf(findings)).toEqual([
    '`read` took a string here, and now takes an object.',
    '`open` took a string here, and now takes an object.',
    '`timeout` took a number here, and now takes an object.',
    '`save` took a function here, and now takes an object.',
  ]);
});

test('an argument that only its name speaks for is doubted', async () => {
  const { breaks } = await expectMarkedLines({
    old: { 'index.js': 'exports.open = function (target) {};' },
    next: declaring('export function open(options: { url: string }): void;'),
    app: {
      'a.js': `const parcels = require('parcels');
        exports.run = (settings) => {
          parcels.open(settings.url); // breaks
          parcels.open(settings.parcels);
        };`,
    },
  });
  expect(breaks[0].isDoubt).toBe(true);
});

test('a method that `promisifyAll` made is lost with its original, or with its callback', () =>
  expectMarkedLines({
    old: declaring(
      'export class Client { get(done: () => void): void; hset(done: () => void): void; end(done: () => void): void }',
    ),
    next: declaring(
      'export class Client { get(): Promise<string>; hSet(): Promise<void>; end(done: () => void): void }',
    ),
    app: {
      'a.js': `const client = require('bluebird').promisifyAll(new (require('parcels').Client)());
        client.getAsync(); // breaks
        client.hsetAsync(); // breaks
        client.endAsync();`,
    },
  }));

test('a callback that the types drop is still taken where the code adds it back', () =>
  expectMarkedLines({
    old: declaring(
      'export class Client { put(id: string, done: () => void): void; get(id: string, done: () => void): void }',
    ),
    next: {
      ...declaring('export class Client { put(id: string): Promise<void>; get(id: string): Promise<void> }'),
      'index.js': `const helpers = require('node:util');
        class Client { async put(id) {} async get(id) {} }
        Client.prototype.put = (0, helpers.callbackify)(Client.prototype.put);
        exports.Client = Client;`,
    },
    app: {
      'a.js': `const client = new (require('parcels').Client)();
        client.put('a', () => {});
        client.get('a', () => {}); // breaks`,
    },
  }));

test("the application's own function may call back although it passes on a promise", () =>
  expectMarkedLines({
    old: declaring('export function find(id: string): { cancel(): void }'),
    next: declaring('export function find(id: string): Promise<void>'),
    app: {
      'a.js': `const { promisify } = require('node:util');
        const parcels = require('parcels');
        function lookUp(id, done) {
          done();
          return parcels.find(id);
        }
        exports.lookUp = promisify(lookUp);`,
    },
  }));

test('a query that became a promise may still be built on', () =>
  expectMarkedLines({
    old: declaring(`export interface Query { limit(n: number): Query; exec(): Promise<string[]> }
      export function find(): Query;
      export function count(): number;`),
    next: declaring(`export interface Query { limit(n: number): Query; exec(): Promise<string[]>; then: Promise<string[]>['then'] }
      export function find(): Query;
      export function count(): Promise<number>;`),
    app: {
      'a.js': `const parcels = require('parcels');
        exports.all = async () => {
          const query = parcels.find();
          log(await query.limit(1).exec());
          log(await parcels.find().exec());
          log(parcels.count().toString()); // breaks
        };`,
    },
  }));
