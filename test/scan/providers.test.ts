import fc from 'fast-check';
import { expect, test } from 'vitest';
import { reachOf } from '../../diff/graph/reach.ts';
import { typeGraphSchema } from '../../schema/type-graph.ts';
import { isPlainTypeGraph } from '../../schema/type-graph-check.ts';
import { change, expectMarkedSites, method, object, ref, sdkSpec, specOf } from './support.ts';

const unlisted = (spec) => ({ ...spec, provider: 'parcels' });
const sent = (name, place) => ({
  kind: 'parameter',
  name,
  in: place,
  method: 'GET',
  path: '/boxes',
  direction: 'request',
});
const changes = [
  change('response-property-removed', { kind: 'property', owners: ['Box'], name: 'eta', direction: 'response' }),
  change('operation-removed', { kind: 'operation', method: 'POST', path: '/boxes/{id}/hold' }),
  change('request-parameter-removed', sent('owner', 'query')),
  change('request-required-parameter-added', { ...sent('X-Tenant', 'header'), path: '/returns' }),
];
const graph = {
  modules: {},
  types: { Box: object({ eta: 'string' }) },
  operations: {
    'GET /boxes': { request: object({ owner: 'string' }) },
    'GET /boxes/{id}': { id: 'lookUpParcel', response: ref('Box') },
    'GET /boxes/summary': { response: object({ eta: 'string' }) },
    'POST /boxes/{id}/hold': {},
    'GET /returns': {},
  },
  events: { delivered: object({ data: ref('Box') }), returned: object({ data: object({ eta: 'string' }) }) },
};
const document = unlisted(
  specOf(changes, { appliesTo: { servers: ['https://api.parcels.test'] }, reach: reachOf(graph, changes) }),
);

test('a request made through a wrapper is a site where its path is written', async () => {
  await expectMarkedSites(
    {
      'http.js': `export const send = async (path, method) => (await fetch('https://api.parcels.test' + path, { method })).json();`,
      'app.js': `
        import { send } from './http.js';
        export async function run(id) {
          await send(\`/boxes/\${id}/hold\`, 'POST'); // call
          await send(\`/boxes/\${id}/hold\`, 'POST'); // call
          (await send(\`/boxes/\${id}\`, 'GET')).eta; // read
          (await send('/boxes/summary', 'GET')).eta;
        }`,
    },
    document,
  );
});

test('query strings, headers, and clients that hold the base URL', async () => {
  await expectMarkedSites(
    {
      'app.js': `
        import axios from 'axios';
        import got from 'got';
        import ky from 'ky';
        const BASE = 'https://api.parcels.test';
        axios.defaults.baseURL = BASE;
        export async function run(id, settings) {
          (await axios.get(\`/boxes/\${id}\`)).data.eta; // read
          (await ky.create({ prefixUrl: BASE }).get(\`boxes/\${id}\`).json()).eta; // read
          (await got.extend({ prefixUrl: BASE })(\`boxes/\${id}\`).json()).eta; // read
          const query = new URLSearchParams();
          query.set('owner', id); // parameter
          await fetch(\`\${BASE}/boxes?\${query}\`);
          await fetch(\`\${BASE}/returns\`); // parameter
          await fetch(\`\${BASE}/returns\`, { headers: { 'x-tenant': id } });
          await fetch(\`\${BASE}/returns\`, settings);
        }`,
      'app.py': `
        import aiohttp
        async def run(id):
            async with aiohttp.ClientSession("https://api.parcels.test") as session:
                response = await session.get(f"/boxes/{id}")
                return (await response.json())["eta"]  # read`,
    },
    document,
  );
});

test('the generated SDK and the webhooks of a provider outside the catalog', async () => {
  await expectMarkedSites(
    {
      'sdk.ts': `
        import { BoxesApi } from '@parcels/sdk';
        export const run = async (id) => (await new BoxesApi().lookUpParcel(id)).eta; // read`,
      'hook.js': `
        export function handle({ body: { event, data } }) {
          if (event === 'delivered') data.eta; // read
          if (event === 'returned') data.eta;
        }`,
      'header.js': `
        export function handle(request) {
          if (request.headers['x-parcels-event'] === 'delivered') request.body.data.eta; // read
        }`,
    },
    document,
  );
});

test('a spec with only the fields of the public contract', async () => {
  const written = (rule, action, target) => change(rule, target, { action, layer: undefined });
  const spec = specOf([
    written('gone', 'removed', { kind: 'property', owners: ['Box'], name: 'eta' }),
    written('gone', 'removed', { kind: 'operation', method: 'POST', path: '/boxes/{id}/hold' }),
    written('now-mandatory', 'changed', { kind: 'parameter', name: 'carrier', method: 'POST', path: '/boxes' }),
  ]);
  await expectMarkedSites(
    {
      'app.js': `
        import Parcels from 'parcels-node';
        const client = new Parcels();
        export async function run(id, event) {
          (await client.getBox(id)).eta; // read
          (await client.returns.get(id)).eta;
          await client.boxes.create({ to: id }); // parameter
          await fetch(\`https://api.parcels.test/boxes/\${id}/hold\`, { method: 'POST' }); // call
          await fetch(\`https://api.other.test/boxes/\${id}/hold\`, { method: 'POST' });
          if (event.type === 'box.moved') event.data.eta; // read
        }`,
    },
    unlisted(spec),
  );
});

test('what release notes retire: plain words, ids in a path, and a path with no method', async () => {
  const retired = (target) => change('notes-shutdown', target, { action: 'deprecated' });
  const spec = specOf([
    retired({ kind: 'value', name: 'ada' }),
    retired({ kind: 'value', name: 'big-1' }),
    retired({ kind: 'operation', path: '/v1/edits' }),
  ]);
  await expectMarkedSites(
    {
      'app.py': `
        import acme, requests
        acme.Answer.create(model="ada")  # value
        acme.Answer.create(model="new", user="ada", prompt="big-1")
        acme.Edit.create(model="new")  # call
        requests.post("https://api.acme.test/v1/engines/big-1/answers")  # value
        print("ada")`,
    },
    spec,
  );
});

test('the quick check of a type graph passes nothing that the schema refuses', () => {
  const text = JSON.stringify(sdkSpec.reach);
  expect(isPlainTypeGraph(JSON.parse(text))).toBe(true);
  fc.assert(
    fc.property(fc.nat(400), fc.jsonValue({ maxDepth: 1 }), (place, value) => {
      let count = 0;
      const damaged = JSON.parse(text, (_, original) => (count++ === place ? value : original));
      return !isPlainTypeGraph(damaged) || typeGraphSchema.safeParse(damaged).success;
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('an event that no guard narrows is judged by the object that all events carry', async () => {
  await expectMarkedSites(
    {
      'hook.js': `
        export function handle({ body }) {
          if (body.event === 'returned') return;
          body.data.eta; // read
        }`,
    },
    document,
  );
});

test("an SDK's tagged unions, callbacks, and parameters whose types have no name", async () => {
  const tagged = (kind, more = {}) => object({ kind: { literal: kind }, ...more });
  const listener = (name, type) => ({
    parameters: [
      { name: 'name', type: { literal: name } },
      { name: 'listener', type: method('null', undefined, { item: type }) },
    ],
    returns: 'null',
  });
  const field = (rule, name, more) =>
    change(rule, { kind: 'parameter', owners: ['Client'], name, direction: 'request', ...more });
  const Client = object(
    {
      find: method({ union: [ref('Box'), tagged('refund')] }),
      on: object({}, { calls: [listener('box', ref('Box')), listener('refund', tagged('refund'))] }),
      boxes: object({ send: method('null', undefined, { options: object({}) }) }),
    },
    { constructs: [{ parameters: [{ name: 'options', type: object({}) }], returns: ref('Client') }] },
  );
  const spec = specOf(
    [
      changes[0],
      field('request-property-removed', 'region'),
      field('request-required-property-added', 'carrier', { within: ['boxes'], member: 'send' }),
    ],
    {
      appliesTo: { packages: [{ ecosystem: 'npm', name: 'parcels', to: '2.0.0' }] },
      reach: {
        modules: { parcels: object({ Client: ref('Client') }) },
        types: { Client, Box: tagged('box', { eta: 'string' }) },
        operations: {},
        events: {},
      },
    },
  );
  await expectMarkedSites(
    {
      'app.ts': `
        import { Client } from 'parcels';
        const client = new Client({ region: 'eu' }); // parameter
        client.on('box', (box) => box.eta); // read
        client.on('refund', (refund) => refund.eta);
        client.boxes.send({ to: 'a' }); // parameter
        client.boxes.send({ to: 'a', carrier: 'b' });
        const found = await client.find();
        if (found.kind === 'refund') found.eta;
        else found.eta; // read`,
    },
    unlisted(spec),
  );
});
