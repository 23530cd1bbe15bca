import { describe, expect, test } from 'vitest';
import { CLIENT, change, documentSpec, expectMarkedSites, object, ref, scan, sdkSpec, specOf } from './support.ts';

/** The gaps that name a change must be exactly the lines that say `DOUBT`. */
async function expectDoubts(files, spec = sdkSpec) {
  const { gaps, sites } = await scan(files, spec);
  const marked = Object.entries(files).flatMap(([file, text]) =>
    text.split('\n').flatMap((line, index) => (line.includes('DOUBT') ? `${file}:${index + 1}` : [])),
  );
  const named = gaps.filter(({ specIds }) => specIds.length > 0);
  expect(named.map(({ file, line }) => `${file}:${line}`).sort()).toEqual(marked.sort());
  for (const { changeId } of named) expect(spec.changes.map(({ id }) => id)).toContain(changeId);
  expect(sites).toEqual([]);
  return named;
}

const LEASE = `${CLIENT} const lease = await client.leases.retrieve('1');`;
const BILL = `${CLIENT} const bill = await client.bills.retrieve('1');`;
const URL = 'https://api.acme.test/v1';

test('a gap has the place of the name, the change, and where the value was lost', async () => {
  const gaps = await expectDoubts({
    'a.ts': `${LEASE} import { cache } from 'kv';\ncache.set('k', JSON.stringify(lease));`,
    'b.ts': "import { cache } from 'kv';\nuse(JSON.parse(cache.get('k')).renews_at); // DOUBT",
  });
  expect(gaps).toMatchObject([
    { kind: 'untraced', column: 32, changeId: sdkSpec.changes.find(({ target }) => target.name === 'renews_at').id },
  ]);
  expect(gaps[0].message).toBe(
    '`renews_at` is used on a value that may be Acme.Lease, which is not followed through `cache.set` (a.ts:2).',
  );
});

describe('a value that leaves sight and may come back', () => {
  test.each(
    Object.entries({
      'a name of one word, from the same cache and key': {
        'a.ts': `${BILL} import { cache } from 'kv'; cache.set(\`bill:\${id}\`, bill); db.save({ lease: 1 });`,
        'b.ts': `import { cache } from 'kv';
        use(cache.get(\`bill:\${id}\`).lease); // DOUBT
        use(cache.get(\`tenant:\${id}\`).lease, db.tenants.first().lease);`,
      },
      'a cache behind functions of the application': {
        'store.ts':
          "import kv from 'kv'; export const put = (k, v) => kv.set(k, v); export const take = (k) => kv.get(k);",
        'a.ts': `${BILL} import { put } from './store'; put('k', bill); db.save({ lease: 1 });`,
        'b.ts': "import { take } from './store'; export const f = async () => (await take('k')).lease; // DOUBT",
      },
      'a JSON column, and not the row around it': {
        'a.ts': `${BILL} db.logs.create({ data: { raw: bill, lease: 1 } });`,
        'b.ts': 'const row = db.logs.findFirst();\nuse(row.raw.lease); // DOUBT\nuse(row.lease);',
      },
      'another client of the same store, under the same key': {
        'a.ts': `${BILL} import Store from 'kv'; new Store().set(\`bill:\${id}\`, bill); db.save({ lease: 1 });`,
        'b.ts': `import Store from 'kv'; const reader = new Store();
        use(reader.get(\`bill:\${id}\`).lease); // DOUBT
        use(reader.get(\`tenant:\${id}\`).lease);`,
      },
      'a hook that is given a function as an option': {
        'a.ts': `${CLIENT} import { useQuery } from 'queries'; db.save({ lease: 1 });
        export const useLatest = () => useQuery({ queryFn: () => client.bills.retrieve('1') });`,
        'b.ts': "import { useLatest } from './a'; use(useLatest().data.lease); // DOUBT",
      },
      'a document that SQL reads': {
        'a.ts': `${LEASE} db.query('insert into log values ($1)', [lease]);`,
        'b.ts': `db.query("select raw->>'renews_at' from log"); // DOUBT`,
        'c.sql': "select json_extract(raw, '$.renews_at') from log -- DOUBT",
        'd.mdx': 'Due {latest.renews_at} DOUBT\nSee `{latest.renews_at}`',
      },
      'a table that is made from the objects': {
        'a.ts': `${BILL} import { table } from 'frames';\ntable([bill]).groupBy('lease'); // DOUBT`,
      },
      'a validator that is not known': {
        'a.ts': `${BILL} import * as d from 'shapes';\nd.object({ lease: d.text }).verify(bill); // DOUBT`,
      },
      'a schema that is registered under a name': {
        'a.ts': `${BILL} import Ajv from 'ajv'; const ajv = new Ajv(); ajv.validate('bill', bill);
        ajv.addSchema({ required: ['id', 'lease'] }, 'bill'); // DOUBT`,
      },
      'a test for the field, and no read': {
        'a.ts': `${BILL} for (const key of ['id', 'lease']) if (!(key in bill)) fail(); // DOUBT`,
        'b.ts': `${LEASE} if (!Object.hasOwn(lease, 'renews_at')) fail(); // DOUBT`,
      },
      'parameters that the object is spread into': {
        'a.py': 'import acme\ndef save(id, renews_at, **rest): pass  # DOUBT\nsave(**acme.Lease.retrieve("1"))',
      },
      'a worker in another language': {
        'a.ts': `${LEASE} bus.publish(lease);`,
        'worker.go': 'use(job.RenewsAt) // DOUBT',
      },
      'a schema that is built at run time': {
        'a.ts': `${BILL} import { z } from 'zod';\nz.object(shapeOf(['id', 'lease'])).parse(bill); // DOUBT`,
      },
      'a schema in front of a webhook that tests no type': {
        'a.ts': `import { z } from 'zod'; import { checked } from 'middleware';
        app.post('/webhooks/acme', checked(z.object({ renews_at: z.number() })), () => {}); // DOUBT`,
      },
      "a class whose fields a framework checks before a webhook's handler": {
        'body.ts':
          "import { IsInt } from 'class-validator';\nexport class Sent { @IsInt() renews_at: number; } // DOUBT",
        'a.ts': `import { Body, Controller, Post } from '@nestjs/common'; import { Sent } from './body';
        @Controller('webhooks/acme') export class Hooks { @Post() take(@Body() sent: Sent) {} }`,
      },
      'a loop over the keys': {
        'a.ts': `${LEASE} for (const key in lease) if (key === 'renews_at') renew(); // DOUBT`,
      },
      'a queue': {
        'a.ts': `${BILL} import { Queue } from 'jobs'; new Queue('bills').add(bill); db.save({ lease: 1 });`,
        'b.ts': `import { Worker } from 'jobs';
        new Worker('bills', (job) => job.data.lease); // DOUBT
        new Worker('mail', (job) => job.data.lease);`,
      },
      "the application's own route": {
        'server.ts': `${CLIENT} import express from 'express'; const app = express();
        app.get('/api/bills/:id', async (req, res) => res.json(await client.bills.retrieve(req.params.id)));
        db.save({ lease: 1 });`,
        'page.ts': `use((await (await fetch(\`/api/bills/\${id}\`)).json()).lease); // DOUBT
        use((await (await fetch('/api/me')).json()).lease);`,
      },
      'what a handler returns, destructured elsewhere': {
        'api.py': 'import acme\n@app.get("/lease")\ndef show():\n    return acme.Lease.retrieve("1")',
        'page.tsx': 'export const Row = ({ renews_at }) => <p>{renews_at}</p>; // DOUBT',
      },
      'a session': {
        'a.ts': `${CLIENT} export async function f(req) { req.session.last = await client.leases.retrieve('1'); }`,
        'b.py': 'def show(request):\n    return request.session["last"]["renews_at"]  # DOUBT',
      },
      'a whole event': {
        'a.ts': `${CLIENT} export const hook = (body) => { bus.publish(client.webhooks.verify(body)); };`,
        'b.ts': 'export const work = (job) => job.data.object.renews_at; // DOUBT',
      },
      'a hook that is given a function': {
        'a.ts': `${CLIENT} import { useQuery } from 'queries'; db.save({ lease: 1 });
        use(useQuery(() => client.bills.retrieve('1')).data.lease); // DOUBT`,
      },
      'an object that is written into a text': {
        'a.ts': `${LEASE} socket.send(\`data: \${JSON.stringify(lease)}\`);`,
        'b.ts': 'source.onmessage = (message) => JSON.parse(message.data).renews_at; // DOUBT',
      },
      'a tagged query': {
        'a.ts': `${LEASE} sql\`insert into log values (\${lease})\`;`,
        'b.ts': 'use((await sql`select body from log`)[0].body.renews_at); // DOUBT',
      },
      'a field of a model': {
        'models.py':
          'import acme\nclass Account(Model):\n    def sync(self):\n        self.raw = acme.Lease.retrieve("1")',
        'views.py': 'def show(request):\n    return request.user.account.raw["renews_at"]  # DOUBT',
      },
      'a webhook that tests no type': {
        'a.ts': `app.post('/webhooks/acme', (req) => req.body.data.object.renews_at); // DOUBT
          use(db.plans.first().renews_at);`,
        'b.ts': "app.post('/webhooks/other', (req) => req.body.data.object.renews_at);",
      },
      'a method that is not known': { 'a.ts': `${LEASE} use(lease.toPlain().renews_at); // DOUBT` },
      'a name that is given to a package': {
        'a.ts': `${BILL} import { pluck } from 'tools'; pluck(bill, ['id', 'lease']); // DOUBT\ncache.set('lease', bill.id);`,
      },
      'parameters that a package merges': {
        'a.ts': `${CLIENT} import merge from 'merge'; client.leases.create(merge(base, { coupon: 'x' })); // DOUBT`,
      },
      'a client that is injected': {
        'a.ts': `${CLIENT} container.register('billing', client);`,
        'b.ts': `export const f = (billing) => billing.bills.preview(); // DOUBT
        export const g = (billing) => billing.leases.retrieve('1').renews_at; // DOUBT
        export const h = (editor) => editor.preview();`,
      },
      'a package that mirrors the provider': {
        'a.py': 'from djacme.models import Lease\nuse(Lease.objects.first().renews_at)  # DOUBT',
      },
      'types that are not worked out': {
        'a.ts': `import Acme from 'acme'; function take(bill: Acme.Bill) {} db.save({ lease: 1 });
        export const f = (x: Parameters<typeof take>[0]) => x.lease; // DOUBT
        export const g = (x: Jsonified<Acme.Bill>) => x.lease; // DOUBT
        export const h = (x: { [K in keyof Acme.Bill]: string }) => x.lease; // DOUBT
        export const i = (x: Jsonified<Row>) => x.lease;`,
      },
      'a predicate on this': {
        'a.ts': `import Acme from 'acme'; interface Thing {} class Box { isLease(): this is Acme.Lease { return true; } }
        export const f = (x) => x.isLease() && x.renews_at; // DOUBT`,
      },
      'the props of a child component': {
        'Page.vue': `<script setup>${LEASE}</script><template><Row :item="lease" /></template>`,
        'Row.vue': "<script setup>defineProps(['item'])</script><template>{{ item.renews_at }} DOUBT</template>",
      },
      "a component's options": {
        'Page.vue': `<script>${CLIENT} export default { async created() { this.current = await client.leases.retrieve('1'); } }</script>
        <template>{{ current.renews_at }} DOUBT</template>`,
      },
      templates: {
        'views.py':
          'import acme\ndef show(request):\n    db.save(lease=1)\n    return render(request, "a.html", {"bills": [acme.Bill.retrieve("1")], "one": acme.Lease.retrieve("1")})',
        'templates/a.html':
          '{% for b in bills %}\n{{ b.lease }} DOUBT\n{% endfor %}{{ tenant.lease }} {# one.renews_at #} Your lease.',
        'views/b.ejs': '<%= one.renews_at %> DOUBT\n<p>renews_at</p>',
        'views/c.hbs': '{{#with one}}\n{{renews_at}} DOUBT\n{{/with}}',
      },
    }),
  )('%s', (_, files) => expectDoubts(files));

  test('a value that is no longer sent, compared after a round trip', () => {
    const target = { kind: 'value', owners: ['Acme.Bill'], member: 'kind', name: 'draft', direction: 'response' };
    const spec = specOf([change('response-value-removed', target)], {
      appliesTo: sdkSpec.appliesTo,
      reach: sdkSpec.reach,
    });
    const source = `${BILL} cache.set('k', bill);\nuse(cache.get('k').kind === 'draft'); // DOUBT\nuse(post.kind === 'draft');`;
    return expectDoubts({ 'a.ts': source }, spec);
  });
});

describe('an HTTP client that is not known', () => {
  test.each([
    `use((await load('${URL}/leases/1').asJson()).renews_at); // DOUBT`,
    `use((await load({ root: '${URL}' }).path('/billing/bills/1')).lease); // DOUBT`,
    `use((await load.get('${URL}/leases/1')).payload.renews_at); // DOUBT`,
    `load.get('${URL}/billing/bills/1', (error, _, body) => body.lease); // DOUBT`,
    `load(\`${URL}/leases/\${id}/pause\`).send(); // DOUBT`,
    `load('${URL}/leases').filter2({ owner: 'me', unit: 1 }); // DOUBT`,
    `use((await load('${URL}/leases/1').asJson()).id, row.lease);`,
    `use((await load({ root: '${URL}' }).path('/tenants/1')).renews_at);`,
    `use((await load('https://other.test/v1/leases/1').asJson()).renews_at, '${URL}');`,
  ])('%s', (code) => expectDoubts({ 'a.ts': `import load from 'loader'; ${code}` }, documentSpec));
});

describe('a provider that is reached out of sight', () => {
  const page = `use((await (await fetch(base + '/leases/1')).json()).renews_at); // DOUBT
    use((await (await fetch(base + '/tenants/1')).json()).renews_at);`;
  test.each(
    Object.entries({
      'by a connection': {
        'a.js': `const x = new XMLHttpRequest(); x.open('GET', '${URL}/billing/bills/1');
        x.onload = () => JSON.parse(x.responseText).lease; // DOUBT`,
      },
      'by its host alone': {
        'a.py': `import http.client, json
c = http.client.HTTPSConnection("api.acme.test")
c.request("GET", "/v1/leases/1")
json.loads(c.getresponse().read())["renews_at"]  # DOUBT`,
      },
      'by a URL in a settings file': { '.env.example': `RENTALS=${URL}`, 'a.ts': page, 'b.go': 'l.RenewsAt // DOUBT' },
      'by such a URL, at a removed operation': {
        '.env.example': `RENTALS=${URL}`,
        'a.ts': `post(\`\${process.env.RENTALS}/pause\`); // DOUBT`,
        'b.ts': `post(\`\${process.env.PLAYER}/pause\`);`,
      },
      'by a server in another language': {
        'main.go': 'import "example.test/acme-go"',
        'a.ts': page,
        'show.html': '{{ .RenewsAt }} DOUBT\nrenews_at',
      },
      "by a page's script": { 'a.html': `<script>fetch('${URL}' + path).then((r) => r.renews_at)</script> DOUBT` },
      'by a command of a workflow': { 'ci.yml': `run: curl ${URL}/$1 | jq .renews_at # DOUBT\n# .renews_at` },
    }),
  )('%s', (_, files) => expectDoubts(files, documentSpec));
});

test.each([
  ['b.ts', 'use(form.lease);'],
  ['b.go', 'use(form.Lease)'],
])('a common name in %s that nothing ties to a stored object is listed as not checked', async (file, text) => {
  const { gaps, unchecked } = await scan({ 'a.ts': `${BILL} cache.set('k', bill);`, [file]: text });
  expect(gaps).toEqual([]);
  expect(unchecked).toMatchObject([{ blocking: false, reason: expect.stringContaining(`${file}:1`) }]);
});

test('a removed field is doubted wherever it is a key, if a request has fields that are out of sight', async () => {
  const target = { kind: 'property', owners: ['Acme.LeaseParams'], name: 'trial_days', direction: 'request' };
  const spec = specOf([change('request-property-removed', target)], {
    appliesTo: sdkSpec.appliesTo,
    reach: sdkSpec.reach,
  });
  const relay = `${CLIENT} app.post('/rent', (req) => client.leases.create(req.body));`;
  await expectDoubts({ 'a.ts': relay, 'form.ts': "post('/rent', { trial_days: 3 }); // DOUBT" }, spec);
  await expectDoubts({ 'a.ts': `${CLIENT} client.leases.create({});`, 'form.ts': 'save({ trial_days: 3 });' }, spec);
});

test('a URL that no operation describes is taken to give what it is named after', () => {
  const spec = specOf(sdkSpec.changes, { appliesTo: sdkSpec.appliesTo, reach: { ...sdkSpec.reach, operations: {} } });
  const source = `import load from 'loader';
    use((await load('${URL}/leases/1').get().json()).renews_at); // DOUBT
    use((await (await fetch('${URL}/leases/1')).json()).renews_at); // DOUBT
    use((await load('${URL}/tenants/1').get().json()).renews_at);`;
  return expectDoubts({ 'a.ts': source }, spec);
});

test('a union of events is known whatever its name, and also where an alternative has several types', () => {
  const type = { union: [{ literal: 'lease.made' }, { literal: 'lease.ended' }] };
  const types = {
    ...sdkSpec.reach.types,
    Notice: { union: [object({ type, data: object({ object: ref('Acme.Lease') }) })] },
  };
  const spec = specOf(sdkSpec.changes, {
    appliesTo: sdkSpec.appliesTo,
    reach: { ...sdkSpec.reach, types, events: {} },
  });
  const source = "export const f = (body) => body.type === 'lease.ended' && body.data.object.renews_at; // read";
  return expectMarkedSites({ 'a.ts': source }, spec);
});

describe('no doubt', () => {
  test.each(
    Object.entries({
      'where no changed object leaves sight': {
        'a.ts': `${LEASE} db.save({ id: lease.id }); console.log(lease); logger.info({ lease });`,
        'b.ts': 'use(db.leases.first().renews_at);',
        'c.html': '{{ lease.renews_at }}',
      },
      "of a common word in the application's rows": {
        'a.ts': `${BILL} cache.set('k', bill);`,
        'b.ts': 'use(db.tenants.first().lease, form.lease);',
      },
      "of the application's own objects, or another type of the provider's": {
        'a.ts': `${LEASE} cache.set('k', [lease, await client.bills.retrieve('1')]);
        const own = { renews_at }; use(own.renews_at, process.env.renews_at);
        export const f = (bill: Acme.Checkout) => bill.lease;`,
      },
      'of a payload that a class keeps, under a guard': {
        'a.py': `import acme
class Handler:
    def __init__(self, event): self.event = event
    def handle(self):
        if self.event.type == "checkout.completed": return self.event.data.object.lease
def hook(body): return Handler(acme.Webhook.verify(body)).handle()`,
      },
      "of a model's own field, on a row that is named like the key": {
        'a.ts': `${LEASE} cache.set('k', { lease });`,
        'models.py': 'class Row(Model):\n    renews_at = DateField()',
        'b.html': '{{ lease.renews_at }}',
      },
      'of a column of the same name': {
        'a.ts': `${LEASE} cache.set('k', lease);`,
        'b.ts': 'use(db.plans.first().renews_at);',
        'schema.sql': 'create table plans (\n  renews_at date\n);',
      },
      'of a row, where the object only goes into a response': {
        'a.ts': `${LEASE} res.json(lease);`,
        'b.ts': 'use(prisma.plans.findFirst().renews_at);',
      },
      "of another host's answer": {
        'a.ts': `${LEASE} cache.set('k', lease);`,
        'b.ts': "use((await (await fetch('https://other.test/plans')).json()).renews_at);",
      },
    }),
  )('%s', (_, files) => expectDoubts(files));
});

describe('values that are followed', () => {
  test('past a continue, and along a chain of turns', () =>
    expectMarkedSites({
      'a.ts': `${CLIENT}
        export function f(ids) {
          let last;
          for (const id of ids) { last = client.leases.retrieve(id); switch (id) { case 1: continue; } last = null; }
          use(last.renews_at); // read
          let a, b, c, d;
          while (more()) {
            use(a.renews_at); // read
            a = b; b = c; c = d; d = client.leases.retrieve('1');
          }
        }`,
      'a.py': `
        import acme
        def f(ids):
            for id in ids:
                last = acme.Lease.retrieve(id)
                if id: continue
                last = None
            use(last.renews_at)  # read`,
    }));

  test('from one call of a callback to the next, and into a closure that was made earlier', () =>
    expectMarkedSites({
      'a.ts': `${CLIENT}
        export function f(ids) {
          let previous;
          ids.forEach((id) => {
            use(previous?.renews_at); // read
            previous = client.leases.retrieve(id);
          });
        }
        export function g() {
          let current;
          setInterval(() => current.renews_at); // read
          current = client.leases.retrieve('1');
        }`,
    }));

  test('into a setter, and out of an exported object', () =>
    expectMarkedSites({
      'hook.ts': `${CLIENT}
        export const state = {};
        class View {
          set lease(value) {
            use(value.renews_at); // read
          }
        }
        export function receive(body) {
          const event = client.webhooks.verify(body);
          if (event.type === 'lease.updated') new View().lease = event.data.object;
        }
        export async function load() { state.first = (await client.leases.list()).data[0]; }`,
      'page.ts': "import { state } from './hook'; export const show = () => state.first.renews_at; // read",
    }));

  test('into the named holes of a Python text', () =>
    expectMarkedSites({
      'a.py': `
        import acme
        lease = acme.Lease.retrieve("1")
        "Due {renews_at}".format(**lease)  # read
        "Due {renews_at:>8}".format_map(lease)  # read
        "Due {0.renews_at}".format(lease)  # read
        "Due %(renews_at)s" % lease  # read
        "Due {renews_at}".format(renews_at=1, **lease)`,
    }));

  test('through a getter that is an argument, and an inherited prototype', () =>
    expectMarkedSites({
      'a.py': `
        import acme
        from operator import attrgetter
        def apply(getter, value): return getter(value)
        apply(attrgetter("renews_at"), acme.Lease.retrieve("1"))  # read`,
      'a.js': `${CLIENT}
        function Base() {}
        Base.prototype.show = function () {
          return this.current.renews_at; // read
        };
        function Page() { this.current = client.leases.retrieve('1'); }
        Page.prototype = Object.create(Base.prototype);
        new Page().show();`,
    }));

  test.each(
    Object.entries({
      'a.vue': `<script setup lang="ts">${LEASE} const page = ref(); page.value = await client.leases.list();</script>
      <template>
        <p v-if="lease.renews_at > 0" title="lease.renews_at">SITE</p>
        <li :key="row.renews_at" v-for="(row, index) in page.data">SITE</li>
        <li v-for="lease in [{ renews_at: 1 }]"><br>{{ lease.renews_at }}</li>
        <!-- {{ lease.renews_at }} -->
        <b @click="open(); close()" :class="{ a: 1 }">{{ format(lease.renews_at) }} SITE</b>
      </template><style>p { color: red }</style>`,
      'a.svelte': `<script>${LEASE}</script>
      {#each [{ renews_at: 1 }] as lease (lease.id)}{lease.renews_at}{/each}
      {#if a > b}it's{:else if lease.renews_at}SITE{/if}
      {#await client.leases.list() then page}{#each page.data as { renews_at }, index}SITE{/each}{/await}
      <Row on:click={() => a > b} title="At {lease.renews_at}" {...rest} /> SITE`,
      'a.astro': `---\n${LEASE}\n---
      <p>lease.renews_at {/* nothing */}</p>
      <ul>{[lease].map((item) => <li>{item.renews_at} SITE</li>)}</ul>`,
    }),
  )('in the markup of %s', async (file, text) => {
    const { sites, gaps } = await scan({ [file]: text });
    const marked = text.split('\n').flatMap((line, index) => (line.includes('SITE') ? index + 1 : []));
    expect(sites.map(({ line }) => line)).toEqual(marked);
    expect(sites.map(({ name }) => text.slice(name.start, name.end))).toEqual(marked.map(() => 'renews_at'));
    expect(gaps).toEqual([]);
  });
});

test('markup that is not understood is a gap', async () => {
  const { gaps } = await scan({ 'a.svelte': `<script>${LEASE}</script>\n{lease.renews_at @ date}` });
  expect(gaps).toMatchObject([{ kind: 'unparsable', line: 2, specIds: [sdkSpec.id] }]);
});

test('a file that is too deep for the parser is a gap', async () => {
  const chain = Array.from({ length: 20_000 }, (_, index) => `if (a === ${index}) return ${index};`).join('\nelse ');
  const { gaps } = await scan({ 'deep.ts': `${CLIENT} export function f(a) { ${chain} }` });
  expect(gaps).toMatchObject([{ kind: 'bound', file: 'deep.ts', specIds: [sdkSpec.id] }]);
});
