import { describe, expect, it } from 'vitest';
import {
  api,
  changesBetween,
  compare,
  integer,
  json,
  list,
  object,
  receiving,
  ref,
  returning,
  rulesBetween,
  sending,
  string,
  withOperation,
} from './documents.ts';

const order = object({ id: string, total: integer });
const both = (schema, schemas) => withOperation({ requestBody: json(schema), ...returning(schema) }, schemas);
const byId = (name) => ({
  get: returning(order, { parameters: [{ name, in: 'path', required: true, schema: string }] }),
});
const keyed = (name) =>
  withOperation(
    { security: [{ [name]: [] }] },
    {},
    { components: { securitySchemes: { [name]: { type: 'http', scheme: 'basic' } } } },
  );

const swagger = {
  swagger: '2.0',
  info: { title: 'Shop', version: '1' },
  host: 'shop.test',
  basePath: '/v1',
  schemes: ['https'],
  produces: ['application/json'],
  securityDefinitions: { login: { type: 'basic' } },
  security: [{ login: [] }],
  paths: {
    '/orders': {
      post: {
        consumes: ['application/json'],
        parameters: [
          { name: 'order', in: 'body', required: true, schema: { $ref: '#/definitions/Order' } },
          { name: 'tags', in: 'query', type: 'array', items: string, collectionFormat: 'multi' },
        ],
        responses: { 200: { schema: { $ref: '#/definitions/Order' }, headers: { Limit: integer } } },
      },
      put: {
        consumes: ['multipart/form-data'],
        parameters: [{ name: 'file', in: 'formData', type: 'file', required: true }],
        responses: { 204: {} },
      },
    },
  },
  definitions: { Order: object({ note: { ...string, 'x-nullable': true } }) },
};
const converted = api(
  {
    '/orders': {
      post: {
        parameters: [{ name: 'tags', in: 'query', schema: list(string) }],
        requestBody: json(ref('Order'), { required: true }),
        responses: { 200: json(ref('Order'), { headers: { limit: { schema: integer } } }) },
      },
      put: {
        requestBody: {
          required: true,
          content: {
            'multipart/form-data': {
              schema: object({ file: { ...string, format: 'binary' } }, { required: ['file'] }),
            },
          },
        },
        responses: { 204: {} },
      },
    },
  },
  { Order: object({ note: { ...string, nullable: true } }) },
  {
    servers: [{ url: 'https://{host}/v1/', variables: { host: { default: 'shop.test' } } }],
    security: [{ basic: [] }],
    components: { securitySchemes: { basic: { type: 'http', scheme: 'Basic' } } },
  },
);

describe('no change', () => {
  it.each([
    [
      'a property moves from one allOf member to another',
      both({ allOf: [order, object({ note: string })] }),
      both({ allOf: [object({ id: string }), object({ note: string, total: integer })] }),
    ],
    [
      'a property moves from a base schema to its heir',
      both(ref('Order'), { Base: order, Order: { allOf: [ref('Base')] } }),
      both(ref('Order'), { Base: object({ id: string }), Order: { allOf: [ref('Base'), object({ total: integer })] } }),
    ],
    ['an inline schema becomes a $ref', both(order), both(ref('Order'), { Order: order })],
    [
      'an inline enum becomes a $ref',
      both(object({ a: { enum: ['x', 'y'] } })),
      both(object({ a: ref('A') }), { A: { ...string, enum: ['y', 'x'] } }),
    ],
    ['a component is renamed', both(ref('Order'), { Order: order }), both(ref('Purchase'), { Purchase: order })],
    ['nullable becomes a list of types', both({ ...string, nullable: true }), both({ type: ['string', 'null'] })],
    [
      'nullable moves from a schema to its use',
      both(object({ a: ref('Order') }), { Order: { ...order, nullable: true } }),
      both(object({ a: { anyOf: [ref('Order'), { type: 'null' }] } }), { Order: order }),
    ],
    ['a list of types becomes a union', both({ type: ['string', 'integer'] }), both({ oneOf: [integer, string] })],
    [
      'an exclusive bound is respelled',
      both({ type: 'number', maximum: 5, exclusiveMaximum: true }),
      both({ type: 'number', exclusiveMaximum: 5 }),
    ],
    ['Swagger 2.0 becomes OpenAPI 3', swagger, converted],
    ['a path parameter is renamed', api({ '/orders/{id}': byId('id') }), api({ '/orders/{order}': byId('order') })],
    [
      'one of two paths that differ only in a name is dropped',
      api({ '/orders/{id}': byId('id'), '/orders/{code}': byId('code') }),
      api({ '/orders/{id}': byId('id') }),
    ],
    [
      'a prefix moves from the paths to the server',
      api({ '/v1/orders/{id}': byId('id') }, {}, { servers: [{ url: 'https://shop.test' }] }),
      api({ '/orders/{id}': byId('id') }, {}, { servers: [{ url: 'https://shop.test/v1' }] }),
    ],
    ['a security scheme is renamed', keyed('a'), keyed('b')],
    ['only prose changes', both({ ...order, description: 'a', example: { id: 1 } }), both({ ...order, title: 'b' })],
  ])('when %s', async (_name, old, next) => {
    expect(await changesBetween(old, next)).toEqual([]);
    expect(await changesBetween(next, old)).toEqual([]);
  });
});

describe('recursion', () => {
  const recursive = (name, extra) => ({
    'through allOf': { [name]: { allOf: [ref(name), object({ next: { allOf: [ref(name)] }, ...extra })] } },
    'through a $ref with siblings': {
      [name]: object({ next: { ...ref(name), ...object({ up: ref(name) }) }, ...extra }),
    },
    'through a union': { [name]: { oneOf: [ref(name), list(ref(name)), object({ next: ref(name), ...extra })] } },
    'through a parent that lists its heirs': {
      [name]: { oneOf: [ref('Cat'), ref('Dog')], ...object(extra) },
      Cat: { allOf: [ref(name), object({ lives: integer })] },
      Dog: { allOf: [ref(name), object({ rival: ref(name) })] },
    },
  });
  it.each(Object.keys(recursive('A', {})))('%s ends, and hides nothing', async (kind) => {
    const document = (name, extra) => receiving(ref(name), recursive(name, extra)[kind]);
    expect(await changesBetween(document('A', { x: string }), document('B', { x: string }))).toEqual([]);
    const { changes } = await compare(document('A', { x: string, y: string }), document('A', { y: string }), {
      reach: true,
    });
    expect(changes).toMatchObject([{ rule: 'response-property-removed', target: { name: 'x' } }]);
  });
});

describe('look-alikes', () => {
  it('keeps both of two paths that differ only in a name', async () => {
    const paths = (second) => api({ '/a/{id}': { get: returning(order) }, '/a/{code}': { get: returning(second) } });
    const changes = await changesBetween(paths(order), paths(object({ id: string })));
    expect(changes).toMatchObject([{ target: { path: '/a/{code}', name: 'total' } }]);
  });

  it.each(['__proto__', 'constructor', 'description', 'example', 'properties', '$ref', 'x-id'])(
    'treats %s as an ordinary name',
    async (name) => {
      const document = (type) => receiving(ref(name), { [name]: object({ [name]: { type } }) });
      const { changes, reach } = await compare(document('string'), document('integer'), { reach: true });
      expect(changes).toMatchObject([{ rule: 'response-type-changed', target: { owners: [name], name } }]);
      expect(Object.keys(reach.types)).toEqual([name]);
    },
  );

  it('finds a change in a subtype that only a discriminator leads to', async () => {
    const pets = (cat) =>
      sending(ref('Pet'), {
        Pet: object({ kind: string }, { discriminator: { propertyName: 'kind' } }),
        Cat: { allOf: [ref('Pet'), object(cat)] },
      });
    expect(await rulesBetween(pets({ lives: integer }), pets({ lives: string }))).toEqual(['request-type-changed']);
  });

  it('reads the methods and streams of OpenAPI 3.2', async () => {
    const stream = (itemSchema) => ({ responses: { 200: { content: { 'application/jsonl': { itemSchema } } } } });
    const old = api({ '/a': { query: stream(order), additionalOperations: { COPY: {} } } }, {}, { openapi: '3.2.0' });
    const next = api({ '/a': { query: stream(object({ id: string })) } }, {}, { openapi: '3.2.0' });
    expect((await changesBetween(old, next)).map(({ target }) => target.method).sort()).toEqual(['COPY', 'QUERY']);
  });
});
