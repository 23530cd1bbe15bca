import fc from 'fast-check';
import { dump } from 'js-yaml';
import { describe, expect, it } from 'vitest';
import { api, changesBetween, json, ref, returning } from './documents.ts';

const NAMES = ['A', 'B', 'C', 'D'];
const RUNS = { seed: 20_26, numRuns: 150 };

const scalar = fc.oneof(
  fc.constantFrom(
    { type: 'string' },
    { type: 'boolean' },
    { type: 'string', maxLength: 9 },
    { type: 'integer', minimum: 1 },
  ),
  fc.subarray(['x', 'y', 'z'], { minLength: 1 }).map((values) => ({ type: 'string', enum: values })),
  fc.constant({ type: 'string', nullable: true }),
);
const { object } = fc.letrec((tie) => ({
  schema: fc.oneof(
    { maxDepth: 3 },
    scalar,
    fc.constantFrom(...NAMES).map(ref),
    tie('object'),
    tie('schema').map((items) => ({ type: 'array', items })),
    fc.subarray(NAMES, { minLength: 2 }).map((names) => ({ oneOf: [{ type: 'string' }, ...names.map(ref)] })),
  ),
  object: fc
    .tuple(fc.dictionary(fc.constantFrom('p', 'q', 'r', 's'), tie('schema'), { minKeys: 1, maxKeys: 3 }), fc.boolean())
    .map(([properties, isRequired]) => ({
      type: 'object',
      properties,
      required: isRequired ? Object.keys(properties) : [],
    })),
}));

/** Every named schema is both sent and received, and has a tag and a field of its own. */
const documents = fc.array(object, { minLength: 4, maxLength: 4 }).map((objects) => {
  const paths = NAMES.map((name) => [
    `/${name}/{id}`,
    { post: { requestBody: json(ref(name)), ...returning(ref(name)) } },
  ]);
  const schemas = NAMES.map((name, index) => {
    const own = { tag: { type: 'string', enum: [name.toLowerCase()] }, own: { type: 'string', enum: ['on', 'off'] } };
    return [name, { ...objects[index], properties: { ...objects[index].properties, ...own } }];
  });
  return JSON.parse(JSON.stringify(api(Object.fromEntries(paths), Object.fromEntries(schemas))));
});

/** Rewrites every object, from the leaves up. */
const everywhere = (rewrite) => (document) =>
  JSON.parse(JSON.stringify(document), (_key, value) => (value?.constructor === Object ? rewrite(value) : value));
const respelled = (pattern, replacement) => (document) =>
  JSON.parse(JSON.stringify(document).replace(pattern, replacement));

const REWRITES = {
  'reverse keys': everywhere((value) => Object.fromEntries(Object.entries(value).reverse())),
  'reverse unions': everywhere((value) => (value.oneOf ? { ...value, oneOf: value.oneOf.toReversed() } : value)),
  'add prose': everywhere((value) => (value.type ? { ...value, description: 'Prose.' } : value)),
  'spell null as a type': everywhere(({ nullable, ...value }) =>
    nullable ? { ...value, type: [value.type, 'null'] } : value,
  ),
  'spell enums as constants': everywhere(({ enum: values, ...value }) =>
    values ? { ...value, anyOf: values.map((one) => ({ const: one })) } : value,
  ),
  'wrap references': everywhere((value) => (value.$ref ? { allOf: [value] } : value)),
  'split objects': everywhere(({ properties, ...value }) =>
    properties
      ? { allOf: [value, ...Object.entries(properties).map((entry) => ({ properties: Object.fromEntries([entry]) }))] }
      : value,
  ),
  'rename components': respelled(/(schemas\/|")([A-D])(":\{|"\})/g, '$1New$2$3'),
  'rename path parameters': respelled(/\{id\}/g, '{key}'),
  'extract list items': (document) => {
    const extracted = {};
    const rewritten = everywhere((value) => {
      if (!value.items) return value;
      const name = `Item${Object.keys(extracted).length}`;
      extracted[name] = value.items;
      return { ...value, items: ref(name) };
    })(document);
    Object.assign(rewritten.components.schemas, extracted);
    return rewritten;
  },
};
const rewrites = fc.shuffledSubarray(Object.keys(REWRITES));
const rewritten = (document, names) => names.reduce((result, name) => REWRITES[name](result), document);

const BREAKS = {
  'response-property-removed': (schema) => delete schema.properties.own,
  'response-type-changed': (schema) => Object.assign(schema.properties, { own: { type: 'integer' } }),
  'response-became-nullable': (schema) => Object.assign(schema.properties.own, { nullable: true }),
  'request-property-became-required': (schema) => schema.required.push('own'),
  'request-enum-value-removed': (schema) => schema.properties.own.enum.pop(),
};

describe('any document', () => {
  it('equals itself under rewrites that keep its meaning', async () => {
    const property = fc.asyncProperty(documents, rewrites, rewrites, async (document, first, second) => {
      expect(await changesBetween(rewritten(document, first), dump(rewritten(document, second)))).toEqual([]);
    });
    await fc.assert(property, RUNS);
  });

  it('shows an injected break once, and nothing else, however it is rewritten', async () => {
    const breaks = fc.constantFrom(...Object.keys(BREAKS));
    const property = fc.asyncProperty(
      documents,
      rewrites,
      fc.constantFrom(...NAMES),
      breaks,
      async (document, names, owner, rule) => {
        const broken = structuredClone(document);
        BREAKS[rule](broken.components.schemas[owner]);
        const changes = await changesBetween(document, rewritten(broken, names));
        expect(changes.filter((change) => change.rule === rule)).toMatchObject([
          { severity: 'breaking', target: { owners: [owner] } },
        ]);
        expect(changes.length).toBeLessThanOrEqual(2);
      },
    );
    await fc.assert(property, RUNS);
  });
});
