import { createHmac } from 'node:crypto';
import { Webhook } from 'standardwebhooks';
import { expect, onTestFinished, test, vi } from 'vitest';
import { NOW } from '../../languages/world.ts';
import { evolve } from '../../verify/payloads/evolve.ts';
import { Generator } from '../../verify/payloads/generate.ts';
import { secretFor, signedRequest } from '../../verify/payloads/webhook.ts';

const object = (members) => ({
  members: Object.fromEntries(Object.entries(members).map(([name, type]) => [name, { type }])),
});
const GRAPH = {
  modules: {},
  operations: {},
  events: {},
  types: {
    Customer: object({ id: 'string', last_order: { union: [{ ref: 'Order' }, 'null'] } }),
    Line: object({ id: 'string' }),
    Order: object({
      status: { union: [{ literal: 'failed' }, { literal: 'paid' }] },
      customer: { union: ['string', { ref: 'Customer' }] },
      error: { union: ['string', 'null'] },
      lines: { array: { ref: 'Line' } },
      ends_at: 'number',
    }),
  },
};
const SHAPE = {
  seed: 0,
  items: 1,
  lists: ['lines'],
  values: {},
  keys: {},
  essential: new Set(),
  sparse: false,
  examples: {},
};
const order = (shape = {}) => new Generator(GRAPH, { ...SHAPE, ...shape }).value({ ref: 'Order' });

test('a generated object is one that a handler would act on', () => {
  expect(order()).toMatchObject({ status: 'paid', error: null });
  expect(order().ends_at * 1000).toBeGreaterThan(NOW);
  expect(order({ values: { customer: {} } }).customer.id).toBe(order().customer);
});

test('a member whose type is a class is data', () => {
  const Line = { ...GRAPH.types.Line, constructs: [{ parameters: [], returns: { ref: 'Line' } }] };
  const holder = object({ line: { ref: 'Line' }, Line: { ref: 'Line' } });
  expect(new Generator({ ...GRAPH, types: { Line } }, SHAPE).value(holder)).toEqual({
    line: { id: expect.any(String) },
  });
});

test('a number that becomes text keeps its digits', () => {
  const [old, next] = ['number', 'string'].map((cost) => ({ ...GRAPH, types: { Order: object({ cost }) } }));
  const change = {
    id: 'a',
    rule: 'response-type-changed',
    action: 'changed',
    target: { kind: 'property', owners: ['Order'], name: 'cost' },
  };
  const evolution = { old, next, changes: [change], shape: SHAPE, applied: new Map() };
  expect(evolve({ cost: 1250 }, { old: { ref: 'Order' } }, evolution)).toEqual({ cost: '1250' });
});

test('an example counts wherever in a payload its type stands', () => {
  const generator = new Generator(GRAPH, { ...SHAPE, examples: { Line: { id: 'line_1' } } });
  expect(generator.value({ ref: 'Order' }).lines).toEqual([{ id: 'line_1' }]);
  expect(generator.hasUsedExample).toBe(true);
});

test('a chosen value is used only where the type allows it', () => {
  expect(order({ values: { status: 'failed', lines: null, ends_at: 'soon' } })).toEqual({
    ...order(),
    status: 'failed',
  });
});

test("the provider's example wins over a made-up value", () => {
  expect(order({ examples: { Order: { ends_at: 42 } } }).ends_at).toBe(42);
});

test('a pair differs only by the change', () => {
  const change = {
    id: 'moved',
    action: 'moved',
    target: { kind: 'property', owners: ['Order'], name: 'ends_at' },
    replacement: { path: 'lines[].ends_at', cardinality: 'many' },
  };
  const applied = new Map();
  const { ends_at, lines, ...rest } = order();
  const next = evolve(order(), { old: { ref: 'Order' } }, { old: GRAPH, changes: [change], shape: SHAPE, applied });
  expect(next).toEqual({ ...rest, lines: [{ ...lines[0], ends_at }] });
  expect([...applied]).toEqual([['moved', ends_at]]);
});

test('an object that moves does not displace a value that moved into it', () => {
  const graph = { ...GRAPH, types: { Bill: object({ plan: 'string', details: object({ note: 'string' }) }) } };
  const moved = (name, path) => ({
    id: name,
    action: 'moved',
    target: { kind: 'property', owners: ['Bill'], name },
    replacement: { path },
  });
  const changes = [moved('plan', 'parent.plan'), moved('details', 'parent')];
  const next = evolve(
    { plan: 'a', details: { note: 'b' } },
    { old: { ref: 'Bill' } },
    { old: graph, changes, shape: SHAPE, applied: new Map() },
  );
  expect(next).toEqual({ parent: { plan: 'a', note: 'b' } });
});

const delivery = (webhooks) => ({
  body: { note: '🌊' },
  eventType: 'a.b',
  apiVersion: '',
  url: 'https://a.test/',
  secret: secretFor(webhooks),
});

test('the reference library accepts a Standard Webhooks delivery', () => {
  const webhooks = {
    signature: {
      algorithm: 'sha256',
      signs: '{id}.{timestamp}.{body}',
      encoding: 'base64',
      secret: { prefix: 'whsec_', encoding: 'base64' },
    },
    headers: { 'Webhook-Id': '{id}', 'Webhook-Timestamp': '{timestamp}', 'Webhook-Signature': 'v1,{signature}' },
  };
  const { body, headers } = signedRequest(webhooks, delivery(webhooks));
  const clock = vi.spyOn(Date, 'now').mockReturnValue(NOW);
  onTestFinished(() => clock.mockRestore());
  expect(new Webhook(secretFor(webhooks)).verify(body, headers)).toEqual({ note: '🌊' });
});

test('a form is signed over its URL and fields', () => {
  const signature = { algorithm: 'sha1', signs: '{url}{fields}', encoding: 'hex', secret: { encoding: 'text' } };
  const webhooks = { body: 'form', signature, headers: { Signature: '{signature}' } };
  const expected = createHmac('sha1', secretFor(webhooks)).update('https://a.test/note🌊').digest('hex');
  expect(signedRequest(webhooks, delivery(webhooks)).headers.signature).toBe(expected);
});
