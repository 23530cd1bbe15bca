// `oneOf` refuses a value that fits two of its alternatives, which a plain object or `anyOf` accepted.
import { declarerOf, type MergedSchema, type MergedSchemas } from '../model/shape.ts';
import { discriminatorOf, schemaVariantsOf } from '../model/variants.ts';
import { offers } from './properties.ts';
import { forbidsOthers } from './subschemas.ts';
import type { DocumentWalk, SchemaPair } from './walk.ts';

/** Of a union with more, only the first so many are tried against each other. */
const MOST_ALTERNATIVES = 100;

/** Two alternatives of a new `oneOf` that one value of the old schema can both fit. */
export function newlyExclusive(walk: DocumentWalk, { oldShape, nextShape }: SchemaPair): MergedSchema[] | undefined {
  const isExclusive = (shape: MergedSchema) => shape.branches.length > 0 && declarerOf(shape, 'oneOf');
  if (isExclusive(oldShape) || !isExclusive(nextShape) || discriminatorOf(walk.next, nextShape)) return undefined;
  const couldBeSent = ({ required, properties }: MergedSchema) => {
    const names = required.size > 0 ? [...required] : [...properties.keys()];
    const known = names.filter((name) => offers(walk.old, oldShape, name));
    // One that is mostly new is an added alternative, and no part of a split.
    return known.length * 2 > names.length && known.length >= required.size;
  };
  const alternatives = schemaVariantsOf(walk.next, nextShape).filter(couldBeSent).slice(0, MOST_ALTERNATIVES);
  for (const [index, first] of alternatives.entries()) {
    const second = alternatives
      .slice(index + 1)
      .find((other) => admits(walk.next, first, other) && admits(walk.next, other, first));
    if (second) return [first, second];
  }
  return undefined;
}

/** Whether a schema can accept the properties that another requires. */
function admits(shapes: MergedSchemas, schema: MergedSchema, other: MergedSchema): boolean {
  if (declarerOf(schema, 'not')) return false;
  return [...other.required].every((name) => {
    const [own, theirs] = [schema, other].map(({ properties }) => properties.get(name));
    if (!own) return !forbidsOthers(schema);
    if (!theirs) return true;
    const [one, another] = [shapes.of(own), shapes.of(theirs)];
    return mayMeet(one.values, another.values) && mayMeet(one.types, another.types);
  });
}

function mayMeet(some: unknown[] | undefined, others: unknown[] | undefined): boolean {
  return !some || !others || some.some((item) => others.includes(item));
}
