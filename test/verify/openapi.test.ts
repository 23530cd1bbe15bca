import path from 'node:path';
import { expect, test } from 'vitest';
import { headwater } from '../support/cli.ts';
import { temporaryFolder } from '../support/folders.ts';

const answering = (schema) => ({ 200: { description: '', content: { 'application/json': { schema } } } });
const id = { name: 'id', in: 'path', required: true, schema: { type: 'string' } };

function document(isNew) {
  const eta = isNew ? 'arrives_at' : 'eta';
  const parcel = { $ref: '#/components/schemas/Parcel' };
  const region = { name: 'region', in: 'query', required: isNew, schema: { type: 'string' } };
  return JSON.stringify({
    openapi: '3.0.3',
    info: { title: 'Parcels', version: isNew ? '2' : '1' },
    servers: [{ url: 'https://api.parcels.test/v1' }],
    paths: {
      '/parcels': { get: { parameters: [region], responses: answering({ type: 'array', items: parcel }) } },
      '/parcels/{id}': { get: { parameters: [id], responses: answering(parcel) } },
      ...(isNew
        ? {}
        : { '/parcels/{id}/ping': { post: { parameters: [id], responses: answering({ type: 'object' }) } } }),
    },
    components: {
      schemas: {
        Parcel: {
          type: 'object',
          required: ['id', 'note', eta],
          properties: {
            id: { type: 'string' },
            note: { type: 'string', nullable: isNew },
            [eta]: { type: 'string', format: 'date-time' },
          },
        },
      },
    },
  });
}

async function verify(body) {
  const documents = temporaryFolder({ 'old.json': document(false), 'new.json': document(true) });
  const { stdout } = await headwater(['diff', 'old.json', 'new.json', '--json'], { cwd: documents });
  const dir = temporaryFolder({
    'package.json': '{}',
    'track.js': `import axios from 'axios';
import { queue } from 'some-queue';
const API = 'https://api.parcels.test/v1';
export async function track(id) { ${body} }`,
  });
  const spec = path.join(temporaryFolder({ 'spec.json': stdout }), 'spec.json');
  return (await headwater(['verify', dir, '--spec', spec, '--allow-draft', '--json'])).json;
}

const FETCHED = "const parcel = await (await fetch(API + '/parcels/' + id)).json();";

test.each([
  ['a renamed field', `${FETCHED} await queue.add({ text: 'Arrives ' + parcel.eta });`, 'value-lost'],
  [
    'a field that may now be null',
    `${FETCHED} const { eta } = parcel; await queue.add({ text: parcel.note });`,
    'value-lost',
  ],
  [
    'a removed operation whose status is ignored',
    "await fetch(API + '/parcels/' + id + '/ping', { method: 'POST' });",
    'error-status',
  ],
  ['a parameter that is now required', "return (await axios.get(API + '/parcels')).data.length;", 'error-status'],
])('raw HTTP fails on %s', async (_, body, kind) => {
  const report = await verify(body);
  expect([report.verdict, report.runs[0].differences[0].kind]).toEqual(['FAIL', kind]);
});

test('raw HTTP that reads either name passes', async () => {
  expect((await verify(`${FETCHED} await queue.add(parcel.eta ?? parcel.arrives_at);`)).verdict).toBe('PASS');
});
