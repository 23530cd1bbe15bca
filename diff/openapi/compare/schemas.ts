import { compareConstraints } from './constraints.ts';
import { compareProperties } from './properties.ts';
import { compareSubschemas } from './subschemas.ts';
import { compareDiscriminators, compareUnions } from './unions.ts';
import { compareTypes, compareValues } from './values.ts';
import { allUnchanged } from './visit.ts';
import type { Pair, Walk } from './walk.ts';

/** Works through the queued pairs, and those that they lead to. */
export function compareSchemas(walk: Walk): void {
  for (const pair of walk.pairs) comparePair(walk, pair);
}

function comparePair(walk: Walk, pair: Pair): void {
  const { oldShape: old, nextShape: next, isVariant } = pair;
  if (isVariant && allUnchanged(walk, old.parts, next.parts)) return;
  if (old.incomplete || next.incomplete) {
    compareProperties(walk, pair);
    return;
  }
  if (!isVariant) {
    if (!compareTypes(walk, pair)) return;
    compareValues(walk, pair);
    compareDiscriminators(walk, pair);
    if (old.branches.length > 0 || next.branches.length > 0) {
      compareUnions(walk, pair);
      return;
    }
  }
  compareProperties(walk, pair);
  // Where one side allows any type, its lack of constraints is the same fact.
  if (!old.types !== !next.types) return;
  compareConstraints(walk, pair);
  compareSubschemas(walk, pair);
}
