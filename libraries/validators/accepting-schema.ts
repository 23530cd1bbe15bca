import type { Members } from '../runtime.ts';

/**
 * A validator's whole module, and any schema made with it. It accepts every value, since the inputs of a run are made
 * up and would fail real validation. What a schema requires is the scan's to find.
 *
 * Each of `checks` makes its result from the value, wherever that stands among the arguments.
 */
export function acceptingSchema(checks: Record<string, (value: unknown) => unknown>): object {
  const members: Members = {
    [Symbol.iterator]: () => [].values(),
    [Symbol.toPrimitive]: () => 'schema',
  };
  for (const [name, check] of Object.entries(checks))
    members[name] = (...values: unknown[]) => check(values.find((value) => value !== schema));
  const schema: object = new Proxy(Object.bind(null), {
    get(_, key) {
      if (Object.hasOwn(members, key) || typeof key === 'symbol' || key === 'then') return members[key];
      return key.endsWith('Error') ? NeverThrown : schema;
    },
    has: () => true,
    apply: () => schema,
    construct: () => schema,
  });
  return schema;
}

class NeverThrown extends Error {}
