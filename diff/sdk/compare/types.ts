// Compares what can stand at one place: kinds, null, listed values and alternatives.

import { soleItem } from '../../../platform/sole-item.ts';
import type { TypeGraph, TypeRef } from '../../../schema/type-graph.ts';
import { describeType } from '../../graph/describe.ts';
import { innerTypesOf, isObject, kindOf, own, soleVariantOf, type Variant } from '../../graph/resolve.ts';
import type { RuleName } from '../../rules/table.ts';
import { type ObjectVariant, pairObjects } from './alternatives.ts';
import type { SdkPlace } from './place.ts';
import { SortedVariants } from './shape.ts';
import { compareUnionMembers } from './values.ts';
import type { SurfaceWalk } from './walk.ts';

/** Whether two types are written alike, and have neither a name nor an object in them that might differ. */
export function isSamePlainType(old: TypeRef, next: TypeRef | undefined): boolean {
  if (typeof old === 'string' || typeof next !== 'object') return old === next;
  if ('ref' in old) return false;
  if ('literal' in old) return 'literal' in next && old.literal === next.literal;
  if ('array' in old) return 'array' in next && isSamePlainType(old.array, next.array);
  if (!('union' in old && 'union' in next) || old.union.length !== next.union.length) return false;
  return old.union.every((option, index) => isSamePlainType(option, next.union[index]));
}

export function compareTypes(walk: SurfaceWalk, oldType: TypeRef, nextType: TypeRef, place: SdkPlace): void {
  if (isSamePlainType(oldType, nextType)) return;
  const [oldObject, nextObject] = [soleObjectOf(walk.old.graph, oldType), soleObjectOf(walk.next.graph, nextType)];
  if (oldObject && nextObject) walk.objects(oldObject, nextObject, place);
  else compareAlternatives(walk, oldType, nextType, place);
}

function soleObjectOf(graph: TypeGraph, type: TypeRef): ObjectVariant | undefined {
  const variant = soleVariantOf(graph, type);
  return variant && isObject(variant.type) ? (variant as ObjectVariant) : undefined;
}

function compareAlternatives(walk: SurfaceWalk, oldType: TypeRef, nextType: TypeRef, place: SdkPlace): void {
  const old = new SortedVariants(walk.old, oldType);
  const next = new SortedVariants(walk.next, nextType);
  if (old.kinds.has('unknown') || next.kinds.has('unknown')) return;
  if (walk.hasOnlyNames) {
    for (const pair of pairObjects(walk.old.graph, old.objects, walk.next.graph, next.objects).pairs)
      walk.objects(...pair, place);
    return;
  }
  for (const name of old.lists) if (!walk.successors.has(name)) walk.successors.set(name, soleItem(next.lists));
  // A call that returned nothing may return anything.
  if (oldType === 'null' && place.call) return;

  const retyped = (rule: RuleName) => {
    const [before, after] = describeBoth(old, next);
    walk.differences.add({ rule, place: homeOf(walk, old, next, place), kind: 'property', before, after });
  };
  const { pairs, removed, added } = pairObjects(walk.old.graph, old.objects, walk.next.graph, next.objects);
  const kindsRule = compareKinds(old, next);
  if (kindsRule) retyped(kindsRule);
  if (kindsRule === 'type-changed') return;
  if (old.kinds.has('null') !== next.kinds.has('null')) {
    const rule = old.kinds.has('null') ? 'became-not-nullable' : 'became-nullable';
    walk.differences.add({ rule, place: homeOf(walk, old, next, place), kind: 'property' });
  }
  for (const pair of pairs) walk.objects(...pair, place);
  compareUnionMembers(
    walk,
    old,
    next,
    place,
    old.objects.length && next.objects.length ? { removed, added } : undefined,
  );
  compareContents(walk, old, next, place);
}

function describeBoth(old: SortedVariants, next: SortedVariants): [string, string] {
  const [before, after] = [describeType(old.type), describeType(next.type)];
  const spelledOut = ({ variants }: SortedVariants) => {
    const types = variants.map(({ type, name }) => (isObject(type) && name ? { ref: name } : type));
    // A long union is cut short, so one of each kind comes first.
    const kinds = variants.map(({ type }) => kindOf(type));
    const isFirst = (index: number) => kinds.indexOf(kinds[index] ?? '') === index;
    return describeType({ union: [...types.filter((_, at) => isFirst(at)), ...types.filter((_, at) => !isFirst(at))] });
  };
  // The name of a union or a list does not say what can be given.
  const hidesKinds = ({ variants }: SortedVariants) =>
    variants.some(({ type, name, listedIn }) => !isObject(type) && name !== 'Date' && (name ?? listedIn));
  const describe = (side: SortedVariants, named: string) =>
    before === after || hidesKinds(side) ? spelledOut(side) : named;
  return [describe(old, before), describe(next, after)];
}

/** A change inside an alias is the alias's own, wherever it was seen. */
function homeOf(walk: SurfaceWalk, old: SortedVariants, next: SortedVariants, place: SdkPlace): SdkPlace {
  const name = describeType(old.type);
  const isAlias = name === describeType(next.type) && own(walk.old.graph.types, name);
  return isAlias ? walk.placeOfUnion(name, place) : place;
}

function compareKinds(old: SortedVariants, next: SortedVariants): RuleName | undefined {
  const missing = (from: SortedVariants, to: SortedVariants) =>
    [...from.kinds].filter((kind) => kind !== 'null' && !to.kinds.has(kind));
  const [lost, gained] = [missing(old, next), missing(next, old)];
  const kept = [...old.kinds].filter((kind) => kind !== 'null' && next.kinds.has(kind));
  if (lost.length > 0) return kept.length === 0 ? 'type-changed' : 'type-narrowed';
  if (gained.length > 0) return 'type-widened';
  return kept.some((kind) => old.isOpen(kind) && !next.isOpen(kind)) ? 'enum-imposed' : undefined;
}

function compareContents(walk: SurfaceWalk, old: SortedVariants, next: SortedVariants, place: SdkPlace): void {
  for (const kind of ['array', 'map'] as const) {
    const [olds, nexts] = [old.containers(kind), next.containers(kind)];
    const [first, second] = [olds[0], nexts[0]];
    if (!first || !second) continue;
    // Only through a name can a list contain itself.
    const isNamed = olds.some(({ name, listedIn }) => name ?? listedIn);
    if (isNamed && !walk.isFirstVisit(first.type, second.type)) continue;
    const content = (variants: Variant[]) => {
      const types = variants.flatMap(({ type }) => innerTypesOf(type));
      return soleItem(types) ?? { union: types };
    };
    compareTypes(walk, content(olds), content(nexts), place);
  }
}
