// Members of a union that came or went: literal values, and objects that are told apart by one.

import { soleItem } from '../../../platform/sole-item.ts';
import { describeType } from '../../graph/describe.ts';
import { own } from '../../graph/resolve.ts';
import type { Surface } from '../package/surface.ts';
import { type ObjectVariant, tagsOf } from './alternatives.ts';
import type { SdkPlace } from './place.ts';
import type { SortedVariants } from './shape.ts';
import type { SurfaceWalk } from './walk.ts';

/** What an alternative is known by: a tag that the others lack, or else its name. */
function identityOf(
  { type, name, listedIn }: ObjectVariant,
  { surface }: SortedVariants,
  others: SortedVariants,
): string {
  const isOwn = ([member, [value]]: [string, unknown[]]) =>
    typeof value === 'string' &&
    !others.objects.some(({ type }) => tagsOf(others.surface.graph, type).get(member)?.includes(value));
  const tags = new Map([...tagsOf(surface.graph, type)].filter(isOwn));
  const [tag] = tags.get('type') ?? [...tags.values()].flat();
  return String(tag ?? (name === listedIn ? undefined : name) ?? describeType(type));
}

export function compareUnionMembers(
  walk: SurfaceWalk,
  old: SortedVariants,
  next: SortedVariants,
  place: SdkPlace,
  objects?: Record<'removed' | 'added', ObjectVariant[]>,
): void {
  const missing = (from: SortedVariants, to: SortedVariants, alternatives: ObjectVariant[] = []) => [
    ...[...from.values]
      .filter(([value]) => !to.values.has(value) && !to.isOpen(typeof value) && to.kinds.has(typeof value))
      .map(([value, { listedIn }]) => ({ value: String(value), listedIn })),
    ...alternatives.map((variant) => ({ value: identityOf(variant, from, to), listedIn: variant.listedIn })),
  ];
  // Versions and events are reported once, on their own.
  const isReported = ({ version, facts }: Surface, value: string) =>
    value === version ||
    value === facts.apiVersion?.value ||
    !own(walk.old.graph.events, value) !== !own(walk.next.graph.events, value);

  const removed = missing(old, next, objects?.removed).filter(({ value }) => !isReported(walk.old, value));
  const added = missing(next, old, objects?.added).filter(({ value }) => !isReported(walk.next, value));
  const successor = soleItem(next.lists);
  const homeIn = (list: string | undefined) => {
    const isSameList = list !== undefined && (next.lists.includes(list) || !own(walk.next.graph.types, list));
    return isSameList ? walk.placeOfUnion(list, place, next.lists.includes(list) ? list : successor) : place;
  };
  const [sole] = old.variants.length === 1 && next.variants.length === 1 ? added : [];
  if (sole && removed[0]) {
    const { value } = removed[0];
    const replacement = { path: sole.value, cardinality: 'one' } as const;
    // A constant of the package, such as its user agent, is nothing that a caller depends on.
    const atMost = place.wire || place.directions.includes('request') ? undefined : 'info';
    walk.differences.add({
      rule: 'constant-changed',
      place,
      kind: 'value',
      value,
      before: value,
      after: sole.value,
      replacement,
      atMost,
    });
    return;
  }
  for (const { value, listedIn } of removed) {
    walk.differences.add({ rule: 'enum-value-removed', place: homeIn(listedIn), kind: 'value', value });
  }
  for (const { value, listedIn } of added) {
    const list = listedIn && (old.lists.includes(listedIn) ? listedIn : soleItem(old.lists));
    walk.differences.add({ rule: 'enum-value-added', place: homeIn(list), kind: 'value', value });
  }
}
