import { describe, expect, test } from 'vitest';
import { envValue } from '../../languages/world.ts';
import { loadCatalog } from '../../providers/catalog.ts';
import { ProviderDouble } from '../../verify/payloads/provider.ts';

const order = { members: { status: { type: { literal: 'paid' } } } };
const ORDER = { status: 'paid' };

function answer({ responses = undefined, types = {}, path = '/v1/orders/7', body = '', wrapped = false }) {
  const old = { modules: {}, types: { Order: order, ...types }, operations: {}, events: {} };
  const facts = { spec: { changes: [] }, catalog: { hosts: [], responses }, contract: { old }, recordings: [] };
  const shape = { seed: 0, items: 1, lists: [], values: {}, keys: {}, essential: new Set(), examples: {} };
  const provider = new ProviderDouble(facts, { side: 'old', refusals: [], recipe: { shape, changes: [], wrapped } });
  return provider.answer({ method: 'GET', url: `https://api.acme.test${path}`, headers: {}, body }, undefined).body;
}

describe("a provider's habits", () => {
  const page = { members: { data: { type: { array: 'string' } }, hasNextPage: { type: 'boolean' } } };

  test.each([
    ['the catalog', { responses: { list: { items: 'rows', more: 'more' } } }, { rows: [ORDER], more: false }],
    ["the provider's other pages", { types: { Page: page } }, { data: [ORDER], hasNextPage: false }],
    ['nothing', {}, { data: [ORDER] }],
  ])('shape a list by %s', (_, known, expected) => {
    expect(JSON.parse(answer({ ...known, path: '/v1/orders' }))).toEqual(expected);
  });

  test('put an answer in its envelope', () => {
    const responses = { envelope: { result: '{body}', ok: true } };
    expect(JSON.parse(answer({ responses, wrapped: true }))).toEqual({ result: ORDER, ok: true });
    expect(JSON.parse(answer({ wrapped: true }))).toMatchObject({ data: ORDER });
  });

  test('end a stream with a last event only where the catalog names one', () => {
    const [body, first] = ['{"stream": true}', 'data: {"status":"paid"}\n\n'];
    expect(answer({ body })).toBe(first);
    expect(answer({ body, responses: { streamEnd: 'END' } })).toBe(`${first}data: END\n\n`);
  });

  test("give a setting the form that the SDK asks for, unless the user's config has one", async () => {
    const { settings } = (await loadCatalog()).providers.find(({ id }) => id === 'twilio');
    expect(envValue('TWILIO_ACCOUNT_SID', { env: {}, settings })).toMatch(/^AC\d{32}$/);
    expect(envValue('TWILIO_ACCOUNT_SID', { env: { TWILIO_ACCOUNT_SID: 'own' }, settings })).toBe('own');
  });
});
