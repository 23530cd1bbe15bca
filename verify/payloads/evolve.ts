// Derives the new side of a pair from the old, so that the two differ by the change and by nothing else.
import { objectsOf, own, variantsOf } from '../../diff/graph/resolve.ts';
import type { Json } from '../../languages/protocol.ts';
import type { Change } from '../../schema/changespec.ts';
import type { Member, ObjectType, TypeGraph, TypeRef } from '../../schema/type-graph.ts';
import { allows, Generator, isData, isJsonObject, type JsonObject, literalsOf, type PayloadShape } from './generate.ts';
import { directionOf, holdsTarget, isWithdrawn, type Level, stepsOf } from './targets.ts';

export interface Evolution {
  old: TypeGraph;
  /** Absent where only the spec is known. */
  next: TypeGraph | undefined;
  changes: readonly Change[];
  shape: PayloadShape;
  /** Values for members that only the new side has. */
  added?: PayloadShape['values'];
  /** Gains, by id, each change that made a difference, with the value that it took away. */
  applied: Map<string, Json>;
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
  if (path === '') {
    // A moved object may have gained members, or be the new place of another moved value.
    if (isJsonObject(holder) && isJsonObject(value)) return { ...holder, ...value };
    return isFirst || holder === null ? value : holder;
  }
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

/** A value whose type changed says what it said before, where it can. `made` is any value of the new type. */
function respelled(value: Json, made: Json): Json {
  const isTime = (text: Json) => typeof text === 'string' && /^\d{4}-\d\d-\d\dT/.test(text);
  if (typeof value === 'number' && typeof made === 'string')
    return isTime(made) ? new Date(value * 1000).toISOString() : String(value);
  const number = isTime(value) ? Date.parse(String(value)) / 1000 : Number(value);
  return typeof value === 'string' && typeof made === 'number' && !Number.isNaN(number) ? number : made;
}

/** What is known on the way down to a value. */
interface Descent {
  levels: Level[];
  /** The place in the nearest list, so that each item gains values of its own. */
  ordinal: number;
  /** What the objects above have lost, by name. A new member of the same name takes the value. */
  lost: JsonObject;
}

class Evolver {
  private readonly byMember = new Map<string, Change[]>();

  constructor(
    private readonly evolution: Evolution,
    private readonly operation: string | undefined,
  ) {
    for (const change of evolution.changes) {
      const { kind, name = '', member = '' } = change.target;
      if (directionOf(change) === 'request' || (kind !== 'property' && kind !== 'value')) continue;
      const key = kind === 'value' ? member : name;
      this.byMember.set(key, [...(this.byMember.get(key) ?? []), change]);
    }
  }

  evolve(value: Json, type: TypeRef, nextType: TypeRef | undefined, descent: Descent): Json {
    const { old, next } = this.evolution;
    if (Array.isArray(value)) {
      const types = [itemsOf(old, type), itemsOf(next, nextType)] as const;
      return value.map((item, ordinal) => this.evolve(item, ...types, { ...descent, ordinal }));
    }
    if (!isJsonObject(value)) return value;
    const variant = variantFor(old, type, value);
    const counterpart = next && (own(next.types, variant?.name ?? '') ?? nextType);
    const before = variant?.type.members ?? {};
    const after = (counterpart && variantFor(next, counterpart, value)?.type.members) || {};
    const types = [variant?.name ?? [], variant?.type.extends ?? []].flat();
    const levelsTo = (member: string) => [...descent.levels, { types, member }];
    const changesTo = (member: string) =>
      this.byMember.get(member)?.filter((change) => holdsTarget(change, levelsTo(member), this.operation)) ?? [];
    const gone = Object.entries(value).filter(([member]) => changesTo(member).some(isWithdrawn));
    const lost = { ...descent.lost, ...Object.fromEntries(gone) };

    const result = new Map<string, Json>();
    const moves: [path: string, value: Json][] = [];
    for (const [member, held] of Object.entries(value)) {
      const members = [own(before, member), own(after, member)] as const;
      const inner = { ...descent, levels: levelsTo(member), lost };
      let evolved: Json | undefined = this.evolve(held, members[0]?.type ?? 'unknown', members[1]?.type, inner);
      for (const change of changesTo(member)) {
        if (evolved === undefined) break;
        const changed = this.apply(change, evolved, member, ...members);
        if (changed !== evolved) this.evolution.applied.set(change.id, held);
        if (changed === undefined && evolved !== null && change.replacement)
          moves.push([change.replacement.path, evolved]);
        evolved = changed;
      }
      if (evolved !== undefined) result.set(member, evolved);
    }
    for (const [member, added] of Object.entries(after)) {
      if (!next || !variant || own(before, member) || result.has(member) || !isData(next, member, added.type)) continue;
      const { [member]: generated } = this.generate(
        { members: { [member]: added } },
        { ...descent, lost },
      ) as JsonObject;
      if (generated !== undefined) result.set(member, generated);
    }
    return moves.reduce<Json>((object, [path, moved]) => place(object, path, moved), Object.fromEntries(result));
  }

  /** The member's value after one change. Undefined is absent. */
  private apply(change: Change, value: Json, name: string, before?: Member, after?: Member): Json | undefined {
    const { old, next, shape } = this.evolution;
    if (change.target.kind === 'value') {
      return isWithdrawn(change) && String(value) === change.target.name ? (change.replacement?.path ?? value) : value;
    }
    if (isWithdrawn(change)) return undefined;
    if (change.action !== 'changed' || !next || !before || !after) return value;
    const variants = variantsOf(next, after.type);
    if (!allows(variants, value) && literalsOf(variants).length === 0) {
      const made = new Generator(next, shape).value(after.type, name);
      return respelled(value, made);
    }
    if (allows(variants, null) && !allows(variantsOf(old, before.type), null)) return null;
    return after.optional && !before.optional ? undefined : value;
  }

  private generate(type: TypeRef, { ordinal, lost }: Descent): Json {
    const { next, old, shape, added } = this.evolution;
    const values = { ...added, ...(ordinal === 0 ? lost : {}) };
    return new Generator(next ?? old, { ...shape, values, sparse: false, seed: shape.seed + ordinal }).value(type);
  }
}

/** `operation` is a key of the graph's operations, or `WEBHOOK` and an event type. */
export function evolve(
  value: Json,
  types: { old: TypeRef; next?: TypeRef },
  evolution: Evolution,
  operation?: string,
): Json {
  return new Evolver(evolution, operation).evolve(value, types.old, types.next, { levels: [], ordinal: 0, lost: {} });
}
