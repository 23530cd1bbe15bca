// Derives the new side of a pair from the old, so that the two differ by the change and by nothing else.
import { isCallable, objectsOf, own, variantsOf } from '../../diff/graph/resolve.ts';
import type { Change } from '../../schema/changespec.ts';
import type { Member, ObjectType, TypeGraph, TypeRef } from '../../schema/type-graph.ts';
import type { Json } from '../harness/protocol.ts';
import { allows, Generator, isJsonObject, type JsonObject, literalsOf, type Shape } from './generate.ts';
import { holdsTarget, isWithdrawn, type Level, stepsOf } from './targets.ts';

export interface Evolution {
  old: TypeGraph;
  /** Absent where only the spec is known. */
  next: TypeGraph | undefined;
  changes: readonly Change[];
  shape: Shape;
  /** Gains the id of each change that made a difference. */
  applied: Set<string>;
}

type Named = { type: ObjectType; name?: string };

/** The alternative that an object's members and tags fit best. */
function variantFor(graph: TypeGraph, type: TypeRef, value: JsonObject): Named | undefined {
  const likeness = ({ type: { members } }: Named) =>
    Object.entries(value).reduce((score, [key, held]) => {
      const member = own(members, key);
      return score + (member ? (allows(variantsOf(graph, member.type), held) ? 1 : -1) : 0);
    }, 0);
  const objects = objectsOf(graph, type);
  return objects.length > 1 ? objects.toSorted((a, b) => likeness(b) - likeness(a))[0] : objects[0];
}

function itemsOf(graph: TypeGraph | undefined, type: TypeRef | undefined): TypeRef {
  const variants = graph && type ? variantsOf(graph, type) : [];
  return { union: variants.flatMap(({ type }) => (typeof type === 'object' && 'array' in type ? [type.array] : [])) };
}

/** Puts a moved value in its new place. Of many items the first takes it, and the others keep values of their own. */
function place(holder: Json, path: string, value: Json, isFirst = true): Json {
  if (path === '') return isFirst || holder === null ? value : holder;
  if (path.startsWith('[')) {
    const items = Array.isArray(holder) && holder.length > 0 ? holder : [null];
    return items.map((item, at) => place(item, path.replace(/^\[\d*\]\.?/, ''), value, isFirst && at === 0));
  }
  const [key = ''] = stepsOf(path);
  const object = isJsonObject(holder) ? holder : {};
  return {
    ...object,
    [key]: place(own(object, key) ?? null, path.slice(key.length).replace(/^\./, ''), value, isFirst),
  };
}

class Evolver {
  private readonly byMember = new Map<string, Change[]>();

  constructor(
    private readonly evolution: Evolution,
    private readonly operation: string | undefined,
  ) {
    for (const change of evolution.changes) {
      const { kind, name = '', member = '', direction } = change.target;
      if (direction === 'request' || (kind !== 'property' && kind !== 'value')) continue;
      const key = kind === 'value' ? member : name;
      this.byMember.set(key, [...(this.byMember.get(key) ?? []), change]);
    }
  }

  /** `ordinal` is the value's place in its list, so that each item gains values of its own. */
  evolve(value: Json, type: TypeRef, nextType: TypeRef | undefined, levels: Level[], ordinal = 0): Json {
    const { old, next } = this.evolution;
    if (Array.isArray(value)) {
      return value.map((item, at) => this.evolve(item, itemsOf(old, type), itemsOf(next, nextType), levels, at));
    }
    if (!isJsonObject(value)) return value;
    const variant = variantFor(old, type, value);
    const types = [variant?.name ?? [], variant?.type.extends ?? []].flat();
    const counterpart = next && (own(next.types, variant?.name ?? '') ?? nextType);
    const nextVariant = counterpart && variantFor(next, counterpart, value);
    const nextMembers = nextVariant ? nextVariant.type.members : {};
    const result = new Map<string, Json>();
    const moves: [path: string, value: Json][] = [];
    for (const [member, held] of Object.entries(value)) {
      const here = [...levels, { types, member }];
      const [before, after] = [variant && own(variant.type.members, member), own(nextMembers, member)];
      let evolved: Json | undefined = this.evolve(held, before?.type ?? 'unknown', after?.type, here);
      for (const change of this.byMember.get(member) ?? []) {
        if (evolved === undefined || !holdsTarget(change, here, this.operation)) continue;
        const changed = this.apply(change, evolved, member, before, after);
        if (changed !== evolved) this.evolution.applied.add(change.id);
        if (changed === undefined && change.replacement) moves.push([change.replacement.path, evolved]);
        evolved = changed;
      }
      if (evolved !== undefined) result.set(member, evolved);
    }
    for (const [member, { type: added }] of Object.entries(nextMembers)) {
      const isNew = variant && !own(variant.type.members, member) && !result.has(member);
      if (isNew && next && !isCallable(next, added)) result.set(member, this.generate(added, member, ordinal));
    }
    return moves.reduce<Json>((object, [path, moved]) => place(object, path, moved), Object.fromEntries(result));
  }

  /** The member's value after one change. Undefined is absent. */
  private apply(change: Change, value: Json, name: string, before?: Member, after?: Member): Json | undefined {
    const { old, next } = this.evolution;
    if (change.target.kind === 'value') {
      return isWithdrawn(change) && String(value) === change.target.name ? (change.replacement?.path ?? value) : value;
    }
    if (isWithdrawn(change)) return undefined;
    if (change.action !== 'changed' || !next || !before || !after) return value;
    const variants = variantsOf(next, after.type);
    if (!allows(variants, value) && literalsOf(variants).length === 0) return this.generate(after.type, name, 0);
    if (allows(variants, null) && !allows(variantsOf(old, before.type), null)) return null;
    return after.optional && !before.optional ? undefined : value;
  }

  private generate(type: TypeRef, name: string, ordinal: number): Json {
    const { next, old, shape } = this.evolution;
    return new Generator(next ?? old, { ...shape, sparse: false, seed: shape.seed + ordinal }).value(type, name);
  }
}

/** `operation` is a key of the graph's operations, or `WEBHOOK` and an event type. */
export function evolve(
  value: Json,
  types: { old: TypeRef; next?: TypeRef },
  evolution: Evolution,
  operation?: string,
): Json {
  return new Evolver(evolution, operation).evolve(value, types.old, types.next, []);
}
