// Compares what can stand at one place: kinds, null, listed values and alternatives.
import type { TypeRef } from '../../../schema/type-graph.ts';
import { describeType } from '../../graph/describe.ts';
import { only } from '../../graph/moves.ts';
import { isObject, kindOf, literalOf, own, partsOf, type Variant, variantsOf } from '../../graph/resolve.ts';
import type { Surface } from '../surface.ts';
import { type ObjectVariant, pairObjects, tagsOf } from './alternatives.ts';
import type { Place } from './place.ts';
import type { RuleId } from './rules.ts';
import type { Walk } from './walk.ts';

/** The alternatives of one type, sorted by what they are. */
class Shape {
  readonly variants: Variant[];
  readonly kinds: Set<string>;
  readonly objects: ObjectVariant[];
  readonly values = new Map<unknown, Variant>();

  constructor(
    readonly surface: Surface,
    readonly type: TypeRef,
  ) {
    this.variants = variantsOf(surface.graph, type);
    this.kinds = new Set(this.variants.map(({ type }) => kindOf(type)));
    this.objects = this.variants.filter((variant): variant is ObjectVariant => isObject(variant.type));
    for (const variant of this.variants) {
      const value = literalOf(variant.type);
      if (value !== undefined) this.values.set(value, variant);
    }
  }

  /** Whether it takes any value of that kind. */
  isOpen(kind: string): boolean {
    return (
      this.variants.some(({ type }) => type === kind) ||
      (kind === 'boolean' && this.values.has(true) && this.values.has(false))
    );
  }

  containers(kind: 'array' | 'map'): Variant[] {
    return this.variants.filter(({ type }) => typeof type === 'object' && kind in type);
  }

  get lists(): string[] {
    return [...new Set(this.variants.flatMap(({ listedIn }) => listedIn ?? []))];
  }
}

export function compareTypes(walk: Walk, oldType: TypeRef, nextType: TypeRef, place: Place): void {
  if (typeof oldType === 'string' && oldType === nextType) return;
  const old = new Shape(walk.old, oldType);
  const next = new Shape(walk.next, nextType);
  if (old.kinds.has('unknown') || next.kinds.has('unknown')) return;
  for (const name of old.lists) if (!walk.successors.has(name)) walk.successors.set(name, only(next.lists));
  // A call that returned nothing may return anything.
  if (oldType === 'null' && place.call) return;

  const retyped = (rule: RuleId) => {
    const [before, after] = describeBoth(old, next);
    walk.findings.add({ rule, place: homeOf(walk, old, next, place), kind: 'property', before, after });
  };
  const { pairs, removed, added } = pairObjects(walk.old.graph, old.objects, walk.next.graph, next.objects);
  const kindsRule = compareKinds(old, next);
  if (kindsRule) retyped(kindsRule);
  if (kindsRule === 'type-changed') return;
  if (old.kinds.has('null') !== next.kinds.has('null')) {
    const rule = old.kinds.has('null') ? 'became-not-nullable' : 'became-nullable';
    walk.findings.add({ rule, place: homeOf(walk, old, next, place), kind: 'property' });
  }
  for (const pair of pairs) walk.objects(...pair, place);
  compareValues(walk, old, next, place, old.objects.length && next.objects.length ? { removed, added } : undefined);
  compareContents(walk, old, next, place);
}

function describeBoth(old: Shape, next: Shape): [string, string] {
  const [before, after] = [describeType(old.type), describeType(next.type)];
  const spelledOut = ({ variants }: Shape) =>
    describeType({ union: variants.map(({ type, name }) => (isObject(type) && name ? { ref: name } : type)) });
  return before === after ? [spelledOut(old), spelledOut(next)] : [before, after];
}

/** A change inside an alias is the alias's own, wherever it was seen. */
function homeOf(walk: Walk, old: Shape, next: Shape, place: Place): Place {
  const name = describeType(old.type);
  const isAlias = name === describeType(next.type) && own(walk.old.graph.types, name);
  return isAlias ? walk.placeOfUnion(name, place) : place;
}

function compareKinds(old: Shape, next: Shape): RuleId | undefined {
  const missing = (from: Shape, to: Shape) => [...from.kinds].filter((kind) => kind !== 'null' && !to.kinds.has(kind));
  const [lost, gained] = [missing(old, next), missing(next, old)];
  const kept = [...old.kinds].filter((kind) => kind !== 'null' && next.kinds.has(kind));
  if (lost.length > 0) return kept.length === 0 ? 'type-changed' : 'type-narrowed';
  if (gained.length > 0) return 'type-widened';
  return kept.some((kind) => old.isOpen(kind) && !next.isOpen(kind)) ? 'values-restricted' : undefined;
}

function compareContents(walk: Walk, old: Shape, next: Shape, place: Place): void {
  for (const kind of ['array', 'map'] as const) {
    const [olds, nexts] = [old.containers(kind), next.containers(kind)];
    const [first, second] = [olds[0], nexts[0]];
    if (!first || !second) continue;
    // Only through a name can a list contain itself.
    const isNamed = olds.some(({ name, listedIn }) => name ?? listedIn);
    if (isNamed && !walk.isFirstVisit(first.type, second.type)) continue;
    const content = (variants: Variant[]) => {
      const types = variants.flatMap(({ type }) => partsOf(type));
      return only(types) ?? { union: types };
    };
    compareTypes(walk, content(olds), content(nexts), place);
  }
}

/** What an alternative is known by: its tag, or else its name. */
function identityOf({ graph }: Surface, { type, name, listedIn }: ObjectVariant): string {
  const tags = tagsOf(graph, type);
  const tag = tags.get('type')?.[0] ?? [...tags.values()].flat().find((value) => typeof value === 'string');
  return String(tag ?? (name === listedIn ? undefined : name) ?? describeType(type));
}

function compareValues(
  walk: Walk,
  old: Shape,
  next: Shape,
  place: Place,
  objects?: Record<'removed' | 'added', ObjectVariant[]>,
): void {
  const missing = (from: Shape, to: Shape, alternatives: ObjectVariant[] = []) => [
    ...[...from.values]
      .filter(([value]) => !to.values.has(value) && !to.isOpen(typeof value) && to.kinds.has(typeof value))
      .map(([value, { listedIn }]) => ({ value: String(value), listedIn })),
    ...alternatives.map((variant) => ({ value: identityOf(from.surface, variant), listedIn: variant.listedIn })),
  ];
  // Versions and events are reported once, on their own.
  const isReported = ({ version, facts }: Surface, value: string) =>
    value === version ||
    value === facts.apiVersion?.value ||
    !own(walk.old.graph.events, value) !== !own(walk.next.graph.events, value);

  const removed = missing(old, next, objects?.removed).filter(({ value }) => !isReported(walk.old, value));
  const added = missing(next, old, objects?.added).filter(({ value }) => !isReported(walk.next, value));
  const successor = only(next.lists);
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
    walk.findings.add({
      rule: 'value-replaced',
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
    walk.findings.add({ rule: 'value-removed', place: homeIn(listedIn), kind: 'value', value });
  }
  for (const { value, listedIn } of added) {
    const list = listedIn && (old.lists.includes(listedIn) ? listedIn : only(old.lists));
    walk.findings.add({ rule: 'value-added', place: homeIn(list), kind: 'value', value });
  }
}
