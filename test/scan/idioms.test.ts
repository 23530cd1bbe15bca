import { expect, test } from 'vitest';
import { CLIENT, expectMarkedSites } from './support.ts';

test('collections, promises and libraries hand their items on', async () => {
  await expectMarkedSites({
    'client.ts': CLIENT,
    'app.ts': `
      import to from 'await-to-js';
      import _, { pick } from 'lodash';
      import { EventEmitter } from 'node:events';
      import { client } from './client';
      const bus = new EventEmitter();
      bus.on('renewed', (lease) => lease.renews_at); // read
      bus.on('saved', (row) => row.renews_at);
      export async function run(id, row) {
        const [, lease] = await to(client.leases.retrieve(id));
        lease.renews_at; // read
        bus.emit('renewed', lease);
        bus.emit('saved', row);
        _.get(lease, 'last_bill.lease.id'); // read
        pick(lease, ['id', 'renews_at']); // read
        pick(row, ['renews_at']);
        const { data } = await client.leases.list();
        _.sortBy(data, (item) => item.renews_at); // read
        const byId = new Map(data.map((item) => [item.id, item]));
        for (const item of byId.values()) item.renews_at; // read
        Object.fromEntries(byId)[id].renews_at; // read
        for (const [, item] of data.entries()) item.renews_at; // read
        (await new Promise((resolve) => client.leases.retrieve(id).then(resolve))).renews_at; // read
        ({ renews_at: 0, ...lease }).renews_at; // read
        ({ ...lease, renews_at: 0 }).renews_at;
        delete lease.renews_at;
        try {} catch (lease) { lease.renews_at; }
        if (row) lease.renews_at = 1;
        lease.renews_at; // read
        lease.renews_at = 2;
        lease.renews_at;
      }`,
  });
});

test('an unknown function that took a changed object leaves a gap where its result is read', async () => {
  const { gaps } = await expectMarkedSites({
    'app.ts': `import { attempt } from 'attempts'; ${CLIENT}
      export const run = async (id) => (await attempt(client.leases.retrieve(id))).value.renews_at;`,
  });
  expect(gaps).toMatchObject([{ kind: 'untraced', line: 2 }]);
});

test('constants and parameters are read from files that name no provider', async () => {
  await expectMarkedSites({
    'shared.ts': `
      export const FIELD = 'renews_at';
      export const DEFAULTS = { coupon: 'a' }; // parameter
      export const build = () => ({ period: 'weekly' }); // value
      export const unsent = { coupon: 'b' };`,
    'app.ts': `
      import { build, DEFAULTS, FIELD } from './shared';
      ${CLIENT}
      export async function run() {
        const params = build();
        await client.leases.create(params);
        return (await client.leases.create({ ...DEFAULTS }))[FIELD]; // read
      }`,
  });
});

test('types that omit, extract or stand in a comment', async () => {
  await expectMarkedSites({
    'types.ts': `
      import type Acme from 'acme';
      interface Row extends Omit<Acme.Lease, 'renews_at'> { renews_at: Date }
      export const own = (row: Row) => row.renews_at;
      export const kept = (row: Row) => row.last_bill.lease; // read
      export const paid = (event: Extract<Acme.Event, { type: 'bill.paid' }>) => event.data.object.lease; // read
      export const done = (event: Extract<Acme.Event, { type: 'checkout.completed' }>) => event.data.object.lease;
      export const typed: (lease: Acme.Lease) => number = (lease) => lease.renews_at; // read
      export namespace Inner {
        export const end = (lease: Acme.Lease) => lease.renews_at; // read
      }`,
    'plain.js': `
      /** @typedef {import('acme').default.Lease} Lease */
      /**
       * @param {*} row
       * @param {Array.<Lease>} leases
       */
      export function end(row, leases) {
        row.renews_at;
        const cast = /** @type {Lease} */ (row.raw);
        cast.renews_at; // read
        return leases[0].renews_at; // read
      }`,
  });
});

test('guards by a split, a pattern, or inside a try', async () => {
  await expectMarkedSites({
    'hook.js': `
      ${CLIENT}
      export function handle(body) {
        const { type, data } = client.webhooks.verify(body);
        if (type.split('.')[0] === 'checkout') data.object.lease;
        if (type.split('.')[0] === 'bill') data.object.lease; // read
        if (type.match(/^bill\\.(paid|failed)$/)) data.object.lease; // read
        try { if (type !== 'bill.paid') return; } finally {}
        data.object.lease; // read
      }`,
  });
});

test("Python's try, assert, isinstance, dictionaries and data classes", async () => {
  await expectMarkedSites({
    'app.py': `
      import acme
      class Pair:
          name: str
          lease: object
      def fallback(id):
          lease = acme.Lease.retrieve(id)
          try:
              return lease["items"]["data"][0]["renews_at"]
          except KeyError:
              return lease["renews_at"]  # migrated
      def replaced(id, rows):
          lease = acme.Lease.retrieve(id)
          Pair("a", lease).lease.renews_at  # read
          try:
              lease = rows.find(id)
          except Exception:
              return lease.renews_at  # read
          return lease.renews_at
      def narrowed(thing, by_id: dict[str, acme.Lease]):
          for _, lease in by_id.items():
              lease.renews_at  # read
          if isinstance(thing, acme.Lease):
              thing.renews_at  # read
          thing.renews_at
      def hook(body):
          event = acme.Webhook.verify(body)
          assert event.type == "bill.paid"
          event.data.object.lease  # read`,
  });
});
