// `oneOf`, `anyOf` and discriminators. Variants are matched by what they are, never by their position.
import { keywordOf, type MergedSchema, type MergedSchemas, subschemas } from '../model/shape.ts';
import { discriminatorOf, schemaTagsOf, schemaVariantsOf } from '../model/variants.ts';
import { missingFrom, shortList } from './difference.ts';
import { newlyExclusive } from './exclusion.ts';
import { Matching } from './matching.ts';
import { isScalar } from './values.ts';
import { visitVariants } from './visit.ts';
import type { DocumentWalk, SchemaPair } from './walk.ts';

interface Variant {
  shape: MergedSchema;
  /** `object`, `array`, or the scalar types. */
  kind: string;
  isScalar: boolean;
  /** Its name, or that of its items. */
  name: string | undefined;
  tags: Map<string, string>;
  /** Its properties and what it requires, or those of its items. */
  traits: Set<string>;
}

const LEAST_LIKENESS = 0.5;
/** Past this many candidate pairs, variants with no name, tag or outline in common count as different. */
const MOST_CANDIDATES = 10_000;

export function compareUnions(walk: DocumentWalk, pair: SchemaPair): void {
  const old = schemaVariantsOf(walk.old, pair.oldShape).map((shape) => describe(walk.old, shape));
  const next = schemaVariantsOf(walk.next, pair.nextShape).map((shape) => describe(walk.next, shape));
  const matching = new Matching(old, next)
    .by(({ kind, name }) => name && `${kind} ${name}`)
    .by(({ kind, tags, traits }) => JSON.stringify([kind, [...tags].sort(), [...traits].sort()]))
    .by(({ kind, tags }) => (tags.size > 0 ? JSON.stringify([kind, [...tags].sort()]) : undefined));
  if (old.length * next.length <= MOST_CANDIDATES) matchByLikeness(matching, old, next);

  const wasSplit = old.filter(({ kind }) => kind === 'object').length === 1;
  const newcomers = [...matching.next].map(({ shape }) => shape);
  for (const [before, after] of matching.pairs) {
    visitVariants(
      walk,
      pair,
      before.shape,
      after.shape,
      wasSplit && (!before.name || before.name !== after.name) ? newcomers : [],
    );
  }

  // Scalars, and kinds that the other side lacks altogether, are the business of the rules for types and values.
  const unexplained = (variants: Set<Variant>, others: Variant[]) => {
    const kinds = new Set(others.map(({ kind }) => kind));
    return [...variants].filter((variant) => !variant.isScalar && kinds.has(variant.kind));
  };
  for (const variant of unexplained(matching.old, next)) {
    walk.report('variant-removed', pair, { before: labelOf(variant), old: variant.shape.node });
  }
  const added = unexplained(matching.next, old);
  if (added[0]) walk.report('variant-added', pair, { after: shortList(added.map(labelOf)), next: added[0].shape.node });

  const overlapping = pair.subject.direction === 'request' && newlyExclusive(walk, pair);
  if (overlapping) {
    const [first, second] = overlapping.map((shape) => labelOf(describe(walk.next, shape)));
    walk.report('constraint-added', pair, { detail: 'oneOf', after: `it must not fit both ${first} and ${second}` });
  }
}

function matchByLikeness(matching: Matching<Variant>, old: Variant[], next: Variant[]): void {
  const isAlone = (variant: Variant, all: Variant[]) => all.filter(({ kind }) => kind === variant.kind).length === 1;
  const candidates = [...matching.old].flatMap((before) =>
    [...matching.next]
      .filter((after) => after.kind === before.kind)
      .map((after) => ({ before, after, likeness: likenessOf(before, after) })),
  );
  for (const { before, after, likeness } of candidates.sort((a, b) => b.likeness - a.likeness)) {
    const isFree = matching.old.has(before) && matching.next.has(after);
    const hasNoRival = isAlone(before, old) || isAlone(after, next);
    if (
      isFree &&
      (likeness >= LEAST_LIKENESS || (hasNoRival && (likeness > 0 || old.length === 1 || before.traits.size === 0)))
    ) {
      matching.join(before, after);
    }
  }
  // Several variants may have been merged into one that has all their properties.
  for (const before of matching.old) {
    const covers = (after: Variant) => missingFrom(after.traits, before.traits).every((trait) => trait.startsWith('!'));
    // One that had them all along has taken nothing in: a named variant has simply left.
    const coveredAlready = (after: Variant) =>
      before.name !== undefined && old.some((was) => was.name === after.name && was.name && covers(was));
    const merged = next.find(
      (after) => after.kind === before.kind && likenessOf(before, after) > 0 && covers(after) && !coveredAlready(after),
    );
    if (merged && !before.isScalar) matching.join(before, merged);
  }
}

/** The share of traits in common, or -1 where a tag says that they are different things. */
function likenessOf(old: Variant, next: Variant): number {
  for (const [name, value] of old.tags) if ((next.tags.get(name) ?? value) !== value) return -1;
  const common = old.traits.size - missingFrom(next.traits, old.traits).length;
  const all = old.traits.size + next.traits.size - common;
  return all === 0 ? 1 : common / all;
}

function describe(shapes: MergedSchemas, shape: MergedSchema): Variant {
  const items = subschemas(shape, 'items');
  const inner = items.length > 0 ? shapes.of(items) : shape;
  const traits = [...inner.properties.keys(), ...[...inner.required].map((name) => `!${name}`)];
  if (inner !== shape) traits.push(`${inner.types}[]`);
  if (inner.values) traits.push('enum');
  return {
    shape,
    kind: shape.types?.join(' or ').replace('integer', 'number') ?? 'object',
    isScalar: shape.types?.every(isScalar) ?? false,
    // A variant that is written in place takes no name from its union.
    name:
      inner.parts.length > 1 && !inner.node.value.$ref && !inner.node.value.allOf
        ? shapes.nameOf(inner.node)
        : inner.name,
    tags: schemaTagsOf(shapes, inner),
    traits: new Set(traits),
  };
}

function labelOf({ shape, kind, name, tags }: Variant): string {
  const [tag] = tags;
  const title = keywordOf(shape, 'title');
  const known = name ?? (tag && `${tag[0]}: ${tag[1]}`) ?? (typeof title === 'string' ? title : undefined);
  if (kind === 'array') return known ? `a list of \`${known}\`` : 'a list';
  if (known) return `\`${known}\``;
  const names = [...(shape.required.size > 0 ? shape.required : shape.properties.keys())];
  return names.length > 0 ? `an object with ${shortList(names)}` : 'any object';
}

export function compareDiscriminators(walk: DocumentWalk, pair: SchemaPair): void {
  const old = discriminatorOf(walk.old, pair.oldShape);
  const next = discriminatorOf(walk.next, pair.nextShape);
  if (!old && !next) return;
  const [before, after] = [old, next].map((side) => side && `\`${side.property}\``);
  if (!old || !next) {
    walk.report(old ? 'discriminator-removed' : 'discriminator-added', pair, { before, after });
    return;
  }
  if (before !== after) walk.report('discriminator-changed', pair, { detail: 'discriminator', before, after });

  const matching = new Matching(old.subtypes, next.subtypes)
    .by(([value]) => value)
    .by(([, node], side) => walk[side].nameOf(node));
  // In a union the subtypes are its variants, and are compared as such.
  const isUnion = pair.oldShape.branches.length > 0 || pair.nextShape.branches.length > 0;
  for (const [[was, oldNode], [is, nextNode]] of matching.pairs) {
    const detail = `discriminator value for ${walk.old.nameOf(oldNode)}`;
    if (was !== is)
      walk.report('discriminator-changed', pair, { detail, value: was, before: `\`${was}\``, after: `\`${is}\`` });
    if (!isUnion) visitVariants(walk, pair, walk.old.of([oldNode]), walk.next.of([nextNode]), []);
  }
  if (isUnion) return;
  for (const [value] of matching.old) walk.report('variant-removed', pair, { before: `\`${value}\`` });
  const added = [...matching.next].map(([value]) => `\`${value}\``);
  if (added.length > 0) walk.report('variant-added', pair, { after: shortList(added) });
}
