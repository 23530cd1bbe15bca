import { describe, expect, it } from 'vitest';
import { changesBetween, integer, object, receiving, sending, string } from '../openapi/documents.ts';
import { client, compared } from '../sdk/packages.ts';

const required = (schema) => object({ id: string, a: schema }, { required: ['a'] });
const listing = (...values) => required({ ...string, enum: values });

/** Each form of the field `a`, as a schema and as a member. */
const FORMS = {
  absent: [object({ id: string }), ''],
  text: [required(string), 'a: string'],
  number: [required(integer), 'a: number'],
  optional: [object({ id: string, a: string }), 'a?: string'],
  nullable: [required({ ...string, nullable: true }), 'a: string | null'],
  'text or number': [required({ anyOf: [string, integer] }), 'a: string | number'],
  deprecated: [required({ ...string, deprecated: true }), '/** @deprecated */ a: string'],
  x: [listing('x'), "a: 'x'"],
  y: [listing('y'), "a: 'y'"],
  'x or y': [listing('x', 'y'), "a: 'x' | 'y'"],
  'x, y or z': [listing('x', 'y', 'z'), "a: 'x' | 'y' | 'z'"],
};

describe.each([
  ['request', sending, 'sent'],
  ['response', receiving, 'received'],
])('both differs judge a %s alike', (direction, documentOf, side) => {
  // The last column is the rule's id in the spec of an SDK. Ids of changes, which users store, derive from it.
  it.each([
    ['optional', 'absent', 'property-removed'],
    ['absent', 'optional', 'property-added'],
    ['optional', 'text', 'property-became-required'],
    ['text', 'optional', 'property-became-optional'],
    ['text', 'nullable', 'became-nullable'],
    ['nullable', 'text', 'became-not-nullable'],
    ['text', 'number', 'type-changed'],
    ['text', 'text or number', 'type-widened'],
    ['text or number', 'text', 'type-narrowed'],
    ['text', 'x or y', 'values-restricted'],
    ['x or y', 'x, y or z', 'value-added'],
    ['x, y or z', 'x or y', 'value-removed'],
    ['x', 'y', 'value-replaced'],
    ['text', 'deprecated', 'deprecated'],
  ])('when a field goes from %s to %s', async (before, after, sdkRule) => {
    const [old, next] = [FORMS[before], FORMS[after]];
    const [{ severity, action }] = await changesBetween(documentOf(old[0]), documentOf(next[0]));
    const sdk = ([, member]) => client({ [side]: `id?: string;\n${member}` });
    const { changes } = await compared(sdk(old), sdk(next));
    const rule = sdkRule === 'deprecated' ? sdkRule : `${direction}-${sdkRule}`;
    expect(changes).toMatchObject([{ rule, severity, action }]);
    expect(changes[0].summary).not.toMatch(/undefined|[{}]/);
  });
});
