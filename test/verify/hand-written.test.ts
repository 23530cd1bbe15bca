// Specs with only the public contract's fields, for a provider that the catalog does not know.
import path from 'node:path';
import { expect, test } from 'vitest';
import { headwater } from '../support/cli.ts';
import { temporaryFolder } from '../support/folders.ts';

const eta = { kind: 'property', owners: ['Parcel'], name: 'eta' };
const ANSWER = { ...eta, method: 'GET', path: '/v1/parcels/{id}' };
const DELIVERY = { ...eta, method: 'WEBHOOK', path: 'parcel.updated' };

async function verify(target, code, more = {}) {
  const change = { id: 'a', rule: 'removed', severity: 'breaking', action: 'removed', summary: 'Gone.', evidence: [] };
  const spec = {
    ...{ schemaVersion: 1, id: 'parcels', revision: 1, digest: `sha256:${'0'.repeat(64)}`, provider: 'parcels' },
    ...{ status: 'draft', from: '1', to: '2', changes: [{ ...change, target }], ...more },
    provenance: { origin: 'human', artifacts: [], verifiedBy: null, verifiedAt: null },
  };
  const file = path.join(temporaryFolder({ 'spec.json': JSON.stringify(spec) }), 'spec.json');
  const dir = temporaryFolder({ 'package.json': '{}', 'track.js': `import { db } from 'some-orm';\n${code}` });
  return (await headwater(['verify', dir, '--spec', file, '--allow-draft', '--json'])).json;
}

const tracking = (body, before = '') => `${before}
export async function track(id) {
  const parcel = await (await fetch('https://api.parcels.test/v1/parcels/' + id)).json();
  ${body}
}`;

test.each([
  ['a value that is written', 'FAIL', 'await db.orders.update({ to: parcel.address.city, eta: parcel.eta });'],
  ['a value that is kept in a map', 'FAIL', 'known.set(id, parcel.eta);', 'const known = new Map();'],
  [
    'a value that is kept in a private field',
    'FAIL',
    'store.add(parcel.eta);',
    'const store = new (class { #all = []; add(value) { this.#all.push(value); } })();',
  ],
  ['a value that decides a condition', 'FAIL', 'if (new Date(parcel.eta) > Date.now()) await db.orders.wait(id);'],
  ['a value that replaces its own member', 'FAIL', 'await db.orders.update({ ...parcel, eta: String(parcel.eta) });'],
  [
    'a value that is emitted',
    'FAIL',
    "bus.emit('due', parcel.eta);",
    "import { EventEmitter } from 'node:events'; const bus = new EventEmitter();",
  ],
  ['a value that goes out of sight', 'INDETERMINATE', 'globalThis.last = parcel.eta;'],
  ['an unused value of a payload that is kept', 'PASS', 'const { eta } = parcel; last = parcel;', 'let last;'],
  [
    'a value whose write is never reached',
    'INDETERMINATE',
    'const { eta } = parcel; if (/^x{9}$/.test(parcel.note)) await db.orders.update({ eta });',
  ],
])('%s gives %s', async (_, verdict, body, before = '') => {
  expect((await verify(ANSWER, tracking(body, before))).verdict).toBe(verdict);
});

const object = (types) => ({
  members: Object.fromEntries(Object.entries(types).map(([name, type]) => [name, { type }])),
});
const reach = {
  ...{ modules: {}, operations: {}, types: { Parcel: object({ id: 'string', eta: 'string' }) } },
  events: { 'parcel.updated': object({ type: 'string', data: { ref: 'Parcel' } }) },
};

const receiving = (body) => `import express from 'express';
import { createHmac } from 'node:crypto';
const app = express();
function check(req, res, next) {
  const wanted = 'sha256=' + createHmac('sha256', process.env.PARCELS_SECRET).update(req.body).digest('hex');
  if (req.headers['x-parcels-signature'] !== wanted) return res.sendStatus(401);
  req.isChecked = 7;
  next();
}
app.post('/webhooks/parcels', check, async (req, res) => {
  if (req.isChecked + 0.5 !== 7.5) return res.sendStatus(401);
  const event = JSON.parse(req.body);
  if (event.type === 'parcel.updated') await db.orders.update(${body});
  res.sendStatus(200);
});`;

test("a delivery is signed as the application's middleware checks it", async () => {
  const report = await verify(DELIVERY, receiving('{ eta: event.data.eta }'), { reach });
  expect(report.verdict).toBe('FAIL');
  expect(report.runs[0].assumptions.join()).toMatch(/signed in the way.*middleware/);
});

test("a repository that only receives the provider's webhooks is not skipped", async () => {
  const code = receiving('{ eta: event.data.eta }').replace('PARCELS_SECRET', 'HOOK_SECRET');
  const report = await verify(DELIVERY, code, { reach, appliesTo: { servers: ['https://api.parcels.test'] } });
  expect(report.verdict).toBe('FAIL');
});

test('the work for a withdrawn event is dropped', async () => {
  const target = { kind: 'webhook', name: 'parcel.updated', method: 'WEBHOOK', path: 'parcel.updated' };
  const report = await verify(target, receiving('{ id: event.data.id }'), { reach });
  expect([report.verdict, report.runs[0].differences[0].kind]).toEqual(['FAIL', 'call-dropped']);
});
