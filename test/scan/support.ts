import { expect } from 'vitest';
import { workingTree } from '../../checkout/working-tree.ts';
import { createCatalog } from '../../providers/catalog.ts';
import { scanRepository } from '../../scan/scan.ts';
import { draftSpec } from '../../specs/draft.ts';
import { temporaryFolder } from '../support/folders.ts';

const provider = {
  name: 'Acme',
  packages: [
    { ecosystem: 'npm', name: 'acme' },
    { ecosystem: 'pypi', name: 'acme' },
  ],
  hosts: ['api.acme.test'],
  webhooks: {
    type: { path: 'type' },
    object: 'data.object',
    parsers: { npm: ['webhooks.verify'], pypi: ['Webhook.verify'] },
  },
};

export const ref = (name) => ({ ref: name });
export const object = (members, more = {}) => ({
  members: Object.fromEntries(Object.entries(members).map(([name, type]) => [name, { type }])),
  ...more,
});
export const method = (returns, operation, parameters = {}) =>
  object(
    {},
    { calls: [{ parameters: Object.entries(parameters).map(([name, type]) => ({ name, type })), returns, operation }] },
  );
const page = (item) => object({ data: { array: item } }, { yields: item });
const event = (payload) => object({ data: object({ object: payload }) });

export function change(rule, target, more = {}) {
  const action = /removed/.test(rule) ? 'removed' : /added/.test(rule) ? 'added' : 'changed';
  return {
    rule,
    target,
    action,
    severity: 'breaking',
    layer: 'wire',
    summary: `${rule} ${target.name}`,
    evidence: [],
    ...more,
  };
}

export function specOf(changes, more = {}) {
  const source = { provider: 'acme', kind: 'npm', location: JSON.stringify(changes) };
  return draftSpec(source, { name: 'acme', from: '1.0.0', to: '2.0.0', artifacts: [], changes, ...more });
}

const lost = (owner, name, more) =>
  change('response-property-removed', { kind: 'property', owners: [owner], name, direction: 'response' }, more);
const moved = { replacement: { path: 'items.data[].renews_at', cardinality: 'many' } };
const sent = (name, more) => ({ kind: 'property', owners: ['Acme.LeaseParams'], name, direction: 'request', ...more });

/** Release 2 of an npm SDK. A lease loses `renews_at`, and a bill loses `lease`, which a checkout keeps. */
export const sdkSpec = specOf(
  [
    lost('Acme.Lease', 'renews_at', moved),
    lost('Acme.Bill', 'lease'),
    change('request-property-removed', sent('coupon')),
    change('request-required-property-added', sent('unit', { within: ['items'] })),
    change('request-value-removed', sent('weekly', { kind: 'value', member: 'period' })),
    change(
      'response-value-added',
      { kind: 'value', owners: ['Acme.Lease'], member: 'status', name: 'paused' },
      { severity: 'risky' },
    ),
    change(
      'response-type-widened',
      { kind: 'property', owners: ['Acme.Lease'], name: 'status' },
      { severity: 'risky' },
    ),
    change('symbol-removed', { kind: 'symbol', owners: ['Acme.Bills'], name: 'preview' }, { layer: 'sdk' }),
    change('symbol-removed', { kind: 'symbol', owners: ['"acme"'], module: 'acme', name: 'Legacy' }, { layer: 'sdk' }),
  ],
  {
    appliesTo: { packages: [{ ecosystem: 'npm', name: 'acme', from: '1.0.0', to: '2.0.0' }] },
    reach: {
      modules: { acme: ref('"acme"') },
      types: {
        '"acme"': object({ default: ref('Acme'), Legacy: ref('Legacy') }),
        Acme: object(
          {
            leases: ref('Acme.Leases'),
            bills: ref('Acme.Bills'),
            Lease: ref('Acme.Lease'),
            Bill: ref('Acme.Bill'),
            Checkout: ref('Acme.Checkout'),
          },
          { constructs: [{ parameters: [], returns: ref('Acme') }] },
        ),
        Legacy: object(
          { ask: method(ref('Reply<string>')) },
          { constructs: [{ parameters: [], returns: ref('Legacy') }] },
        ),
        'Reply<string>': object({ data: 'string' }),
        'Acme.Leases': object({
          retrieve: method(ref('Acme.Lease'), 'GET /v1/leases/{id}'),
          list: method(page(ref('Acme.Lease')), 'GET /v1/leases'),
          create: method(ref('Acme.Lease'), 'POST /v1/leases', { params: ref('Acme.LeaseParams') }),
        }),
        'Acme.Bills': object({
          retrieve: method(ref('Acme.Bill'), 'GET /v1/bills/{id}'),
          preview: method(ref('Acme.Bill')),
        }),
        'Acme.LeaseParams': object({ coupon: 'string', period: 'string', items: { array: object({}) } }),
        'Acme.Lease': object({ renews_at: 'number', last_bill: { union: ['string', ref('Acme.Bill')] } }),
        'Acme.Bill': object({ kind: { literal: 'bill' }, lease: { union: ['string', ref('Acme.Lease')] } }),
        'Acme.Checkout': object({ lease: { union: ['string', ref('Acme.Lease')] } }),
      },
      operations: { 'GET /v1/leases/{id}': { response: ref('Acme.Lease') } },
      events: {
        'lease.updated': event(ref('Acme.Lease')),
        'bill.paid': event(ref('Acme.Bill')),
        'bill.failed': event(ref('Acme.Bill')),
        'checkout.completed': event(ref('Acme.Checkout')),
        'payout.sent': ref('Acme.PayoutSentEvent'),
      },
    },
  },
);

/** The same API's OpenAPI document, which knows no SDK and no events. */
export const documentSpec = specOf(
  [
    lost('lease', 'renews_at', moved),
    lost('billing.bill', 'lease'),
    change('operation-removed', { kind: 'operation', method: 'POST', path: '/v1/leases/{id}/pause' }),
    change('request-parameter-removed', {
      kind: 'parameter',
      in: 'query',
      name: 'owner',
      method: 'GET',
      path: '/v1/leases',
      direction: 'request',
    }),
    change('request-required-property-added', {
      kind: 'property',
      in: 'body',
      name: 'unit',
      method: 'POST',
      path: '/v1/leases',
      direction: 'request',
    }),
  ],
  {
    appliesTo: { servers: ['https://api.acme.test'] },
    reach: {
      modules: {},
      types: { lease: object({ renews_at: 'number' }), 'billing.bill': object({ lease: 'string' }) },
      operations: {
        'GET /v1/leases/{id}': { response: ref('lease') },
        'GET /v1/leases': { request: object({ owner: 'string' }), response: object({ data: { array: ref('lease') } }) },
        'POST /v1/leases': { request: object({}), response: ref('lease') },
        'POST /v1/leases/{id}/pause': { response: ref('lease') },
        'GET /v1/billing/bills/{id}': { response: ref('billing.bill') },
      },
      events: {},
    },
  },
);

/** Sources are written indented, inside a test. */
function dedent(text) {
  const [, indent = ''] = /^\n( *)/.exec(text) ?? [];
  return text.replaceAll(`\n${indent}`, '\n').replace(/^\n/, '');
}

export function scan(files, ...specs) {
  const dir = temporaryFolder(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, dedent(text)])));
  const catalog = createCatalog([{ id: 'acme', ...provider }]);
  return scanRepository(dir, specs.length > 0 ? specs : [sdkSpec], { catalog, source: workingTree(dir) });
}

/** The sites must be exactly the lines that end with a comment naming a kind of site, or `migrated`. */
export async function expectMarkedSites(files, ...specs) {
  const result = await scan(files, ...specs);
  const marked = Object.entries(files).flatMap(([file, text]) =>
    dedent(text)
      .split('\n')
      .flatMap(
        (line, index) =>
          /(?:\/\/|#) ([a-z-]+)$/
            .exec(line)
            ?.slice(1)
            .map((kind) => `${file}:${index + 1} ${kind}`) ?? [],
      ),
  );
  const found = result.sites.map(({ file, line, kind, migrated }) => `${file}:${line} ${migrated ? 'migrated' : kind}`);
  expect([...new Set(found)].sort()).toEqual(marked.sort());
  return result;
}

export const CLIENT = "import Acme from 'acme'; export const client = new Acme('key');";
