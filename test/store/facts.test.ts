import { expect, test } from 'vitest';
import { factsOf } from '../../schema/release.ts';
import { change, draft } from '../support/specs.ts';

const removal = (target, summary = 'Removed.') => change('', { target: { kind: 'property', ...target }, summary });
const factsFrom = (found, told) => factsOf([draft({ changes: found }), draft({ kind: 'notes', changes: told })]);

test.each([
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
