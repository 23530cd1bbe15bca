// Types and enums. Both are judged over a whole union, so that `type: [a, b]` and `anyOf` read alike.
import { canonicalJson } from '../../../platform/hash.ts';
import { folded } from '../../../text/names.ts';
import { keywordOf, type MergedSchema, type MergedSchemas } from '../model/shape.ts';
import { schemaVariantsOf, typesOf } from '../model/variants.ts';
import { isDocumentObject } from '../read/node.ts';
import { missingFrom, shortList } from './difference.ts';
import type { DocumentWalk, SchemaPair } from './walk.ts';

/** The values of one type. An open set allows others besides. */
interface ValueSet {
  values: Set<string>;
  isOpen: boolean;
}

export function isScalar(type: string): boolean {
  return type !== 'object' && type !== 'array';
}

/** A value as text. `1.0` and `1` are the same number, but not the same string. */
export function spelled(value: unknown, { types }: MergedSchema): string {
  if (isDocumentObject(value)) return canonicalJson(value);
  const isNumeric = types?.every((type) => type === 'number' || type === 'integer') && Number.isFinite(Number(value));
  return String(isNumeric && value !== '' ? Number(value) : value);
}

/** Gives false where the two have no type in common, so that nothing more is worth saying. */
export function compareSchemaTypes(walk: DocumentWalk, pair: SchemaPair): boolean {
  const old = typesOf(walk.old, pair.oldShape);
  const next = typesOf(walk.next, pair.nextShape);
  if (String(old) === String(next)) return true;
  const [before, after] = [old, next].map((types) => types && (types.join(' or ') || 'null'));
  if (!old || !next) {
    walk.report(old ? 'type-undeclared' : 'type-declared', pair, { before, after });
    return true;
  }
  const allows = (types: string[]) => (type: string) =>
    types.includes(type) ||
    (type === 'integer' && types.includes('number')) ||
    (pair.subject.isText === true && isScalar(type) && types.includes('string'));
  const [keepsAll, addsNone] = [old.every(allows(next)), next.every(allows(old))];
  if (keepsAll && addsNone) return true;
  walk.report(keepsAll ? 'type-widened' : addsNone ? 'type-narrowed' : 'type-changed', pair, { before, after });
  return old.some(allows(next)) || next.some(allows(old));
}

export function compareEnums(walk: DocumentWalk, pair: SchemaPair): void {
  const nextSets = valueSetsOf(walk.next, pair.nextShape);
  for (const [type, old] of valueSetsOf(walk.old, pair.oldShape)) {
    const next = nextSets.get(type);
    if (!next) continue;
    if (old.isOpen === next.isOpen) compareMembers(walk, pair, old, next);
    else if (old.isOpen) walk.report('enum-imposed', pair, { after: quoted(next.values) });
    else walk.report('enum-lifted', pair, { before: quoted(old.values) });
  }
}

function compareMembers(walk: DocumentWalk, pair: SchemaPair, old: ValueSet, next: ValueSet): void {
  const removed = missingFrom(next.values, old.values);
  const added = missingFrom(old.values, next.values);
  const [first] = added;
  if (!old.isOpen && old.values.size === 1 && next.values.size === 1 && first !== undefined) {
    const replacement = { path: first, cardinality: 'one' } as const;
    walk.report('constant-changed', pair, {
      value: removed[0],
      before: quoted(removed),
      after: quoted(added),
      replacement,
    });
    return;
  }
  // An open set that stops listing anything has retired nothing.
  if (old.isOpen && next.values.size === 0) return;
  const respellings = new Map(added.map((value) => [folded(value), value]));
  const fresh = new Set(added);
  for (const value of removed) {
    const path = respellings.get(folded(value));
    const facts = { value, before: quoted([value]) };
    if (path === undefined) {
      walk.report(old.isOpen ? 'known-value-removed' : 'enum-value-removed', pair, facts);
      continue;
    }
    fresh.delete(path);
    walk.report('enum-value-renamed', pair, {
      ...facts,
      after: quoted([path]),
      replacement: { path, cardinality: 'one' },
    });
  }
  if (fresh.size === 0) return;
  const value = fresh.size === 1 ? [...fresh][0] : undefined;
  walk.report(old.isOpen ? 'known-value-added' : 'enum-value-added', pair, { value, after: quoted([...fresh]) });
}

function valueSetsOf(shapes: MergedSchemas, shape: MergedSchema): Map<string, ValueSet> {
  const sets = new Map<string, ValueSet>();
  for (const variant of schemaVariantsOf(shapes, shape)) {
    const examples = keywordOf(variant, 'x-extensible-enum');
    const values = variant.values ?? (Array.isArray(examples) ? examples : []);
    for (const declared of variant.types ?? []) {
      const type = declared === 'integer' ? 'number' : declared;
      const set = sets.get(type) ?? { values: new Set(), isOpen: false };
      sets.set(type, set);
      for (const value of values) {
        if (variant.types?.length === 1 || typeof value === type) set.values.add(spelled(value, variant));
      }
      set.isOpen ||= !variant.values;
    }
  }
  const booleans = sets.get('boolean');
  if (booleans?.isOpen) sets.set('boolean', { values: new Set(['true', 'false']), isOpen: false });
  return sets;
}

function quoted(values: Iterable<string>): string {
  return shortList([...values].map((value) => `\`${value || '""'}\``));
}
