// The verdicts are those that an independent differ, openapi-diff 0.24.1, gives for these small documents.
import { expect, it } from 'vitest';
import { api, changesBetween, integer, json, list, object, returning, string } from './documents.ts';

const described = (response) => ({ 200: { description: 'OK', ...response } });
const sent = (schema) => api({ '/a': { post: { requestBody: json(schema), responses: described({}) } } });
const received = (schema) => api({ '/a': { get: { responses: described(returning(schema).responses[200]) } } });
const one = (schema, required = ['a']) => object({ a: schema }, required.length > 0 ? { required } : {});

/** Whether the edit breaks a client where it is sent, sent and undone, received, and received and undone. */
const ALWAYS = [true, true, true, true];
const AS_WIDENING = [false, true, true, false];
const NEVER = [false, false, false, false];

const EDITS = {
  'a type changes': [one(string), one(integer), ALWAYS],
  'a type widens': [one(string), one({ anyOf: [string, { type: 'boolean' }] }), AS_WIDENING],
  'a property becomes optional': [one(string), one(string, []), AS_WIDENING],
  'items change': [list(string), list({ type: 'boolean' }), ALWAYS],
  'a list may be longer': [list(string, { maxItems: 2 }), list(string, { maxItems: 5 }), AS_WIDENING],
  'an object is split': [one(string), { allOf: [one(string, []), { type: 'object', required: ['a'] }] }, NEVER],
};
const cases = Object.entries(EDITS).flatMap(([name, [old, next, breaks]]) =>
  Object.entries({ sent, received }).flatMap(([direction, wrap], index) => [
    [`${name}, ${direction}`, wrap(old), wrap(next), breaks[2 * index]],
    [`${name}, ${direction}, backwards`, wrap(next), wrap(old), breaks[2 * index + 1]],
  ]),
);

it.each(cases)('agrees with openapi-diff when %s', async (_name, old, next, breaks) => {
  expect((await changesBetween(old, next)).some(({ severity }) => severity !== 'info')).toBe(breaks);
});
