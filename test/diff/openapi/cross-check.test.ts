// An independent differ, on the small acyclic 3.0 documents that it can read.
import peer from 'openapi-diff';
import { expect, it } from 'vitest';
import { api, changesBetween, integer, json, list, object, returning, string } from './documents.ts';

const described = (response) => ({ 200: { description: 'OK', ...response } });
const sent = (schema) => api({ '/a': { post: { requestBody: json(schema), responses: described({}) } } });
const received = (schema) => api({ '/a': { get: { responses: described(returning(schema).responses[200]) } } });
const one = (schema, required = ['a']) => object({ a: schema }, required.length > 0 ? { required } : {});

const EDITS = {
  'a type changes': [one(string), one(integer)],
  'a type widens': [one(string), one({ anyOf: [string, { type: 'boolean' }] })],
  'a property becomes optional': [one(string), one(string, [])],
  'items change': [list(string), list({ type: 'boolean' })],
  'a list may be longer': [list(string, { maxItems: 2 }), list(string, { maxItems: 5 })],
  'an object is split': [one(string), { allOf: [one(string, []), { type: 'object', required: ['a'] }] }],
};
const cases = Object.entries(EDITS).flatMap(([name, [old, next]]) =>
  Object.entries({ sent, received }).flatMap(([direction, wrap]) => [
    [`${name}, ${direction}`, wrap(old), wrap(next)],
    [`${name}, ${direction}, backwards`, wrap(next), wrap(old)],
  ]),
);

it.each(cases)('agrees with openapi-diff when %s', async (_name, old, next) => {
  const [sourceSpec, destinationSpec] = [old, next].map((document) => ({
    content: JSON.stringify(document),
    location: 'memory',
    format: 'openapi3',
  }));
  const { breakingDifferencesFound } = await peer.diffSpecs({ sourceSpec, destinationSpec });
  expect((await changesBetween(old, next)).some(({ severity }) => severity !== 'info')).toBe(breakingDifferencesFound);
});
