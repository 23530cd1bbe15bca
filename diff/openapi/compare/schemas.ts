import type { MergedSchema } from '../model/shape.ts';
import { isExtension } from '../read/node.ts';
import { compareConstraints } from './constraints.ts';
import { compareProperties } from './properties.ts';
import { compareSubschemas } from './subschemas.ts';
import { compareDiscriminators, compareUnions } from './unions.ts';
import { compareEnums, compareSchemaTypes } from './values.ts';
import { allUnchanged } from './visit.ts';
import type { DocumentWalk, SchemaPair } from './walk.ts';

const COMMON_KEYWORDS = new Set([
  ...['$ref', 'allOf', 'oneOf', 'anyOf', 'type', 'nullable', 'enum', 'const', 'properties', 'required'],
  ...['title', 'description', 'example', 'examples', 'default'],
]);

/** Works through the queued pairs, and those that they lead to. */
export function compareSchemas(walk: DocumentWalk): void {
  for (const pair of walk.pairs) comparePair(walk, pair);
}

function comparePair(walk: DocumentWalk, pair: SchemaPair): void {
  const { oldShape: old, nextShape: next, isVariant } = pair;
  if (isVariant && allUnchanged(walk, old.parts, next.parts)) return;
  if (old.incomplete || next.incomplete) {
    compareProperties(walk, pair);
    return;
  }
  if (!isVariant) {
    if (!compareSchemaTypes(walk, pair)) return;
    compareEnums(walk, pair);
    compareDiscriminators(walk, pair);
    if (old.branches.length > 0 || next.branches.length > 0) {
      compareUnions(walk, pair);
      return;
    }
  }
  compareProperties(walk, pair);
  // Where one side allows any type, its lack of constraints is the same fact.
  if (!old.types !== !next.types || (isUnconstrained(old) && isUnconstrained(next))) return;
  compareConstraints(walk, pair);
  compareSubschemas(walk, pair);
}

/** Spares the commonest schemas the search for some forty keywords. */
function isUnconstrained({ parts }: MergedSchema): boolean {
  for (const { value } of parts)
    for (const keyword in value) if (!COMMON_KEYWORDS.has(keyword) && !isExtension(keyword)) return false;
  return true;
}
