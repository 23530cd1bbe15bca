// Walks both releases side by side from their exports. Types are paired by where they are used, never by name alone,
// so one that is renamed or moved is no change.
import type { ObjectType, TypeRef } from '../../../schema/type-graph.ts';
import { only } from '../../graph/moves.ts';
import { isObject, objectsOf, own, partsOf, refName } from '../../graph/resolve.ts';
import type { Surface } from '../surface.ts';
import { type ObjectVariant, similarity } from './alternatives.ts';
import { Findings } from './findings.ts';
import { compareMembers, type Removal } from './members.ts';
import type { Place } from './place.ts';
import { compareSignatures } from './signatures.ts';
import { Usage } from './usage.ts';

/** For each named type, the members that hold it or a list of it. */
function holdersIn({ graph, typeOnly }: Surface): Map<string, { owner: string; member: string }[]> {
  const holders: ReturnType<typeof holdersIn> = new Map();
  const namesIn = (type: TypeRef): string[] =>
    isObject(type) ? [] : [refName(type) ?? [], ...partsOf(type).map(namesIn)].flat();
  for (const [owner, type] of Object.entries(graph.types)) {
    for (const [member, declaration] of Object.entries(isObject(type) ? type.members : {})) {
      for (const name of typeOnly?.has(declaration) ? [] : namesIn(declaration.type)) {
        const known = holders.get(name) ?? [];
        holders.set(name, known);
        known.push({ owner, member });
      }
    }
  }
  return holders;
}

export class Walk {
  readonly findings: Findings;
  readonly usage: Usage;
  readonly nextUsage: Usage;
  /** Judged last, when it is known what became of every type. */
  readonly removals: Removal[] = [];
  /** For each old name that is still in use, the new name at the same place. */
  readonly successors = new Map<string, string | undefined>();
  readonly #visited = new Map<TypeRef, Set<unknown>>();
  readonly #holders: ReturnType<typeof holdersIn>;
  readonly #queue: (() => void)[] = [];

  constructor(
    readonly old: Surface,
    readonly next: Surface,
  ) {
    this.findings = new Findings(old, next);
    this.#holders = holdersIn(old);
    this.usage = new Usage(old);
    this.nextUsage = new Usage(next);
  }

  /** True only the first time for each pair. */
  isFirstVisit(old: TypeRef, next: unknown): boolean {
    const partners = this.#visited.get(old) ?? new Set();
    if (partners.has(next)) return false;
    this.#visited.set(old, partners.add(next));
    return true;
  }

  /** The place of a named type itself, used as all of its uses are. */
  placeOf(name: string, from: Place, nextName = name): Place {
    const use = this.usage.of(name) ?? { directions: from.directions, wire: false };
    const [old, next] = [own(this.old.graph.types, name), own(this.next.graph.types, nextName)];
    return { ...use, owner: name, path: [], old, next: next ?? from.next };
  }

  /** The place of a named union: the member that holds it, where that has one name, or else the union itself. */
  placeOfUnion(name: string, from: Place, nextName?: string): Place {
    const place = this.placeOf(name, from, nextName);
    const holders = this.#holders.get(name) ?? [];
    const member = only([...new Set(holders.map(({ member }) => member))]);
    const [owner, ...others] = holders
      .map(({ owner }) => owner)
      .sort((a, b) => Number(name.startsWith(`${b}.`)) - Number(name.startsWith(`${a}.`)));
    return member === undefined ? place : { ...place, owner, path: [member], alsoOwnedBy: others };
  }

  objects(old: ObjectVariant, next: ObjectVariant, place: Place): void {
    const { name } = old;
    const compare = (at: Place) => {
      compareMembers(this, old.type, next.type, at);
      compareSignatures(this, old.type, next.type, at);
    };
    if (name === undefined) {
      compare(place);
      return;
    }
    if (!this.successors.has(name)) this.successors.set(name, next.name);
    // A merged object is new at each visit, and is known by its members.
    if (!this.isFirstVisit(old.type, `${next.name} ${Object.keys(next.type.members)}`)) return;
    const isFunction = old.type.calls && Object.keys(old.type.members).length === 0;
    const staysAtPlace =
      isFunction || (this.usage.isModule(old.type) && place.owner === name) || this.#wasSwapped(name, old.type, next);
    this.#queue.push(() => compare(staysAtPlace ? place : this.placeOf(name, place, next.name)));
  }

  /** Breadth first, so that each type is met by its shortest way. */
  finish(): void {
    for (const step of this.#queue) step();
    this.#queue.length = 0;
  }

  /** Whether the old type lives on elsewhere and only this place got another: the change is then the place's. */
  #wasSwapped(name: string, old: ObjectType, next: ObjectVariant): boolean {
    if (next.name === name) return false;
    const here = similarity(old, next.type);
    return objectsOf(this.next.graph, { ref: name }).some(({ type }) => similarity(old, type) >= here);
  }
}
