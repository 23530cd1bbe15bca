import { describe, expect, it } from 'vitest';
import { compareOpenApi } from '../../../diff/openapi/compare.ts';
import { openApiGraph } from '../../../diff/openapi/graph.ts';
import { sha256 } from '../../../platform/hash.ts';
import {
  api,
  bytesOf,
  changesBetween,
  compare,
  integer,
  json,
  list,
  load,
  object,
  receiving,
  ref,
  returning,
  sending,
  string,
  withOperation,
} from './documents.ts';

const full = object({ id: string, total: integer });
const bare = object({ id: string });

describe('one change for one fact', () => {
  const shop = (order) =>
    api(
      {
        '/health': { get: { responses: { 204: {}, 500: json(object({ order: ref('Order') })) } } },
        '/orders': { get: returning(object({ data: list(ref('RushOrder')) })) },
        '/orders/{id}': { get: returning(ref('Order')) },
      },
      { Order: order, RushOrder: { allOf: [ref('Order'), object({ by: string })] } },
    );

  it('names every owner, ranks the operations, and points into both documents', async () => {
    expect(await changesBetween(shop(full), shop(bare))).toEqual([
      {
        rule: 'response-property-removed',
        severity: 'breaking',
        action: 'removed',
        layer: 'wire',
        summary: 'Response field `Order.total` was removed.',
        target: { kind: 'property', name: 'total', owners: ['Order', 'RushOrder'], direction: 'response' },
        operations: [
          { method: 'GET', path: '/orders/{id}', distance: 0 },
          { method: 'GET', path: '/orders', distance: 1 },
          { method: 'GET', path: '/health', distance: 11 },
        ],
        operationCount: 3,
        evidence: [
          { side: 'old', sha256: sha256(bytesOf(shop(full))), pointer: '/components/schemas/Order/properties/total' },
          { side: 'new', sha256: sha256(bytesOf(shop(bare))), pointer: '/components/schemas/Order' },
        ],
      },
    ]);
  });

  it('keeps the way to the owner for a scanner, only when asked and only when something matters', async () => {
    const { reach } = await compare(shop(full), shop(bare), { reach: true });
    expect(reach.operations['GET /orders'].response.members.data.type).toEqual({ array: { ref: 'RushOrder' } });
    expect(reach.types.Order.members).toHaveProperty('total');
    expect((await compare(shop(full), shop(bare))).reach).toBeUndefined();
    expect((await compare(shop(bare), shop(full), { reach: true })).reach).toBeUndefined();
  });

  const many = (operation) => api(Object.fromEntries([...'abcdefgh'].map((name) => [`/${name}`, { post: operation }])));

  it('joins the copies of an inline change, and lists every operation that has it', async () => {
    const [change, ...others] = await changesBetween(
      many({ requestBody: json(full) }),
      many({ requestBody: json(bare) }),
    );
    expect(others).toEqual([]);
    expect(change.target).toEqual({ kind: 'property', name: 'total', in: 'body', direction: 'request' });
    expect(change.operations).toHaveLength(8);
  });

  it('lists the nearest five operations of a named schema, and counts them all', async () => {
    const named = (Order) => ({ ...many(returning(ref('Order'))), components: { schemas: { Order } } });
    const [{ operations, operationCount }] = await changesBetween(named(full), named(bare));
    expect([operations.map(({ path }) => path).join(''), operationCount]).toEqual(['/a/b/c/d/e', 8]);
  });

  it('reports a new demand for each operation', async () => {
    const parameters = (required) => many({ parameters: [{ name: 'key', in: 'query', required }] });
    const changes = await changesBetween(parameters(false), parameters(true));
    expect(changes.map(({ target }) => target.path).join('')).toBe('/a/b/c/d/e/f/g/h');
  });

  it('says nothing of the children of a removed property', async () => {
    const changes = await changesBetween(receiving(object({ id: string, order: full })), receiving(bare));
    expect(changes).toMatchObject([{ target: { name: 'order', method: 'POST', path: '/orders' } }]);
  });

  it('blames the use, not the schema, when a use is pointed elsewhere', async () => {
    const invoice = (name) =>
      receiving(ref('Invoice'), { Invoice: object({ order: ref(name) }), Order: full, Stub: bare });
    const changes = await changesBetween(invoice('Order'), invoice('Stub'));
    expect(changes).toMatchObject([{ target: { owners: ['Invoice'], within: ['order'], name: 'total' } }]);
  });

  it('notices a schema that loses a property as it passes to another operation', async () => {
    const served = (path, order) => api({ [path]: { get: returning(ref('Order')) } }, { Order: order });
    const changes = await changesBetween(served('/a', full), served('/b', bare));
    expect(changes.at(-1)).toMatchObject({ severity: 'risky', target: { owners: ['Order'], name: 'total' } });
  });

  it('gives each removed value, with its member and its respelling', async () => {
    const modes = (...values) => sending(ref('Order'), { Order: object({ mode: { enum: values } }) });
    const [change] = await changesBetween(modes('a', 'one-off'), modes('a', 'one_off'));
    expect(change).toMatchObject({
      target: { kind: 'value', name: 'one-off', member: 'mode', owners: ['Order'] },
      replacement: { path: 'one_off' },
    });
  });
});

describe('moves that only a document shows', () => {
  const end = { ...integer, description: 'When the period ends.' };
  const replacementFor = async (old, next, schemas = {}) => {
    const changes = await changesBetween(receiving(object(old), schemas), receiving(object(next), schemas));
    return changes.find(({ severity }) => severity === 'breaking').replacement;
  };

  it.each([
    ['under a new name with the same description', { end }, { until: end }, 'until', 'one'],
    ['of a common name, by its description', { id: end }, { period: object({ id: end }) }, 'period.id', 'one'],
  ])('finds a field %s', async (_name, old, next, path, cardinality) => {
    expect(await replacementFor(old, next)).toEqual({ path, cardinality });
  });

  it('offers no replacement that is never received', async () => {
    expect(await replacementFor({ end }, { period: object({ end: { ...end, writeOnly: true } }) })).toBeUndefined();
  });

  it('does not report the list that a field moved into as an addition', async () => {
    const changes = await changesBetween(receiving(object({ tag: string })), receiving(object({ tags: list(string) })));
    expect(changes.map(({ rule }) => rule)).toEqual(['response-property-moved']);
  });
});

describe('webhooks', () => {
  const hooks = (payload, required = []) => {
    const schema = object({ type: { const: 'order.paid' }, ...payload.properties }, { required });
    return api({}, {}, { openapi: '3.1.0', webhooks: { paid: { post: { requestBody: json(schema) } } } });
  };

  it('are received, so their directions flip', async () => {
    const target = { name: 'total', direction: 'response', method: 'WEBHOOK', path: 'order.paid' };
    expect(await changesBetween(hooks(full), hooks(bare))).toMatchObject([{ severity: 'breaking', target }]);
    expect(await changesBetween(hooks(bare), hooks(full, ['total']))).toMatchObject([{ severity: 'info' }]);
  });

  it('break when they are removed', async () => {
    expect(await changesBetween(hooks(full), api({}))).toMatchObject([
      { severity: 'breaking', target: { kind: 'webhook', name: 'order.paid' } },
    ]);
  });

  it('are in the graph by event type', async () => {
    expect(openApiGraph(await load(hooks(bare))).events['order.paid'].members.type.type).toEqual({
      literal: 'order.paid',
    });
  });
});

describe('what a comparison applies to', () => {
  const versioned = (version) => withOperation({}, {}, { info: { version }, servers: [{ url: 'https://shop.test/' }] });

  it.each([
    ['2024-01-01', '2025-03-31.basil', { from: '2024-01-01', to: '2025-03-31.basil' }],
    ['2024-01-01', '2024-01-01', undefined],
    ['1.0.0', '2.0.0', undefined],
    ['2024-01-01T10:00:00Z', '2024-01-02T10:00:00Z', undefined],
    ['2020-09-14_1.500.0', '2020-09-14_1.501.0', undefined],
  ])('from %s to %s', async (from, to, apiVersion) => {
    expect((await compare(versioned(from), versioned(to))).appliesTo).toEqual({
      apiVersion,
      servers: ['https://shop.test'],
    });
  });

  it('dates a sunset', async () => {
    const next = withOperation({ deprecated: true, 'x-shop': { removalDate: '2031-02-03' } });
    expect(await changesBetween(withOperation({}), next)).toMatchObject([
      { action: 'deprecated', sunsetOn: '2031-02-03' },
    ]);
  });
});

describe('a split document', () => {
  it('keeps the names of the root, when a part refers back to it', async () => {
    const revision = (Order) => {
      const root = api({ '/orders': { $ref: 'orders.json' } }, { Order });
      return load(root, {
        'orders.json': { get: returning({ $ref: 'api.json#/components/schemas/Order' }) },
        'api.json': root,
      });
    };
    const { changes } = compareOpenApi(await revision(full), await revision(bare));
    expect(changes).toMatchObject([{ severity: 'breaking', target: { owners: ['Order'] } }]);
  });

  it('is cited in the file that changed', async () => {
    const root = api({ '/orders': { $ref: 'paths/orders.json' } });
    const parts = (order) => ({
      'paths/orders.json': { get: returning({ $ref: '../models/order.json' }) },
      'models/order.json': order,
    });
    const { changes } = compareOpenApi(await load(root, parts(full)), await load(root, parts(bare)));
    expect(changes).toMatchObject([
      {
        target: { owners: ['order'], name: 'total' },
        evidence: [
          { sha256: sha256(bytesOf(full)), pointer: '/properties/total' },
          { sha256: sha256(bytesOf(bare)), pointer: '' },
        ],
      },
    ]);
  });
});

describe('the graph', () => {
  it('holds named types, and the parameters and bodies of operations', async () => {
    const order = object(
      {
        at: { ...string, format: 'date', nullable: true },
        state: { enum: ['a', 'b'] },
        notes: { additionalProperties: string },
      },
      { required: ['at'] },
    );
    const operation = {
      parameters: [{ name: 'key', in: 'query', required: true, schema: integer }],
      requestBody: json(bare),
      ...returning(list(ref('Order'))),
    };
    expect(openApiGraph(await load(withOperation(operation, { Order: order })))).toEqual({
      modules: {},
      events: {},
      types: {
        Order: {
          members: {
            at: { type: { union: ['string', 'null'] }, format: 'date' },
            state: { type: { union: [{ literal: 'a' }, { literal: 'b' }] }, optional: true },
            notes: { type: { map: 'string' }, optional: true },
          },
        },
      },
      operations: {
        'POST /orders': {
          request: { members: { key: { type: 'number' }, id: { type: 'string', optional: true } } },
          response: { array: { ref: 'Order' } },
        },
      },
    });
  });
});

it("tells a callback's field from the same field of its operation's response", async () => {
  const document = (schema) => {
    const requestBody = { content: { 'application/json': { schema } } };
    const callbacks = { done: { '{$request.body#/url}': { post: { requestBody } } } };
    return api({ '/orders': { post: { ...returning(schema), callbacks } } });
  };
  const changes = await changesBetween(
    document(object({ id: string, total: integer })),
    document(object({ id: string })),
  );
  expect(changes.map(({ summary }) => summary).sort()).toEqual([
    'Callback `done` field `total` of POST /orders was removed.',
    'Response field `total` of POST /orders was removed.',
  ]);
});
