import { expect, test } from 'vitest';
import { cluesOf, isSameRelease } from '../../specs/correlation.ts';
import { factsOfRelease } from '../../specs/release.ts';
import { change, draft } from '../support/specs.ts';

const removal = (target, summary = 'Removed.') => change('', { target: { kind: 'property', ...target }, summary });
const factsFrom = (found, told) => factsOfRelease([draft({ changes: found }), draft({ kind: 'notes', changes: told })]);

test.each([
  [
    { name: 'city', owners: ['Acme.Order.Address'] },
    { name: 'city', owners: ['Order'], within: ['addresses'] },
  ],
  [
    { name: 'price', owners: ['Acme.Order.Entry'] },
    { name: 'price', owners: ['Order'], within: ['entries'] },
  ],
  [
    { kind: 'symbol', name: 'cancel', owners: ['Acme.OrdersResource'] },
    { kind: 'symbol', name: 'cancel', owners: ['Order'] },
  ],
])("an SDK's %j and the notes' %j are one fact", (found, told) => {
  expect(factsFrom([removal(found)], [removal(told)])).toMatchObject([{ sightings: [{}, {}], unmentioned: false }]);
});

test('a break that is named in passing is set beside the entry that names its type', () => {
  const entries = ['`price` leaves `Quote.lines[]`', '`price` leaves `Order.lines[]`'];
  const told = entries.map((summary) => removal({ kind: 'other' }, summary));
  const [fact] = factsFrom([removal({ name: 'price', owners: ['Acme.Order.Line'] })], told);
  expect(fact.sightings[1].change.summary).toBe(entries[1]);
});

test('an entry that names only a resource speaks for its symbols, modules and operations', () => {
  const found = [
    { kind: 'symbol', name: 'OrdersResource', owners: ['Acme'] },
    { kind: 'symbol', owners: ['acme.resources.order'] },
    { kind: 'operation', method: 'POST', path: '/v1/orders/{id}/cancel' },
    { kind: 'operation', method: 'GET', path: '/v1/quotes' },
  ];
  const facts = factsFrom(
    found.map((target) => removal(target)),
    [removal({ kind: 'symbol', name: 'Orders' }, 'Remove the `Orders` resource')],
  );
  expect(facts.map(({ unmentioned }) => unmentioned)).toEqual([false, false, false, true]);
});

test.each([
  ['a longer name', removal({ name: 'total_tax', owners: ['Order'] }, 'Remove `total_tax` on `Order`')],
  ['the same member of another type', removal({ name: 'tax', owners: ['Quote'] }, 'Remove `tax` on `Quote`')],
  [
    'an addition elsewhere',
    { ...removal({ kind: 'other' }, 'Add `tax` on `Order.lines[]`'), action: 'added', severity: 'info' },
  ],
])('%s does not count as a mention', (_, told) => {
  expect(factsFrom([removal({ name: 'tax', owners: ['Acme.Order'] })], [told])[0].unmentioned).toBe(true);
});

test("a field inline in two operations and in an SDK's two parameter types is one fact", () => {
  const coupon = (target, more = {}) => ({
    ...removal({ name: 'coupon', direction: 'request', ...target }),
    layer: 'wire',
    ...more,
  });
  const operations = ['/v1/orders', '/v1/orders/{id}'].map((path) => ({ method: 'POST', path, distance: 0 }));
  const owners = ['Acme.OrderCreateParams', 'Acme.OrderUpdateParams', 'Acme.QuoteCreateParams'];
  const facts = factsOfRelease([
    draft({ changes: owners.map((owner) => coupon({ owners: [owner] })) }),
    draft({ kind: 'openapi', changes: [coupon({ in: 'body' }, { operations, operationCount: 2 })] }),
  ]);
  expect(facts.map(({ sightings }) => sightings.length)).toEqual([3, 1]);
});

test.each([
  ['2025-03-10T00:00:00Z', true],
  ['2025-09-10T00:00:00Z', false],
])('a document captured at %s, with the same change as an SDK of March, is its release: %s', (capturedAt, same) => {
  const changes = [change('total', { action: 'changed' })];
  const sdk = draft({ changes, releasedOn: '2025-03-04' });
  const artifacts = [{ sha256: '0'.repeat(64), url: 'https://acme.test/openapi.json', capturedAt }];
  const document = draft({ kind: 'openapi', to: 'v1', changes, artifacts });
  const shared = cluesOf(sdk).filter((clue) => cluesOf(document).includes(clue));
  expect(shared.some((clue) => isSameRelease(clue, sdk, document))).toBe(same);
});

test.each([
  ['Acme.Address', 'removal:da37a5b160986c689124'],
  ['Acme.TaxStatuses', 'removal:94eedb19b24b8b9b0bd7'],
])('a new spec about %s has the clue that release 0.1.0 stored for it', (owner, stored) => {
  expect(cluesOf(draft({ changes: [removal({ name: 'city', owners: [owner] })] }))).toContain(stored);
});

test('specs that speak of `Address` and of `addresses` share a clue', () => {
  const removalClues = (target) =>
    cluesOf(draft({ changes: [removal({ name: 'city', ...target })] })).filter((clue) => clue.startsWith('removal'));
  const [ofType] = removalClues({ owners: ['Order.Address'] });
  expect(removalClues({ owners: ['Order'], within: ['addresses'] })).toContain(ofType);
});
