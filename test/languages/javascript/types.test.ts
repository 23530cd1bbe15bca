import { describe, expect, test } from 'vitest';
import { CLIENT, expectMarkedLines, placesOf, upgrade } from './upgrade.ts';

describe('TypeScript', () => {
  test('an error that only the new release gives is a break, also in a file that imports the client', async () => {
    const { checked } = await expectMarkedLines({
      ...CLIENT,
      app: {
        'client.ts': `import { Client } from 'parcels';
          export const client = new Client({ token: 't', version: '2023' }); // breaks
          export const alwaysWrong: number = 'text';
          export const plain = 1;`,
        'weigh.ts': `import { client } from './client';
          export const weigh = async () => (await client.send({ to: 'a' })).weight.toFixed(); // breaks
          const shelf = client.shelf('a'); // breaks
          export const put = (label) => shelf.put(label); // breaks`,
        'other.ts': `import { plain } from './client';`,
        'client.test.ts': `import { Gone } from 'parcels';`,
      },
    });
    expect(checked).toEqual(['client.ts', 'weigh.ts']);
  });

  test('a patch is checked for new errors, and both declarations of a name are given', async () => {
    const text = (call) => `import { Client } from 'parcels';
const wrong: number = 'text';
export const use = (client: Client) => client.${call};`;
    const comparison = await upgrade({ ...CLIENT, app: { 'a.ts': text(`getLabel('a')`) } });
    const patched = (call) => comparison.check(new Map([['a.ts', `\n${text(call)}`]]));
    expect(placesOf(await patched(`labels.get('a')`))).toEqual([]);
    expect((await patched(`send({ to: 'a', reply_to: 'b' })`)).breaks).toMatchObject([
      { line: 4, name: 'reply_to', suggestions: ['replyTo'] },
    ]);
    const [found] = (await comparison.check()).breaks;
    expect(await comparison.declarationsAt(found)).toMatchObject({
      old: { text: 'getLabel(id: string): Promise<Label>;', deprecated: 'Use `labels.get`.', pointer: 'index.d.ts:5' },
      new: { text: expect.stringContaining('labels: {') },
    });
  });
});

describe('JavaScript', () => {
  test('only what would show at run time is a break', () =>
    expectMarkedLines({
      ...CLIENT,
      app: {
        'a.js': `const { Client } = require('parcels');
          const client = new Client({ token: 't', version: '2023' });
          exports.run = async (log) => {
            const label = await client.send({ to: 'a' });
            log(label.weight.toFixed());
            if (label.kind === 'BOX') log(); // breaks
            const options = {
              to: 'a',
              reply_to: 'b', // breaks
              neverTaken: 1,
            };
            await client.send(options);
            client.send({ to: 'a' }, log); // breaks
            for (const each of await client.list()) log(each); // breaks
            if (await client.store()) log(); // breaks
            await client.store();
            log(client.session()); // breaks
            log(await client.session());
            log(client.getLabel ?? client.labels);
          };`,
        'Page.vue': `<template><p /></template>
          <script setup>
          import { Client } from 'parcels';
          new Client({ token: 't' }).getLabel('a'); // breaks
          </script>`,
      },
    }));

  test('a client is followed through fields, variables, files and untyped parameters', () =>
    expectMarkedLines({
      ...CLIENT,
      app: {
        'service.js': `const parcels = require('parcels');
          const { print } = require('./print');
          let shared;
          function connect() { shared = new parcels.Client({ token: 't' }); }
          function client() { return shared; }
          class Service {
            constructor(client) { this.client = client; }
            find() { return this.client.getLabel('a'); } // breaks
          }
          module.exports = { connect, client, service: () => new Service(shared), print: () => print(shared) };`,
        'print.js': `exports.print = function print(client) {
            return client.getLabel('a'); // breaks
          };
          exports.unrelated = (other) => other.getName('a');`,
        'route.js': `const { client } = require('./service');
          client().getLabel('a'); // breaks`,
      },
    }));
});

describe('JavaScript that runs on without an error', () => {
  test('options that a callback gives back', () => {
    const taking = (option) => ({
      'index.d.ts': `export function upload(hooks: { before(): Promise<{ ${option}?: number }>; after?(): void }): void;`,
    });
    return expectMarkedLines({
      old: taking('maxSize'),
      next: taking('maxBytes'),
      app: {
        'a.js': `const { upload } = require('parcels');
          upload({
            before: async () => ({ maxSize: 1 }), // breaks
            after: () => ({ maxSize: 1 }),
          });
          upload({
            async before() {
              return { maxSize: 1 }; // breaks
            },
          });`,
      },
    });
  });

  test('a default that changed among those options is a doubt', async () => {
    const stating = (overwrite, cache) => ({
      'index.d.ts': `interface Options {
          /** @default ${overwrite} */
          overwrite?: boolean;
          /** ${cache} */
          cache?: boolean;
        }
        export function upload(hooks: { before(): Promise<Options> }): void;`,
    });
    const { breaks } = await expectMarkedLines({
      old: stating(false, 'Whether to cache.'),
      next: stating(true, '@default true'),
      app: {
        'a.js': `const { upload } = require('parcels');
          upload({ before: async () => ({ cache: true }) }); // breaks
          upload({ before: async () => ({ overwrite: false }) });`,
      },
    });
    expect(breaks).toMatchObject([{ name: 'overwrite', isDoubt: true }]);
  });

  test('a renamed key inside the arm of a union that the code means', () => {
    const taking = (key) => ({
      'index.d.ts': `export function send(
        options: { text: string; parts?: never } | { text?: never; parts: Part[] }): void;
        type Part = { type: 'text'; body: string } | { type: 'file'; body: { ${key}: string } };`,
    });
    return expectMarkedLines({
      old: taking('mimeType'),
      next: taking('mediaType'),
      app: {
        'a.js': `require('parcels').send({
            parts: [{ type: 'file', body:
              { mimeType: 'text/plain' } }], // breaks
          });`,
      },
    });
  });

  test('a constant that no pattern allows, and the line that uses a result that is gone', () =>
    expectMarkedLines({
      old: { 'index.d.ts': `export function join(flag: 'ALL' | \`\${bigint}\`): boolean;` },
      next: { 'index.d.ts': `export function join(flag: 'All' | \`\${bigint}\`): void;` },
      app: {
        'a.js': `const { join } = require('parcels');
          join('ALL'); // breaks
          const isJoined = join('12');
          console.log(isJoined); // breaks`,
      },
    }));

  test('an object that became a Map, and a list that became an object', () =>
    expectMarkedLines({
      old: { 'index.d.ts': 'export const depots: Record<string, string>; export function list(): string[];' },
      next: { 'index.d.ts': 'export const depots: Map<string, string>; export function list(): { items: string[] };' },
      app: {
        'a.js': `const { depots, list } = require('parcels');
          exports.one = (id) => depots[id]; // breaks
          exports.all = () => Object.keys(depots); // breaks
          exports.first = () => list()[0]; // breaks
          exports.any = (key) => list()[key];`,
      },
    }));
});

test('behind a renamed builder, only the steps that went with it break', () =>
  expectMarkedLines({
    old: { 'index.d.ts': 'export class Label { setTitle(): this; addField(): this }' },
    next: {
      'index.d.ts': 'export class LabelBuilder { setTitle(): this }',
      'index.js': 'exports.LabelBuilder = class { setTitle() {} };',
    },
    app: {
      'a.js': `const parcels = require('parcels');
        new parcels.Label() // breaks
          .setTitle()
          .addField(); // breaks`,
    },
  }));

describe('JavaScript that says little', () => {
  test('a comment that says `Object`, a shared context and a renamed default export hide nothing', () =>
    expectMarkedLines({
      ...CLIENT,
      app: {
        'tasks.js': `import { Client } from 'parcels';
          import fetchAll from './labels.js';
          /** @param {Object} client */
          const first = (client) => client.getLabel('a'); // breaks
          first(new Client({ token: 't' }));
          export const connect = (context) => { context.client = new Client({ token: 't' }); };
          export const run = (context) => fetchAll({ client: context.client });`,
        'labels.js': `export default function labels({ client }) {
            return client.getLabel('a'); // breaks
          }`,
      },
    }));

  test('a module that is callable only at run time does not fail, and is not cleared', async () => {
    const { unchecked } = await expectMarkedLines({
      old: { 'index.d.ts': 'declare function open(): { send(): void }; export = open;', 'index.js': '' },
      next: { 'index.d.ts': 'export class Server {}', 'index.js': 'module.exports = () => make();' },
      app: { 'a.js': `const open = require('parcels');\nopen().send();` },
    });
    expect(unchecked).toEqual([expect.stringContaining('`send` at a.js:2')]);
  });
});

describe('loading', () => {
  const types = 'export declare function track(): void;';
  const common = { 'index.d.ts': types, 'index.js': 'exports.track = () => {};' };
  const module = { 'index.d.ts': types, 'index.js': 'export function track() {}', manifest: { type: 'module' } };

  test('an ES module breaks `require`, unless the application asks for a Node that loads it', () =>
    expectMarkedLines({
      old: common,
      next: module,
      app: {
        'a.js': `const { track } = require('parcels'); // breaks`,
        'b.mjs': `import { track } from 'parcels';`,
        'pinned/.nvmrc': 'v22\n',
        'pinned/c.js': `const { track } = require('parcels');`,
        'recent/package.json': '{"engines":{"node":">=22.12"}}',
        'recent/c.js': `const { track } = require('parcels');`,
      },
    }));

  test('nor does it where the release itself asks for such a Node', () =>
    expectMarkedLines({
      old: common,
      next: { ...module, manifest: { type: 'module', engines: { node: '^20.19 || >=22.12' } } },
      app: { 'a.js': `const { track } = require('parcels');` },
    }));

  test('a default export that went, and a path that `exports` hides', () =>
    expectMarkedLines({
      old: { ...module, 'index.d.ts': 'export default function track(): void;', 'lib/sign.js': '', 'edge.js': '' },
      next: { ...module, 'lib/sign.js': '', manifest: { type: 'module', exports: './index.js' } },
      app: {
        'a.mjs': `import track from 'parcels'; // breaks
          import 'parcels/lib/sign.js'; // breaks
          import 'parcels/edge.js'; // breaks`,
      },
    }));
});

describe('where the types come from', () => {
  const app = { 'a.js': `const parcels = require('parcels');\nparcels.track(); // breaks\nparcels.send();` };
  const both = { 'index.d.ts': 'export function track(): void; export function send(): void;' };
  const one = { 'index.d.ts': 'export function send(): void;' };
  const through = (range) => ({ 'index.d.ts': `export * from 'core';`, manifest: { dependencies: { core: range } } });

  test('a dependency of any scope', () =>
    expectMarkedLines({
      old: through('^1'),
      next: through('^2'),
      others: [
        ['core', '1.4.0', both],
        ['core', '2.0.0', one],
      ],
      app,
    }));

  test('a dependency that cannot be had leaves doubt', async () => {
    const { breaks, unchecked } = await expectMarkedLines({
      old: both,
      next: { ...through('^2'), 'index.d.ts': `export * from 'core'; export function send(): void;` },
      app,
    });
    expect([breaks[0].isDoubt, unchecked]).toEqual([true, [expect.stringContaining('need core')]]);
  });

  test('so do the @types that a release depends on', async () => {
    const next = {
      'index.d.ts': `import { Client } from 'core'; export const client: Client;`,
      manifest: { dependencies: { '@types/core': '^2' } },
    };
    const old = { 'index.d.ts': 'export const client: { send(): void };' };
    const comparison = await upgrade({ old, next, app: { 'a.js': `require('parcels').client.send();` } });
    expect((await comparison.check()).unchecked).toEqual([expect.stringContaining('need @types/core')]);
  });

  test("Node's types count on both sides, although only one release needs them", () =>
    expectMarkedLines({
      old: both,
      next: { 'index.d.ts': 'export function send(body?: Buffer): void;' },
      app: { 'a.js': `${app['a.js']}\nconsole.log(process.ownSetting);` },
    }));

  test('what an unused module adds to another, or to the globals, still counts', () => {
    const release = (member) => ({
      'index.d.ts': `export { Client } from './client'; export { unused } from './plugin';`,
      'client.d.ts': '/// <reference path="./shared.d.ts" />\nexport class Client { options: ParcelOptions }',
      'shared.d.ts': `interface ParcelOptions { ${member}: string }`,
      'plugin.d.ts': `export const unused: 1; declare module './client' { interface Client { ${member}(): void } }`,
    });
    const code = `import { Client } from 'parcels';\nnew Client().track(); // breaks\nnew Client().options.track; // breaks`;
    return expectMarkedLines({ old: release('track'), next: release('trace'), app: { 'a.ts': code } });
  });

  test("the browser's and Node's types are followed as far as the code goes", () => {
    const code = [
      `import { send } from 'parcels';`,
      `import { statSync } from 'node:fs';`,
      `send(document.forms[0].dataset.weight ?? ''); // breaks`,
      `send(statSync('parcel').mtime.toISOString()); // breaks`,
      `addEventListener('keyup', (event) => send(event.key)); // breaks`,
      `send(statSync('parcel').size);`,
    ];
    return expectMarkedLines({
      old: { 'index.d.ts': 'export function send(weight: string | number): void;' },
      next: { 'index.d.ts': 'export function send(weight: number): void;' },
      app: { 'a.ts': code.join('\n') },
    });
  });

  test('@types of the same major', () =>
    expectMarkedLines({
      old: { 'index.js': 'module.exports = make();' },
      next: one,
      others: [['@types/parcels', '1.0.3', both]],
      app,
    }));

  test('the JavaScript of releases with no types', async () => {
    const { unchecked } = await expectMarkedLines({
      old: { 'index.js': 'exports.track = () => {}; exports.send = () => {};' },
      next: { 'index.js': 'exports.send = () => {};' },
      app,
    });
    expect(unchecked).toEqual([]);
  });

  test('what such a release builds at run time is not cleared', async () => {
    const built = { 'index.js': `for (const name of ['send']) exports[name] = () => {};` };
    const comparison = await upgrade({ old: built, next: built, app: { 'a.js': `require('parcels').send();` } });
    expect(await comparison.check()).toMatchObject({ breaks: [], unchecked: [expect.stringContaining('a.js:1')] });
  });
});
