// Walks both releases side by side from their exports. Types are paired by where they are used, never by name alone,
// so one that is renamed or moved is no change.

import { soleItem } from '../../../platform/sole-item.ts';
import type { ObjectType, TypeRef } from '../../../schema/type-graph.ts';
import { describeType } from '../../graph/describe.ts';
import { innerTypesOf, isFunction, isLeafType, isObject, objectsOf, own } from '../../graph/resolve.ts';
import type { Surface } from '../package/surface.ts';
import { areDisjoint, isEnvelope, isUnrelated, type ObjectVariant, similarity } from './alternatives.ts';
import { SdkDifferences } from './differences.ts';
import { compareMembers, type Removal } from './members.ts';
import { labelOf, type SdkPlace } from './place.ts';
import { compareSignatures } from './signatures.ts';
import { TypeUsage } from './usage.ts';

const NAMESAKE_BONUS = 0.75;

interface Pair {
  old: ObjectVariant & { name: string };
  next: ObjectVariant;
  place: SdkPlace;
  likeness: number;
}

/** Either may have its file before it, to tell it from another of that name. */
function areNamesakes(old = '', next = ''): boolean {
  return old === next || old.endsWith(`.${next}`) || next.endsWith(`.${old}`);
}

/** For each named type, the members that hold it or a list of it. */
function holdersIn({ graph, typeOnly }: Surface): Map<string, { owner: string; member: string }[]> {
  const holders: ReturnType<typeof holdersIn> = new Map();
  const note = (type: TypeRef, owner: string, member: string): void => {
    if (isLeafType(type) || isObject(type)) return;
    if (!('ref' in type)) for (const inner of innerTypesOf(type)) note(inner, owner, member);
    else holders.get(type.ref)?.push({ owner, member }) ?? holders.set(type.ref, [{ owner, member }]);
  };
  for (const [owner, type] of Object.entries(graph.types)) {
    for (const [member, declaration] of Object.entries(isObject(type) ? type.members : {})) {
      if (!typeOnly?.has(declaration)) note(declaration.type, owner, member);
    }
  }
  return holders;
}

/** By the name that they are exported under. Of several, that of the first module. */
function exportedClassesOf({ graph, typeOnly }: Surface): Map<string, ObjectType> {
  const classes = new Map<string, ObjectType>();
  for (const { type: module } of Object.values(graph.modules).flatMap((module) => objectsOf(graph, module))) {
    for (const [name, member] of Object.entries(module.members)) {
      if (classes.has(name) || typeOnly?.has(member)) continue;
      const found = objectsOf(graph, member.type).find(({ type }) => type.constructs);
      if (found) classes.set(name, found.type);
    }
  }
  return classes;
}

export class SurfaceWalk {
  readonly differences: SdkDifferences;
  readonly usage: TypeUsage;
  readonly nextUsage: TypeUsage;
  /** Judged last, when it is known what became of every type. */
  readonly removals: Removal[] = [];
  /** For each old name that is still in use, the new name at the same place. */
  readonly successors = new Map<string, string | undefined>();
  /** For an object that a call takes, the objects that the new release's other overloads take in its place. */
  readonly alsoTaken = new Map<ObjectType, ObjectType[]>();
  /** For an arm of a union, what stands in its place where it is now joined with members that the arms share. */
  readonly joinedArms = new Map<ObjectType, ObjectType>();
  /** One of the releases has no types, so only names can be compared. */
  readonly hasOnlyNames: boolean;
  readonly #visited = new Map<TypeRef, Set<unknown>>();
  #holders?: ReturnType<typeof holdersIn>;
  #exportedClasses?: Map<string, ObjectType>;
  readonly #certain: Pair[] = [];
  readonly #doubtful: Pair[] = [];
  /** Of each old object to its best successor so far. */
  readonly #likeness = new Map<ObjectType, number>();

  constructor(
    readonly old: Surface,
    readonly next: Surface,
  ) {
    this.differences = new SdkDifferences(old, next);
    this.hasOnlyNames = Boolean(old.codeMentions ?? next.codeMentions);
    this.usage = new TypeUsage(old);
    this.nextUsage = new TypeUsage(next);
  }

  /** True only the first time for each pair. */
  isFirstVisit(old: TypeRef, next: unknown): boolean {
    const partners = this.#visited.get(old) ?? new Set();
    if (partners.has(next)) return false;
    this.#visited.set(old, partners.add(next));
    return true;
  }

  /** The place of a named type itself, used as all of its uses are. */
  placeOf(name: string, from: SdkPlace, nextName = name): SdkPlace {
    const { directions, wire } = this.usage.of(name) ?? this.usage.guess(name);
    const [old, next] = [own(this.old.graph.types, name), own(this.next.graph.types, nextName)];
    const shownAs = /[{|]/.test(name) ? labelOf(from) : undefined;
    return { directions, wire, owner: name, shownAs, path: [], old, next: next ?? from.next };
  }

  /** The place of a named union: the member that holds it, where that has one name, or else the union itself. */
  placeOfUnion(name: string, from: SdkPlace, nextName?: string): SdkPlace {
    const place = this.placeOf(name, from, nextName);
    this.#holders ??= holdersIn(this.old);
    const holders = this.#holders.get(name) ?? [];
    const member = soleItem([...new Set(holders.map(({ member }) => member))]);
    const [owner, ...others] = holders
      .map(({ owner }) => owner)
      .sort((a, b) => Number(name.startsWith(`${b}.`)) - Number(name.startsWith(`${a}.`)));
    return member === undefined ? place : { ...place, owner, shownAs: undefined, path: [member], alsoOwnedBy: others };
  }

  objects(old: ObjectVariant, next: ObjectVariant, place: SdkPlace): void {
    const { name } = old;
    if (name === undefined) {
      this.#compare(old, next, place);
      return;
    }
    if (next.name === next.listedIn && next.type.extends?.includes(name)) this.joinedArms.set(old.type, next.type);
    // A merged object is new at each visit, and is known by its members.
    if (!this.isFirstVisit(old.type, `${next.name} ${Object.keys(next.type.members)}`)) return;
    const likeness = this.#likenessOf(old, next);
    (likeness >= 1 ? this.#certain : this.#doubtful).push({ old: { ...old, name }, next, place, likeness });
  }

  /** Breadth first, so that each type is met by its shortest way, and by its best successor before any other. */
  finish(): void {
    while (this.#certain.length + this.#doubtful.length > 0) {
      for (const pair of this.#certain) this.#visit(pair);
      this.#certain.length = 0;
      for (const pair of this.#doubtful.splice(0).sort((a, b) => b.likeness - a.likeness)) this.#visit(pair);
    }
  }

  /** 1 for the same members. A name in common counts for more, unless the two are told apart by their tags. */
  #likenessOf(old: ObjectVariant, next: ObjectVariant): number {
    const isSameKind = () => !areDisjoint(this.old.graph, old.type, this.next.graph, next.type);
    const likeness = similarity(old.type, next.type);
    return isSameKind() ? likeness + (areNamesakes(old.name, next.name) ? NAMESAKE_BONUS : 0) : likeness / 2;
  }

  #visit({ old, next, place, likeness }: Pair): void {
    const { name } = old;
    // The old type may live on elsewhere, while only this place got another. The change is then the place's.
    const namesakes = name === next.name ? [] : objectsOf(this.next.graph, { ref: name });
    const best = Math.max(this.#likeness.get(old.type) ?? 0, ...namesakes.map((other) => this.#likenessOf(old, other)));
    const isHeir =
      this.joinedArms.get(old.type) === next.type ||
      (next.name !== undefined && this.successors.get(name) === next.name);
    const wasSwapped = likeness < best && !isHeir;
    if (wasSwapped && place.typeOnly) {
      const heir = this.successors.get(name);
      const says = `now names another type${heir && heir !== name ? `; the old one is \`${heir}\`` : ''}`;
      this.differences.add({ rule: 'type-removed', place, kind: 'symbol', says });
      return;
    }
    // What is left of a module or a client is told name by name, however little that is.
    const isData = !this.hasOnlyNames && !this.usage.isModule(old.type) && !this.usage.isService(old.type, name);
    if (next.name !== undefined && likeness < 1 && isData && isUnrelated(old.type, next.type, wasSwapped)) {
      const [before, after] =
        name === next.name ? [old, next].map(({ type }) => describeType(type)) : [name, next.name];
      this.differences.add({ rule: 'type-changed', place, kind: 'property', before, after });
      return;
    }
    if (!wasSwapped) this.#likeness.set(old.type, likeness);
    if (!wasSwapped && !this.successors.has(name)) this.successors.set(name, next.name);
    const staysAtPlace = wasSwapped || isFunction(old.type) || (place.module !== undefined && place.owner === name);
    this.#compare(old, next, staysAtPlace ? place : this.placeOf(name, place, next.name));
  }

  #compare(old: ObjectVariant, next: ObjectVariant, place: SdkPlace): void {
    const successor = old.type.constructs ? this.#withStaticSide(next, old.name) : next.type;
    const isSdksOwn = isEnvelope(old.type) !== isEnvelope(successor);
    compareMembers(this, old.type, successor, isSdksOwn ? { ...place, wire: false } : place);
    if (!this.hasOnlyNames) compareSignatures(this, old.type, successor, place);
  }

  /**
   * An instance of a generic class leaves its constructor and static members to the generic, which it extends.
   * An interface leaves them to the class that is still exported under the old one's name.
   */
  #withStaticSide({ type, name }: ObjectVariant, oldName = ''): ObjectType {
    if (type.constructs) return type;
    const { graph } = this.next;
    const generics = name?.includes('<') ? objectsOf(graph, { ref: type.extends?.[0] ?? '' }) : [];
    const exported = () => {
      this.#exportedClasses ??= exportedClassesOf(this.next);
      return this.#exportedClasses.get(oldName.slice(oldName.lastIndexOf('.') + 1));
    };
    const side = generics.find((other) => other.type.constructs)?.type ?? exported();
    return side ? { ...type, constructs: side.constructs, members: { ...side.members, ...type.members } } : type;
  }
}
