import { expect, test } from 'vitest';
import { CLIENT, expectMarkedSites } from './support.ts';

test("follows an SDK's result through bindings, casts and subscripts, and leaves namesakes alone", async () => {
  await expectMarkedSites({
    'a.ts': `
      ${CLIENT}
      export async function sync(id, db) {
        const lease = await client.leases.retrieve(id);
        const row = await db.lease.find({ id });
        await db.save({ renews_at: row.renews_at, status: lease.status });
        use((lease as any)?.renews_at); // read
        use(lease['renews_at']); // read
        const { renews_at: at, ...rest } = lease; // destructured-read
        use(rest.last_bill.lease); // read
        use({ ...lease }.renews_at); // read
        use({ ...lease, renews_at: 1 }.renews_at);
        let current = lease;
        if (id) current = row;
        else use(current.renews_at); // read
        lease.renews_at = 1;
        current = row;
        { const lease = row; use(lease.renews_at); }
        return current.renews_at;
      }`,
  });
});

test('follows promises, callbacks, pages and collections', async () => {
  await expectMarkedSites({
    'a.js': `
      const client = require('acme')('key');
      client.leases.retrieve('a').then((lease) => lease.renews_at); // read
      client.leases.retrieve('a', (error, lease) => lease.renews_at); // read
      async function all(ids) {
        const [bill, row] = await Promise.all([client.bills.retrieve('a'), load()]);
        use(bill.lease); // read
        use(row.lease);
        const leases = await Promise.all(ids.map((id) => client.leases.retrieve(id)));
        leases.sort((a, b) => b.renews_at - a.renews_at); // read
        for await (const lease of client.leases.list()) use(lease.renews_at); // read
        const { data } = await client.leases.list();
        use(data.filter((lease) => lease.active).at(0).renews_at); // read
        use((await client.leases.list().autoPagingToArray())[0].renews_at); // read
        const kept = [];
        for (const lease of data) kept.push({ lease });
        kept.forEach(({ lease }) => lease.renews_at); // read
        use((await retry(() => client.leases.retrieve('a'))).renews_at); // read
        use(schema.parse(data[0]).renews_at); // read
      }`,
  });
});

test('crosses files through aliases, barrels, workspaces and CommonJS, and parses no others', async () => {
  const { files } = await expectMarkedSites({
    'packages/billing/package.json': '{ "name": "@shop/billing", "main": "dist/index.js" }',
    'packages/billing/src/index.ts': "export * from './client.js'; export * from './other';",
    'packages/billing/src/client.ts': CLIENT,
    'packages/billing/src/other.ts': 'export const other = 1;',
    'web/tsconfig.json':
      '{ "extends": "missing/base.json", /* A comment. */ "compilerOptions": { "paths": { "%/*": ["./lib/*"] } } }',
    'web/lib/leases.ts': `
      import { client } from '@shop/billing';
      export const getLease = async (id) => ({ lease: await client.leases.retrieve(id) });`,
    'web/page.tsx': `
      import * as leases from '%/leases';
      import Card from './card';
      import { format } from './format/index.cjs';
      export default async function Page() {
        const { lease } = await leases.getLease('a');
        return <Card lease={lease} title={format(lease)} />;
      }`,
    'web/card.tsx': `
      export default ({ lease }) =>
        <p>{lease.renews_at}</p>; // read`,
    'web/format/index.cjs': "module.exports = { ...require('./date.cjs') };",
    'web/format/date.cjs': 'exports.format = (lease) => lease.renews_at; // read',
    'web/row.ts': 'export const show = (lease) => lease.renews_at;',
    'web/page.test.ts': "import Acme from 'acme'; const fake = {} as Acme.Lease; expect(fake.renews_at);",
  });
  expect(files.parsed).toBe(files.listed - 2);
});

test('finds clients that are injected, made late, or kept by a class', async () => {
  await expectMarkedSites({
    'service.ts': `
      import type Acme from 'acme';
      export class Service {
        constructor(private readonly sdk: Acme) {}
        get(id) { return this.sdk.leases.retrieve(id); }
      }`,
    'controller.ts': `
      import { Service } from './service';
      export class Controller {
        constructor(private service: Service) {}
        async show() { return (await this.service.get('a')).renews_at; } // read
      }`,
    'late.js': `
      let shared;
      export const show = async () => (await shared.leases.retrieve('a')).renews_at; // read
      export async function start() { shared = new (await import('acme')).default('key'); }`,
    'plugin.js': "export default async (ctx) => (await ctx.acme.leases.retrieve('a')).renews_at; // read",
    'edge.ts': `
      import Acme from 'https://esm.sh/acme@1.2.0?target=deno';
      (await Acme('key').leases.retrieve('a')).renews_at; // read`,
    'view.svelte': `
      <h1>lease.renews_at</h1>
      <script lang="ts">
        import type Acme from 'acme';
        export let lease: Acme.Lease;
        const at = lease.renews_at; // read
      </script>`,
  });
});

test('reads annotations, through aliases, interfaces and generics', async () => {
  await expectMarkedSites({
    'types.ts': `
      import type Acme from 'acme';
      export type Full = Acme.Lease & { note: string };
      export interface Props { bills: Array<Acme.Bill>; row: Row }
      export type When = Acme.Lease['renews_at'];`,
    'a.ts': `
      import type { Full, Props } from './types';
      export const a = (lease: Partial<Full> | null) => lease?.renews_at; // read
      export const b = ({ bills }: Props) => bills[0].lease; // read
      export const c = ({ row }: Props) => row.lease;
      export const g = <T extends import('acme').default.Lease>(all: Record<string, T>) => all[key].renews_at; // read
      let kept: Full | null = null;
      export function e() { kept = cache.get(); return kept.renews_at; } // read
      export function f() { const [lease] = useState<Full>(); return lease.renews_at; } // read
      declare function load(): unknown;
      async function get(): Promise<Full> { return load(); }
      export const d = async () => (await get()).renews_at; // read`,
  });
});

test('finds removed imports, calls and the reads of their results', async () => {
  await expectMarkedSites({
    'a.js': `
      import Acme, { Legacy } from 'acme'; // import
      const legacy = new Legacy(); // call
      const reply = await legacy.ask('why'); // call
      const answer = reply.data; // result-read
      use(answer.length);
      const bill = await new Acme().bills.preview(); // call
      use(bill.total, other.preview());`,
  });
});

test('finds request parameters that are wrong or missing', async () => {
  await expectMarkedSites({
    'a.js': `
      ${CLIENT}
      const create = (params) => client.leases.create({ ...params, metadata: { coupon: 'a' } });
      create({ coupon: 'a' }); // parameter
      create({ period: 'weekly' }); // value
      create({ period: 'monthly' });
      db.create({ coupon: 'a', period: 'weekly' });
      client.leases.create({ items: [{ price: 1 }] }); // parameter
      client.leases.create({ items: [{ unit: 'day' }, { ...unknown }] });
      client.leases.create({ expand: ['last_bill.lease'] }); // parameter
      function later() {
        const params = {};
        params.coupon = 'a'; // parameter
        client.leases.create(params);
      }`,
  });
});

test('shows a fallback behind the new field as migrated', async () => {
  await expectMarkedSites({
    'a.ts': `
      import Acme from 'acme';
      export function read(lease: Acme.Lease, row, checkout: Acme.Checkout, bill: Acme.Bill) {
        use(checkout.lease ?? bill.lease); // read
        const item = lease.items.data[0];
        use(item?.renews_at ?? lease.renews_at); // migrated
        use(item ? item.renews_at : lease.renews_at); // migrated
        use(lease.renews_at ?? item.renews_at); // migrated
        use(row.renews_at ?? lease.renews_at); // read
        use(lease.renews_at ?? 0); // read
        use(lease.status || lease.renews_at); // read
        if (typeof item.renews_at === 'number') return item.renews_at;
        return lease.renews_at; // migrated
      }
      export function unrelated(lease: Acme.Lease) {
        use(lease.renews_at ?? lease.items.data[0].price); // read
        if (lease.items.data.find(isMetered)) return;
        return lease.renews_at; // read
      }`,
  });
});
