// Makes a value of a provider's type: complete enough that ordinary handlers get past their guards.
import { isObject, objectsOf, own, type Variant, variantsOf } from '../../diff/graph/resolve.ts';
import type { Json } from '../../languages/protocol.ts';
import { numberFrom } from '../../languages/world.ts';
import type { Member, ObjectType, TypeGraph, TypeRef } from '../../schema/type-graph.ts';
import { nounOf } from '../../text/names.ts';
import { booleanOf, idOf, isUsuallyEmpty, numberOf, preferred, type Slot, sampleTextOf } from './scalars.ts';

/** How the payloads of one run are filled in. */
export interface PayloadShape {
  seed: number;
  /** How many items the lists named in `lists` hold. Every other list holds one. */
  items: number;
  lists: readonly string[];
  /** Values by member name, where its type allows. `{}` asks for the object that a reference stands for. */
  values: Record<string, Json>;
  /** Keys for free-form maps, by member name. */
  keys: Record<string, readonly string[]>;
  /** Members that hold a value whatever else is left empty, since a change concerns them. */
  essential: ReadonlySet<string>;
  /** Leaves out all else that may be absent. */
  sparse: boolean;
  /** The provider's own examples, by type name. */
  examples: Record<string, Json>;
}

/** Deeper than this, objects that may be absent are. */
const OPTIONAL_DEPTH = 6;
const MOST_DEPTH = 10;
const MOST_OBJECTS = 1500;

export type JsonObject = { [key: string]: Json };

export function isJsonObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function literalsOf(variants: Variant[]): (string | number | boolean)[] {
  return variants.flatMap(({ type }) => (typeof type === 'object' && 'literal' in type ? [type.literal] : []));
}

/** Whether a value's own kind is one that the variants allow. Its members are not looked at. */
export function allows(variants: Variant[], value: Json): boolean {
  return variants.some(({ type }) => {
    if (typeof type === 'string') return type === 'unknown' || type === (value === null ? 'null' : typeof value);
    if ('literal' in type) return type.literal === value;
    return 'array' in type ? Array.isArray(value) : isJsonObject(value);
  });
}

/** Not a method or a nested class. Many SDKs describe their data with classes, so being constructed does not tell. */
export function isData(graph: TypeGraph, name: string, type: TypeRef): boolean {
  return !objectsOf(graph, type).some(({ type }) => type.calls?.length || (type.constructs && /^[A-Z]/.test(name)));
}

/** A member's key in `Shape.values`. Every object has an id, so an id goes by what holds its object too. */
export function choiceKey(name: string, parent: string): string {
  return name === 'id' && parent ? `${parent}.id` : name;
}

interface Place extends Slot {
  /** The named types around it. */
  parents: string[];
  depth: number;
  example?: Json;
}

export class Generator {
  /** Whether one of the provider's examples went into what was made. */
  hasUsedExample = false;
  private budget = MOST_OBJECTS;

  constructor(
    private readonly graph: TypeGraph,
    private readonly shape: PayloadShape,
  ) {}

  value(type: TypeRef, name = '', owner?: string): Json {
    return this.fill(variantsOf(this.graph, type), { name, owner, seed: this.shape.seed, parents: [], depth: 0 });
  }

  /** Undefined leaves the member out. */
  private member(member: Member, place: Place, parent: string): Json | undefined {
    if (!isData(this.graph, place.name, member.type)) return undefined;
    const variants = variantsOf(this.graph, member.type);
    const { name, depth, example } = place;
    const { values, essential, sparse } = this.shape;
    const nothing = allows(variants, null) && !variants.every(({ type }) => type === 'unknown') ? null : undefined;
    const mayBeEmpty = (member.optional || nothing === null) && !essential.has(name);
    const chosen = own(values, choiceKey(name, parent));
    if (chosen === null && mayBeEmpty) return nothing;
    if (chosen === null && allows(variants, false) && !essential.has(name)) return false;
    if (chosen !== undefined && chosen !== null && !isJsonObject(chosen) && allows(variants, chosen)) return chosen;
    const isNested = variants.every(
      ({ type }) => type === 'null' || (typeof type === 'object' && !('literal' in type)),
    );
    const isTooMuch = isNested && (depth > OPTIONAL_DEPTH || this.budget < 0);
    if (mayBeEmpty && chosen === undefined && (sparse || isTooMuch || isUsuallyEmpty(name))) return nothing;
    if (example !== undefined && typeof example !== 'object' && chosen === undefined) return example;
    return this.fill(variants, { ...place, format: member.format });
  }

  private fill(variants: Variant[], place: Place): Json {
    const { name, seed } = place;
    const kinds = new Set(variants.map(({ type }) => type));
    const object = this.objectAmong(variants);
    const literal = preferred(literalsOf(variants), name === 'type' ? this.shape.essential : []);
    if (object?.name && kinds.has('string') && !isJsonObject(own(this.shape.values, name))) {
      return idOf(nounOf(object.name), seed);
    }
    if (object && !(kinds.has('string') && !object.name)) return this.object(object.type, object.name, place);
    if (typeof literal === 'boolean' && literalsOf(variants).length > 1) kinds.add('boolean');
    else if (literal !== undefined && (literal !== '' || variants.length === 1)) return literal;
    if (kinds.has('string')) return sampleTextOf(place);
    if (kinds.has('number')) return numberOf(place);
    if (kinds.has('boolean')) return this.shape.essential.has(name) || booleanOf(place);
    for (const { type } of variants) {
      if (typeof type === 'object' && 'array' in type) return this.list(type.array, place);
      if (typeof type === 'object' && 'map' in type) return this.map(type.map, place);
    }
    if (!kinds.has('unknown')) return null;
    return own(this.shape.keys, name) ? this.map('string', place) : sampleTextOf(place);
  }

  /** Of several kinds of object, one that a change concerns, and not the stub of a deleted one. */
  private objectAmong(variants: Variant[]): { type: ObjectType; name?: string } | undefined {
    const objects = variants.flatMap(({ type, name }) => (isObject(type) ? [{ type, name }] : []));
    const live = objects.filter(({ name }) => !/deleted|error/i.test(name ?? ''));
    const isConcerned = ({ members }: ObjectType) => Object.keys(members).some((key) => this.shape.essential.has(key));
    return live.find(({ type }) => isConcerned(type)) ?? live[0] ?? objects[0];
  }

  private object({ members }: ObjectType, typeName: string | undefined, place: Place): Json {
    const isRepeated = place.parents.filter((parent) => parent === typeName).length > (place.depth > 2 ? 0 : 1);
    if (isRepeated || place.depth > MOST_DEPTH) return null;
    const names = Object.keys(members);
    if (names.length === 0) return this.map('string', place);
    this.budget -= 1;
    const parents = typeName ? [...place.parents, typeName] : place.parents;
    const sample = place.seed === 0 ? (own(this.shape.examples, typeName ?? '') ?? place.example) : undefined;
    this.hasUsedExample ||= sample !== undefined;
    const entries = Object.entries(members).map(([name, member]) => {
      const example = isJsonObject(sample) ? own(sample, name) : undefined;
      const owner = typeName ?? place.name;
      return [
        name,
        this.member(member, { name, owner, seed: place.seed, parents, depth: place.depth + 1, example }, place.name),
      ];
    });
    return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
  }

  private list(item: TypeRef, place: Place): Json {
    const length = place.depth > 0 && this.shape.lists.includes(place.name) ? this.shape.items : 1;
    const variants = variantsOf(this.graph, item);
    const items = Array.from({ length }, (_, at) => this.fill(variants, { ...place, seed: place.seed + at }));
    return items.filter((value) => value !== null);
  }

  /** Digits are valid as an id, as a number and as JSON, whichever the application keeps there. */
  private map(item: TypeRef, place: Place): Json {
    const variants = variantsOf(this.graph, item);
    const entries = (own(this.shape.keys, place.name) ?? []).map((name) => {
      const chosen = own(this.shape.values, choiceKey(name, place.name));
      if (chosen !== undefined && !isJsonObject(chosen)) return [name, chosen];
      if (!allows(variants, 'text')) return [name, this.fill(variants, { ...place, name })];
      return [
        name,
        /email|url/i.test(name) ? sampleTextOf({ ...place, name }) : String(10_000 + numberFrom(name, 90_000)),
      ];
    });
    return Object.fromEntries(entries.filter(([, value]) => value !== null));
  }
}
