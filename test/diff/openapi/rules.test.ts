import { describe, expect, it } from 'vitest';
import { RULE_FAMILIES, RULES } from '../../../diff/rules/table.ts';
import {
  api,
  changesBetween,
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

const card = object({ kind: { enum: ['card'] }, number: string });
const bank = object({ kind: { enum: ['bank'] }, iban: string });
const cash = object({ kind: { enum: ['cash'] } });
const named = { Card: card, Bank: bank };
const either = (discriminator) => ({ oneOf: [ref('Card'), ref('Bank')], discriminator });
const text = (rest) => ({ ...string, ...rest });

/** A rule, and a schema before and after. Each is tried in both directions, forwards and backwards. */
const SCHEMA_CASES = [
  ['property-removed', object({ a: string, b: integer }), object({ a: string })],
  ['property-moved', object({ dueDate: string }), object({ due_date: string })],
  ['property-undocumented', object({ a: string }), { type: 'object' }],
  ['property-became-required', object({ a: string }), object({ a: string }, { required: ['a'] })],
  ['type-changed', string, integer],
  ['type-changed', list(string), list(object({ a: string }))],
  ['type-changed', { additionalProperties: string }, { additionalProperties: integer }],
  ['type-changed', { prefixItems: [string] }, { prefixItems: [integer] }],
  ['type-narrowed', { type: 'number' }, integer],
  ['type-narrowed', { anyOf: [string, card] }, string],
  ['type-declared', {}, string],
  ['became-nullable', string, { type: ['string', 'null'] }],
  ['enum-value-removed', text({ enum: ['a', 'b'] }), text({ enum: ['a'] })],
  ['enum-value-removed', { oneOf: [{ const: 1 }, { const: 2 }, { const: 3 }] }, { enum: [1, 2] }],
  ['enum-value-renamed', text({ enum: ['in-transit', 'b'] }), text({ enum: ['in_transit', 'b'] })],
  ['known-value-removed', { anyOf: [string, { enum: ['a', 'b'] }] }, { anyOf: [string, { enum: ['a'] }] }],
  ['known-value-removed', text({ 'x-extensible-enum': ['a', 'b'] }), text({ 'x-extensible-enum': ['a'] })],
  ['constant-changed', { const: 'a' }, { const: 'b' }],
  ['enum-imposed', string, text({ enum: ['a', 'b'] })],
  ['default-changed', text({ default: 'a' }), text({ default: 'b' })],
  ['default-added', string, text({ default: 'b' })],
  ['bound-tightened', text({ maxLength: 9 }), text({ maxLength: 5 })],
  ['bound-tightened', { type: 'number', minimum: 0 }, { type: 'number', exclusiveMinimum: 0 }],
  ['bound-tightened', { ...integer, multipleOf: 5 }, { ...integer, multipleOf: 10 }],
  ['bound-tightened', { ...integer, format: 'int64' }, { ...integer, format: 'int32' }],
  ['format-changed', text({ format: 'date' }), text({ format: 'date-time' })],
  ['format-added', string, text({ format: 'uuid' })],
  ['pattern-added', string, text({ pattern: '^a' })],
  ['pattern-changed', text({ pattern: '^a' }), text({ pattern: '^b' })],
  ['constraint-added', string, text({ minLength: 1 })],
  ['constraint-added', list(string), list(string, { uniqueItems: true })],
  ['constraint-added', list(string), list(string, { contains: { const: 'a' } })],
  ['constraint-added', card, { ...card, dependentRequired: { kind: ['number'] } }],
  ['constraint-added', card, { ...card, unevaluatedProperties: false }],
  ['constraint-added', card, { ...card, patternProperties: { '^x': string } }],
  ['constraint-changed', text({ not: { const: 'a' } }), text({ not: { const: 'b' } })],
  ['object-closed', card, { ...card, additionalProperties: false }],
  ['variant-removed', { oneOf: [card, bank, cash] }, { oneOf: [cash, card] }],
  ['variant-removed', either(), ref('Card')],
  ['discriminator-added', either(), either({ propertyName: 'kind' })],
  ['discriminator-changed', either({ propertyName: 'kind' }), either({ propertyName: 'type' })],
  ['discriminator-changed', either({ mapping: { card: 'Card' } }), either({ mapping: { credit: 'Card' } })],
];

const query = (rest = {}) => withOperation({ parameters: [{ name: 'q', in: 'query', schema: list(string), ...rest }] });
const header = (rest) =>
  withOperation({ responses: { 204: { headers: rest && { Limit: { schema: integer, ...rest } } } } });
const field = (rest) => object({ id: string, note: text(rest) });
const hook = (webhooks) => api({ '/a': { get: {} } }, {}, { webhooks });
const at = (...urls) => withOperation({}, {}, { servers: urls.map((url) => ({ url })) });
const securitySchemes = { key: { type: 'apiKey', in: 'header', name: 'Key' }, token: { type: 'oauth2' } };
const secured = (...security) => withOperation({ security }, {}, { components: { securitySchemes } });
const granting = (flow) =>
  withOperation({}, {}, { components: { securitySchemes: { token: { type: 'oauth2', flows: { password: flow } } } } });
const plain = withOperation({});
const sunset = (date) => withOperation({ deprecated: true, 'x-sunset': date });

/** A rule's id, and a document before and after. */
const DOCUMENT_CASES = [
  ['operation-removed', api({ '/a': { get: {}, put: {} } }), api({ '/a': { get: {} } })],
  ['operation-moved', api({ '/a': { get: { operationId: 'x' } } }), api({ '/b': { post: { operationId: 'x' } } })],
  ['operation-id-changed', withOperation({ operationId: 'a' }), withOperation({ operationId: 'b' })],
  ['webhook-removed', hook({ paid: { post: {} } }), hook({})],
  ['webhook-removed', withOperation({ callbacks: { done: { '{$request.body#/url}': { post: {} } } } }), plain],
  ['webhook-moved', hook({ paid: { post: { operationId: 'x' } } }), hook({ settled: { post: { operationId: 'x' } } })],
  ['deprecated', plain, withOperation({ deprecated: true })],
  ['deprecated', query(), query({ deprecated: true })],
  ['deprecated', receiving(field()), receiving(field({ deprecated: true }))],
  ['sunset-announced', withOperation({ deprecated: true }), sunset('2031-01-01')],
  ['sunset-advanced', sunset('2031-01-01'), sunset('2030-06-01')],
  ['stability-lowered', plain, withOperation({ 'x-stability-level': 'beta' })],
  ['server-changed', at('https://a.test/v1'), at('https://a.test/v2')],
  ['server-removed', at('https://a.test', 'https://b.test'), at('https://a.test')],
  ['security-required', secured(), secured({ key: [] })],
  ['security-option-removed', secured({ key: [] }, { token: [] }), secured({ token: [] })],
  ['security-scope-added', secured({ token: ['read'] }), secured({ token: ['read', 'write'] })],
  ['security-url-changed', granting({ tokenUrl: '/a' }), granting({ tokenUrl: '/b' })],
  ['security-grant-removed', granting({ scopes: { read: '', write: '' } }), granting({ scopes: { read: '' } })],
  ['request-parameter-removed', query(), plain],
  ['request-required-parameter-added', plain, query({ required: true })],
  ['request-parameter-moved', query(), query({ in: 'header' })],
  ['request-parameter-became-required', query(), query({ required: true })],
  ['request-parameter-style-changed', query(), query({ explode: false })],
  ['negotiation-header-required', plain, query({ name: 'Accept', in: 'header', required: true })],
  ['response-parameter-removed', header({}), header()],
  ['response-parameter-became-optional', header({ required: true }), header({})],
  ['request-body-removed', sending(string), plain],
  ['response-body-removed', receiving(card), withOperation({ responses: { 200: {} } })],
  ['request-body-became-required', sending(card), withOperation({ requestBody: json(card, { required: true }) })],
  [
    'request-media-type-removed',
    withOperation({ requestBody: { content: { 'a/b': {}, 'a/c': {} } } }),
    withOperation({ requestBody: { content: { 'a/b': {} } } }),
  ],
  ['response-success-status-removed', withOperation({ responses: { 202: {}, 204: {} } }), plain],
  ['response-error-status-removed', withOperation({ responses: { 204: {}, 404: {} } }), plain],
  ['request-required-property-added', sending(object({ id: string })), sending({ ...field(), required: ['note'] })],
  ['request-property-became-read-only', sending(field()), sending(field({ readOnly: true }))],
  ['response-property-became-write-only', receiving(field()), receiving(field({ writeOnly: true }))],
];

const CASES = [
  ...SCHEMA_CASES.flatMap(([rule, old, next]) => [
    [`request-${rule}`, sending(old, named), sending(next, named)],
    [`response-${rule}`, receiving(old, named), receiving(next, named)],
  ]),
  ...DOCUMENT_CASES,
];
const split = (id) => /^(request-|response-)?(.*)$/.exec(id).slice(1);

describe('the rules', () => {
  it.each(CASES)('%s is the one change found, and its reverse is found backwards (%#)', async (id, old, next) => {
    const [direction = '', name] = split(id);
    expect(await rulesBetween(old, next)).toEqual([id]);
    expect(await rulesBetween(next, old)).toEqual([direction + RULES[name].reverse]);
    const [{ summary }] = await changesBetween(old, next);
    expect(summary).not.toMatch(/undefined| {2}| \.$/);
  });

  it('take null as newly documented where Swagger 2.0 could not say it', async () => {
    const swagger = { swagger: '2.0', paths: { '/orders': { post: { responses: { 200: { schema: field() } } } } } };
    expect(await rulesBetween(swagger, receiving(field({ nullable: true })))).toEqual(['null-documented']);
  });

  it('are each tried', () => {
    const tried = CASES.flatMap(([id]) => [split(id)[1], RULES[split(id)[1]].reverse]);
    const families = Object.entries(RULE_FAMILIES).filter(([family]) => !family.includes('SDK'));
    const names = families.flatMap(([, rules]) => Object.keys(rules));
    expect(new Set([...tried, 'null-documented'])).toEqual(new Set(names));
  });
});

describe('severity', () => {
  it.each([
    ['an optional response field is removed', receiving(field()), receiving(object({ id: string })), 'breaking'],
    ['a response gains an enum value', receiving({ enum: ['a'] }), receiving({ enum: ['a', 'b'] }), 'risky'],
    ['a request gains an enum value', sending({ enum: ['a'] }), sending({ enum: ['a', 'b'] }), 'info'],
    ['a query parameter takes any text', query({ schema: integer }), query({ schema: string }), 'info'],
    ['a query parameter becomes a list', query({ schema: string }), query(), undefined],
    [
      'a query parameter becomes a list of another type',
      query({ schema: string }),
      query({ schema: list(integer) }),
      'breaking',
    ],
    [
      'a read-only field is required',
      sending(field({ readOnly: true })),
      sending({ ...field({ readOnly: true }), required: ['note'] }),
      undefined,
    ],
    [
      'an error loses a field',
      withOperation({ responses: { 204: {}, 400: json(field()) } }),
      withOperation({ responses: { 204: {}, 400: json(object({ id: string })) } }),
      'risky',
    ],
    [
      'a body with required fields becomes required',
      sending({ ...field(), required: ['id'] }),
      withOperation({ requestBody: json({ ...field(), required: ['id'] }, { required: true }) }),
      'breaking',
    ],
    [
      'a request object is split into variants',
      sending(object({ kind: { enum: ['card', 'bank'] }, number: string, iban: string })),
      sending({ oneOf: [card, bank] }),
      'info',
    ],
    [
      'the only response is `default`',
      withOperation({ responses: { default: json(field()) } }),
      withOperation(returning(object({ id: string }))),
      'breaking',
    ],
  ])('when %s', async (_name, old, next, severity) => {
    const severities = (await changesBetween(old, next)).map((change) => change.severity).sort();
    expect(severities[0]).toBe(severity);
  });
});
