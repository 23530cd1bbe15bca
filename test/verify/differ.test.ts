import fc from 'fast-check';
import { expect, test } from 'vitest';
import { pairOf } from '../../verify/payloads/pair.ts';
import { compareBehaviour } from '../../verify/verdict/differ.ts';

const OK = { kind: 'responded', status: 200, body: null };
const call = (name, ...values) => ({ kind: 'call', name, arguments: values });
const kinds = (old, next, outcome = OK) =>
  compareBehaviour({ outcome: OK, effects: old }, { outcome, effects: next }).differences.map(({ kind }) => kind);

test.each([
  [{ $: 'undefined' }],
  [null],
  [{ $: 'NaN' }],
  [{ $: 'date', value: null }],
  [{ $: 'date', value: '1970-01-01T00:00:00.000Z' }],
  ['until undefined'],
  ['until None'],
])('a value that becomes %j is lost', (value) => {
  expect(kinds([call('save', { at: 'until June' })], [call('save', { at: value })])).toEqual(['value-lost']);
});

test('a key that vanishes from serialised JSON is lost', () => {
  expect(kinds([call('send', 'body: {"a":1,"b":2}')], [call('send', 'body: {"a":1}')])).toEqual(['value-lost']);
});

test('a field that empties in delimited text is lost, and one that changes is not', () => {
  const row = (text) => [call('append', text)];
  expect(kinds(row('a,1750000000,c\n'), row('a,,c\n'))).toEqual(['value-lost']);
  expect(kinds(row('a,monthly,c\n'), row('a,once,c\n'))).toEqual(['value-changed']);
});

test('dropped calls and new errors are mechanical, and the rest is ambiguous', () => {
  const { differences } = compareBehaviour(
    { outcome: OK, effects: [call('save', 1), call('mail')] },
    { outcome: { ...OK, status: 500 }, effects: [call('save', 2), call('retry')] },
  );
  expect(differences.map(({ kind, mechanical }) => [kind, mechanical])).toEqual([
    ['error-status', true],
    ['call-dropped', true],
    ['value-changed', false],
    ['call-added', false],
  ]);
});

test('the order of calls makes no difference', () => {
  expect(kinds([call('a', 1), call('a', 2), call('b')], [call('b'), call('a', 2), call('a', 1)])).toEqual([]);
});

test('a value computed under the name of a passed-through member is still compared', () => {
  const { old, next } = pairOf({ id: 1, end: 5 }, { id: 1 });
  const stored = (payload, value) => [call('save', { ...payload, end: { $: 'date', value } })];
  expect(kinds(stored(old, '2025-01-01'), stored(next, null))).toEqual(['value-lost']);
});

test('any payload that is only passed through makes no difference', () => {
  const payload = fc.dictionary(
    fc.constantFrom('a', 'b', 'c', 'constructor'),
    fc.jsonValue({ maxDepth: 3 }).map((value) => JSON.parse(JSON.stringify(value))),
  );
  fc.assert(
    fc.property(payload, payload, (before, after) => {
      const { old, next } = pairOf(before, after);
      expect(kinds([call('save', old, JSON.stringify(old))], [call('save', next, JSON.stringify(next))])).toEqual([]);
    }),
    { seed: 7, numRuns: 300 },
  );
});

test('the requests that an SDK sends for one call are its own business, while they carry what it was given', () => {
  const request = (path, body, given = { name: 'notes' }) => {
    const name = `POST https://api.acme.test${path}`;
    return { kind: 'http', name, arguments: [body], status: 200, call: { via: ['create'], given: [given] } };
  };
  const old = [request('/v1/lists', { name: 'notes' })];
  expect(kinds(old, [request('/v2/tenant', {}), request('/v2/lists/notes', {})])).toEqual([]);
  expect(kinds(old, [request('/v2/lists', {})])).toEqual(['value-lost']);
  expect(kinds(old, [request('/v2/undefined/lists', { name: 'notes' })])).toContain('call-dropped');
  expect(kinds(old, [request('/v2/lists', { name: 'other' }, { name: 'other' })])).toContain('call-dropped');
});
