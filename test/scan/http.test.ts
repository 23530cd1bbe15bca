import { expect, test } from 'vitest';
import { change, documentSpec, expectMarkedSites, specOf } from './support.ts';

const hole = (name) => `\${${name}}`;

test('matches fetch and axios calls to operations', async () => {
  const files = {
    'settings.js': "export const BASE = process.env.BASE ?? 'https://api.acme.test/v1';",
    'api.js': `
      import { BASE } from './settings.js';
      export async function call(path, options = {}) {
        const response = await fetch(BASE + path, { ...options, headers: {} });
        return response.json();
      }`,
    'a.js': `
      import axios from 'axios';
      import { call } from './api.js';
      const http = axios.create({ baseURL: 'https://api.acme.test' });
      export async function run(id, body) {
        use((await call(\`/leases/${hole('id')}\`)).renews_at); // read
        use((await call('/checkouts/' + id)).lease);
        use((await (await fetch('https://other.test/v1/leases/1')).json()).renews_at);
        const { data } = await http.get('/v1/leases', { params: { limit: 1 } });
        use(data.data[0].renews_at); // read
        http.get('/v1/leases', { params: { owner: id } }); // parameter
        fetch(\`https://api.acme.test/v1/leases?owner=${hole('id')}\`); // parameter
        http.post(\`/v1/leases/${hole('id')}/pause\`); // call
        http.post('/v1/leases', { name: 'a' }); // parameter
        http.post('/v1/leases', { unit: 'day' });
        http.post('/v1/leases', body);
        fetch('https://api.acme.test/v1/leases', { method: 'POST', body: JSON.stringify({}) }); // parameter
        console.log('https://api.acme.test/v1/leases?owner=1');
      }`,
  };
  const { sites } = await expectMarkedSites(files, documentSpec);
  expect(sites[0].why.origin).toMatchObject({
    kind: 'http',
    file: 'api.js',
    method: 'GET',
    url: 'https://api.acme.test/v1/leases/{}',
    operation: 'GET /v1/leases/{id}',
  });
});

test('matches requests and httpx calls, also where a setting holds the host', async () => {
  const files = {
    'a.py': `
      import httpx, os, requests
      class Api:
          def __init__(self):
              self.base = os.environ["ACME_URL"]
              self.session = requests.Session()
          def send(self, method, path, **options):
              return self.session.request(method, f"{self.base}/v1/{path}", **options).json()
          def lease(self, id): return self.send("GET", "leases/%s" % id)["renews_at"]  # read
          def all(self): return self.send("GET", "leases", params={"owner": 1})  # parameter
      async def run(id):
          async with httpx.AsyncClient(base_url="https://api.acme.test/v1") as client:
              response = await client.get("/billing/bills/{}".format(id))
              use(response.json().get("lease"))  # read
              await client.post("/leases", json={"unit": "day"})
          requests.post(f"https://api.acme.test/v1/leases/{id}/pause")  # call`,
  };
  await expectMarkedSites(files, documentSpec);
});

test("a document's changes are found through an SDK", async () => {
  const files = {
    'a.ts': `
      import Acme from 'acme';
      const client = new Acme();
      use((await client.billing.bills.get('a')).lease); // read
      use((await client.leases.retrieve('a')).data.renewsAt); // read
      use((await client.checkouts.retrieve('a')).lease);
      client.leases.pause('a'); // call
      client.leases.list({ owner: 'a' }); // parameter
      client.leases.create({ unit: 'day' }, { timeout: 1 });
      client.request('POST /v1/leases/{id}/pause'); // call
      export const show = (bill: Acme.Billing.Bill) => bill.lease; // read`,
  };
  await expectMarkedSites(files, documentSpec);
});

test('a spec with only the public fields finds operations and fields', async () => {
  const bare = ({ layer, ...rest }) => rest;
  const spec = specOf(
    [
      change('operation-removed', { kind: 'operation', method: 'DELETE', path: '/v1/leases/{id}' }),
      change('response-property-removed', { kind: 'property', owners: ['Acme.Lease'], name: 'renews_at' }),
    ].map(bare),
  );
  const files = {
    'a.js': `
      import Acme from 'acme';
      new Acme().leases.del('a'); // call
      fetch('https://api.acme.test/v1/leases/1', { method: 'delete' }); // call
      use((await new Acme().leases.list()).data[0].renews_at); // read
      use((await (await fetch('https://api.acme.test/v1/leases/1')).json()).renews_at); // read
      use(row.renews_at);`,
  };
  await expectMarkedSites(files, spec);
});

test('a field that is only respelled is a site in its old spelling', async () => {
  const target = { kind: 'property', owners: ['lease'], name: 'trial_days' };
  const spec = specOf([change('property-removed', target, { replacement: { path: 'trialDays', cardinality: 'one' } })]);
  const files = {
    'a.js': `
      const lease = await require('acme')().leases.retrieve('a');
      use(lease.trial_days); // read
      use(lease.trialDays);`,
  };
  await expectMarkedSites(files, spec);
});

test("a host from another service's setting is not the provider's", async () => {
  const files = {
    'a.js': `
      import axios from 'axios';
      const pause = (base) => fetch(base + '/v1/leases/1/pause', { method: 'POST' }); // call
      axios.post(process.env.ACME_URL + '/v1/leases/1/pause'); // call
      axios.post(process.env.API_URL + '/v1/leases/1/pause'); // call
      axios.post(\`\${process.env.FLEET_URL}/v1/leases/1/pause\`);
      axios.create({ baseURL: process.env.FLEET_URL }).post('/v1/leases/1/pause');`,
    'b.py': `
      import acme, os, requests
      requests.post(os.environ["BILLING_URL"] + "/v1/leases/1/pause")  # call
      requests.post(f"{os.environ['APP_URL']}/v1/leases/1/pause")`,
  };
  await expectMarkedSites(files, documentSpec);
});
