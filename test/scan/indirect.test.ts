import { expect, test } from 'vitest';
import { CLIENT, change, expectMarkedSites, method, object, ref, specOf } from './support.ts';

test('a value is carried round a loop', async () => {
  await expectMarkedSites({
    'client.ts': CLIENT,
    'app.ts': `
      import { client } from './client';
      export async function run(ids, rows) {
        let last, earlier, row;
        const seen = [];
        for (const id of ids) {
          last?.renews_at; // read
          earlier?.renews_at; // read
          seen[0]?.renews_at; // read
          row?.renews_at;
          earlier = last;
          last = await client.leases.retrieve(id);
          seen.push(last);
          row = rows[id];
        }
        for (let next; ; next = await client.leases.retrieve('a')) next?.renews_at; // read
        (await client.leases.list()).data.reduce((best, item) => (best?.renews_at ? best : item), null); // read
      }`,
    'app.py': `
      import acme
      def run(ids):
          last = None
          for id in ids:
              if last: use(last.renews_at)  # read
              last = acme.Lease.retrieve(id)`,
  });
});

test('a type predicate types what passes it', async () => {
  await expectMarkedSites({
    'guards.ts': `
      import type Acme from 'acme';
      export const isLease = (value: unknown): value is Acme.Lease => check(value);
      export function assertLease(value: unknown): asserts value is Acme.Lease {}`,
    'app.ts': `
      import { assertLease, isLease } from './guards';
      export function run(a, b, c, d, e, rows) {
        if (isLease(a)) a.renews_at; // read
        else a.renews_at;
        isLease(d.item) && d.item.renews_at; // read
        d.renews_at;
        rows.filter(isLease).map((row) => row.renews_at); // read
        rows.find(isLease)?.renews_at; // read
        rows[0].renews_at;
        c.renews_at;
        assertLease(c);
        c.renews_at; // read
        if (!e || !isLease(b)) return;
        b.renews_at; // read
      }`,
    'app.py': `
      import acme
      def is_lease(value) -> TypeGuard[acme.Lease]: return check(value)
      def run(a, rows):
          a.renews_at
          if is_lease(a): a.renews_at  # read
          for row in filter(is_lease, rows): row.renews_at  # read`,
  });
});

test('a type may be taken from a value or a result', async () => {
  await expectMarkedSites({
    'client.ts': `${CLIENT} export const load = (id) => client.leases.retrieve(id);`,
    'types.ts': `
      import type { load } from './client';
      export type Loaded = Awaited<ReturnType<typeof load>>;`,
    'far.ts': `
      import type { Loaded } from './types';
      export const a = (lease: Loaded) => lease.renews_at; // read`,
    'app.ts': `
      import type Acme from 'acme';
      import { client } from './client';
      const own = () => ({ renews_at: 1 });
      export const b = (lease: Awaited<ReturnType<typeof client.leases.create>>) => lease.renews_at; // read
      export const c = (page: Awaited<ReturnType<Acme['leases']['list']>>) => page.data[0].renews_at; // read
      export const d = async (api: typeof client) => (await api.leases.retrieve('a')).renews_at; // read
      export const e = (row: ReturnType<typeof own>) => row.renews_at;`,
  });
});

test("a member that is added to a Pick is the application's", async () => {
  await expectMarkedSites({
    'app.ts': `
      import type Acme from 'acme';
      interface Row extends Pick<Acme.Lease, 'id'> { renews_at: Date }
      export const a = (row: Pick<Acme.Lease, 'id'> & { renews_at: Date }) => row.renews_at;
      export const b = (row: Row) => row.renews_at;
      export const c = (row: Pick<Acme.Lease, 'renews_at'> & { note: string }) => row.renews_at; // read
      export const d = (row: Acme.Lease & { renews_at: number }) => row.renews_at; // read`,
  });
});

test('methods of a prototype share their instance', async () => {
  await expectMarkedSites({
    'billing.js': `
      const Acme = require('acme');
      function Billing() { this.api = new Acme('key'); }
      Billing.prototype.load = function (id) { return this.api.leases.retrieve(id); };
      Billing.prototype.end = async function (id) { return (await this.load(id)).renews_at; }; // read
      Object.assign(Billing.prototype, { async next() { return (await this.load()).renews_at; } }); // read
      function Report(lease) { this.lease = lease; }
      Report.prototype = { print() { return this.lease.renews_at; } }; // read
      new Billing().load('a').then((lease) => new Report(lease));
      module.exports = Billing;`,
    'app.js': `
      const Billing = require('./billing');
      new Billing().load('a').then((lease) => lease.renews_at); // read`,
  });
});

test("Python's getters read where they name the member", async () => {
  await expectMarkedSites({
    'app.py': `
      import acme, operator
      from operator import attrgetter, itemgetter
      END = itemgetter("id", "renews_at")  # read
      def run(rows):
          leases = acme.Lease.list().data
          END(leases[0])
          sorted(leases, key=attrgetter("renews_at"))  # read
          leases.sort(key=operator.itemgetter("renews_at"))  # read
          map(attrgetter("last_bill.lease"), leases)  # read
          sorted(rows, key=itemgetter("renews_at"))`,
  });
});

const lost = (owner, within, name) =>
  change('response-property-removed', { kind: 'property', owners: [owner], within, name, direction: 'response' });
const specWith = (changes, types, more) =>
  specOf(changes, {
    appliesTo: { packages: [{ ecosystem: 'npm', name: 'acme', from: '1.0.0', to: '2.0.0' }] },
    reach: { modules: { acme: object({ files: ref('Files') }) }, types, operations: {}, events: {} },
    ...more,
  });

test("the fields of a method's unnamed result are known by the method", async () => {
  const types = { Files: object({ link: method(object({ url: 'string' })), sign: method(object({ url: 'string' })) }) };
  const source = `
    import { files } from 'acme';
    const { url } = files.link('a'); // destructured-read
    files.sign('a').url;`;
  await expectMarkedSites({ 'app.ts': source }, specWith([lost('Files', ['link'], 'url')], types));
});

test('a raw webhook body is typed by a union of unnamed events', async () => {
  const event = (type, data) => object({ type: { literal: type }, data });
  const union = [
    event('box.sent', object({ eta: 'string' })),
    event('box.lost', ref('Claim')),
    event('van.left', ref('Van')),
  ];
  const types = { WebhookEvent: { union }, Claim: object({ sum: 'number' }) };
  const changes = [lost('WebhookEvent', ['data'], 'eta'), lost('Claim', [], 'sum')];
  const source = `
    app.post('/hook', ({ body }) => {
      if (body.type === 'box.sent') body.data.eta; // read
      if (body.type === 'box.lost') body.data.sum; // read
      if (body.type === 'van.left') body.data.sum;
    });`;
  const appliesTo = { packages: [{ ecosystem: 'npm', name: 'parcels', from: '1.0.0', to: '2.0.0' }] };
  await expectMarkedSites({ 'app.js': source }, { ...specWith(changes, types, { appliesTo }), provider: 'parcels' });
});

test("a call whose operation another language's SDK dropped is a gap", async () => {
  const types = {
    'Acme.BillsResource': object({ retrieveNext: method('unknown', 'GET /v1/bills/next'), format: method('string') }),
  };
  const removed = (name) =>
    change('symbol-removed', { kind: 'symbol', owners: ['Acme.BillsResource'], name }, { layer: 'sdk' });
  const spec = specWith([removed('retrieveNext'), removed('format')], types);
  const source = `
    import acme
    acme.Bill.next(customer="a")
    acme.Bill.retrieve("a")
    acme.Bill.format()
    acme.Lease.next()`;
  const { gaps } = await expectMarkedSites({ 'app.py': source }, spec);
  expect(gaps).toMatchObject([{ kind: 'untraced', line: 2, specIds: [spec.id] }]);
});

test('a schema that insists on a removed field is a gap', async () => {
  const { gaps } = await expectMarkedSites({
    'client.ts': CLIENT,
    'schemas.ts': `
      import { z } from 'zod';
      export const Strict = z.object({ id: z.string(), renews_at: z.number() });
      export const Lenient = z.object({ renews_at: z.number().optional() });
      export const Page = z.object({ data: z.array(z.object({ renews_at: z.number() })) });
      export const Row = z.object({ renews_at: z.number() });`,
    'app.ts': `
      import { client } from './client';
      import { Lenient, Page, Row, Strict } from './schemas';
      Strict.parse(await client.leases.retrieve('a'));
      Lenient.parse(await client.leases.retrieve('a'));
      Page.safeParse(await client.leases.list());
      Row.parse(row);`,
  });
  expect(gaps.map(({ file, line, specIds }) => `${file}:${line} ${specIds.length}`)).toEqual([
    'schemas.ts:2 1',
    'schemas.ts:4 1',
  ]);
});

test.each([
  ['res.json(page.data)', 'row.renews_at', [1]],
  ['res.json({ page })', 'row.renews_at', [1]],
  ['res.json(page.data)', 'row.renews_at_local', []],
  ['res.json(page.data[0].id)', 'row.renews_at', []],
  ['db.insert({ renews_at: 1 }); res.json(page.data)', 'row.renews_at', []],
  ['db.insert(page.data[0])', 'row.renews_at', [1]],
])('%s, with %s in the browser, is a gap for %j specs', async (sent, read, counts) => {
  const { gaps } = await expectMarkedSites({
    'server.ts': `${CLIENT} app.get('/', async (_, res) => { const page = await client.leases.list(); ${sent}; });`,
    'page.tsx': `export const Row = ({ row }) => <p>{${read}}</p>;`,
  });
  expect(gaps.map(({ specIds }) => specIds.length)).toEqual(counts);
});
