// Which object of a new union continues which of the old one.

import { soleItem } from '../../../platform/sole-item.ts';
import type { Member, ObjectType, TypeGraph } from '../../../schema/type-graph.ts';
import { literalOf, own, type Variant, variantsOf } from '../../graph/resolve.ts';

export type ObjectVariant = Variant<ObjectType>;

/** Below this, two objects with different names are different things. */
const LEAST_SIMILARITY = 0.25;

const tagCache = new WeakMap<ObjectType, Map<string, unknown[]>>();

/** The members that tell alternatives apart: those with a single possible value, and a `type` with a few. */
export function tagsOf(graph: TypeGraph, object: ObjectType): Map<string, unknown[]> {
  let tags = tagCache.get(object);
  if (!tags) {
    tags = new Map();
    for (const [name, { type }] of Object.entries(object.members)) {
      if (typeof type === 'string') continue;
      const values = variantsOf(graph, type).map((variant) => literalOf(variant.type));
      if ((values.length === 1 || name === 'type') && !values.includes(undefined)) tags.set(name, values);
    }
    tagCache.set(object, tags);
  }
  return tags;
}

/** Whether no value can be of both, by their tags. */
export function areDisjoint(oldGraph: TypeGraph, old: ObjectType, graph: TypeGraph, next: ObjectType): boolean {
  const others = tagsOf(graph, next);
  for (const [name, values] of tagsOf(oldGraph, old)) {
    if (others.get(name)?.every((value) => !values.includes(value))) return true;
  }
  return false;
}

/** From 0 to 1: the share of member names in common. One that is optional on a single side counts a little less. */
export function similarity(old: ObjectType, next: ObjectType): number {
  let shared = 0;
  let weight = 0;
  for (const [name, member] of Object.entries(old.members)) {
    const counterpart = own(next.members, name);
    if (!counterpart) continue;
    shared += 1;
    weight += counterpart.optional === member.optional ? 1 : 0.9;
  }
  const all = Object.keys(old.members).length + Object.keys(next.members).length - shared;
  return all === 0 ? 1 : weight / all;
}

/** Whether one data type has given way to another altogether. That is one change, not one for each member. */
export function isUnrelated(old: ObjectType, next: ObjectType, livesOn: boolean): boolean {
  // Capitals are the types and classes of a namespace.
  const names = Object.keys(old.members).filter((name) => !/^[A-Z]/.test(name));
  const kept = names.filter((name) => own(next.members, name)).length;
  if (names.length === 0 || old.calls || old.constructs) return false;
  return livesOn ? kept < names.length / 2 && similarity(old, next) < LEAST_SIMILARITY : kept === 0 && names.length > 2;
}

const CARRIERS = /^(data|result|body|value)$/;
const WRAPPING = /^(errors?|headers|status|statusCode|statusText|ok|request|response|rawResponse|config)$/;

/** Whether an object is an SDK's wrapper around an answer, as `{ data, error }` is. The provider never sends it. */
export function isEnvelope({ members }: ObjectType): boolean {
  const others = Object.keys(members).filter((name) => !WRAPPING.test(name));
  return others.length === 1 && CARRIERS.test(others[0] ?? '') && Object.keys(members).length > 1;
}

function hasSameNames(a: ObjectType, b: ObjectType): boolean {
  const names = Object.keys(a.members);
  return names.length === Object.keys(b.members).length && names.every((name) => own(b.members, name));
}

/** The arms of `{ data: T; error: null } | { data: null; error: E }` differ only in which member is null. */
function sharedNulls(a: ObjectType, b: ObjectType): number {
  return Object.entries(a.members).filter(
    ([name, { type }]) => type === 'null' && own(b.members, name)?.type === 'null',
  ).length;
}

/** One object for several alternatives: it has every member, and requires those that all of them require. */
function merged(variants: ObjectVariant[]): ObjectVariant {
  const names = new Set(variants.flatMap(({ type }) => Object.keys(type.members)));
  const entries = [...names].map((name): [string, Member] => {
    const members = variants.flatMap(({ type }) => own(type.members, name) ?? []);
    const optional = members.length < variants.length || members.some((member) => member.optional);
    return [name, { type: { union: [...new Set(members.map(({ type }) => type))] }, ...(optional && { optional }) }];
  });
  const calls = variants.flatMap(({ type }) => type.calls ?? []);
  return {
    type: { members: Object.fromEntries(entries), ...(calls.length > 0 && { calls }) },
    name: soleItem([...new Set(variants.map(({ listedIn }) => listedIn))]) ?? variants[0]?.name,
  };
}

export interface Pairing {
  pairs: [ObjectVariant, ObjectVariant][];
  removed: ObjectVariant[];
  added: ObjectVariant[];
}

/** Pairs by name, then by tag, then by members. An object that was split is paired with all of its parts at once. */
export function pairObjects(
  oldGraph: TypeGraph,
  olds: ObjectVariant[],
  graph: TypeGraph,
  nexts: ObjectVariant[],
): Pairing {
  const continued = new Set<ObjectVariant>();
  const successors = (old: ObjectVariant): ObjectVariant[] => {
    if (olds.length === 1 && nexts.length === 1) return nexts;
    const fits = ({ type }: ObjectVariant) =>
      !type.calls === !old.type.calls && !areDisjoint(oldGraph, old.type, graph, type);
    const namesakes = nexts.filter(({ name }) => name !== undefined && name === old.name && name !== old.listedIn);
    if (namesakes.some(fits)) return namesakes;
    const tags = [...tagsOf(oldGraph, old.type)];
    const scored = nexts
      .filter(fits)
      .map((next) => {
        const sharedTags = tags.filter(([name]) => tagsOf(graph, next.type).has(name)).length;
        return { next, score: sharedTags + similarity(old.type, next.type), nulls: sharedNulls(old.type, next.type) };
      })
      .sort(
        (a, b) =>
          b.score - a.score || b.nulls - a.nulls || Number(continued.has(a.next)) - Number(continued.has(b.next)),
      );
    const [best] = scored;
    if (!best) return namesakes;
    const wasSplit = olds.length === 1 && similarity(old.type, best.next.type) < 1;
    if (wasSplit) return scored.filter(({ score }) => score > 0).map(({ next }) => next);
    if (best.score < LEAST_SIMILARITY) return namesakes;
    // Arms with the same members differ only in their types, as "one id" and "a list of ids" do.
    const hasTwin = olds.some((other) => other !== old && hasSameNames(other.type, old.type));
    const arms = scored.filter(({ next }) => hasSameNames(next.type, best.next.type)).map(({ next }) => next);
    return hasTwin ? [best.next] : arms;
  };
  const pairing: Pairing = { pairs: [], removed: [], added: [] };
  for (const old of olds) {
    const found = successors(old);
    for (const next of found) continued.add(next);
    if (found.length === 0) pairing.removed.push(old);
    else pairing.pairs.push([old, soleItem(found) ?? merged(found)]);
  }
  pairing.added = nexts.filter((next) => !continued.has(next));
  return pairing;
}
