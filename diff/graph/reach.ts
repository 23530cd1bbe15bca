// Prunes a type graph to the ways in which code can arrive at what changed.

import type { Member, ObjectType, Signature, TypeGraph, TypeRef } from '../../schema/type-graph.ts';
import type { FoundChange } from '../../specs/draft.ts';
import {
  innerTypesOf,
  isCallable,
  isLeafType,
  isObject,
  literalOf,
  own,
  refName,
  signaturesOf,
  variantsOf,
} from './resolve.ts';

/** How many members deep the results of a removed class or call are kept. */
const REMOVED_DEPTH = 3;
/** A type lives on if it keeps this share of its members. */
const SURVIVING_SHARE = 0.75;

/** What must be kept for its own sake. Everything else is kept only as a way to these. */
class Pins {
  readonly names = new Set<string>();
  readonly members = new Set<Member>();
  /** Kept inside what is kept, but not looked for elsewhere: an object with no name may be shared by every result. */
  readonly details = new Set<Member>();
  readonly operations = new Set<string>();
  /** Calls with a changed parameter, which is found by its position among all of them. */
  readonly signatures = new Set<Signature>();
  readonly #expanded = new Map<TypeRef, number>();
  readonly #named: Set<TypeRef>;

  constructor(
    readonly graph: TypeGraph,
    readonly successor: TypeGraph | undefined,
  ) {
    this.#named = new Set(
      Object.values(graph.types).flatMap((type) => variantsOf(graph, type).map(({ type }) => type)),
    );
  }

  add({ target, action, operations = [] }: FoundChange): void {
    const { owners = [], within = [], member, name, module, method, path } = target;
    const roots: TypeRef[] = owners.map((ref) => ({ ref }));
    for (const owner of owners) this.names.add(owner);
    if (module) roots.push(own(this.graph.modules, module) ?? 'unknown');
    // A change with no owner lies in the bodies of its operations themselves.
    for (const route of method && path ? [{ method, path }] : owners.length === 0 ? operations : []) {
      const key = `${route.method} ${route.path}`;
      const { request = 'unknown', response = 'unknown' } = own(this.graph.operations, key) ?? {};
      this.operations.add(key);
      roots.push(request, response, own(this.graph.events, route.path) ?? 'unknown');
      if (target.kind === 'operation') this.#expand(response, 1);
    }
    const steps = [...within, member, name].filter((step) => step !== undefined);
    const isOfCall = target.kind === 'parameter' || target.kind === 'value';
    let reached = roots;
    for (const step of steps) {
      const signatures = isOfCall ? reached.flatMap((type) => this.#objects(type)).flatMap(signaturesOf) : [];
      for (const signature of signatures) this.signatures.add(signature);
      // A function whose type has a name is still known by the member that holds it.
      if (signatures.length > 0)
        for (const name of reached.flatMap((type) => refName(type) ?? [])) this.names.add(name);
      reached = reached.flatMap((type) => this.#step(type, step));
    }
    if (target.kind !== 'symbol' || (action !== 'removed' && action !== 'moved')) return;
    for (const type of reached) this.#expand(type, REMOVED_DEPTH);
  }

  #objects(root: TypeRef, seen = new Set<TypeRef>()): ObjectType[] {
    return variantsOf(this.graph, root).flatMap(({ type }) => {
      if (isObject(type)) return [type];
      if (seen.has(type)) return [];
      return innerTypesOf(type).flatMap((part) => this.#objects(part, seen.add(type)));
    });
  }

  #step(from: TypeRef, name: string): TypeRef[] {
    // Past a method, a target's steps go on into its result.
    const objects = this.#objects(from);
    const results = objects.flatMap(({ calls = [] }) => calls.flatMap(({ returns }) => this.#objects(returns)));
    const members = [...objects, ...results].flatMap((object) => own(object.members, name) ?? []);
    for (const member of members) this.members.add(member);
    return members.map((member) => member.type);
  }

  /** Whether the new graph has a type of this name that is more than a namesake. */
  #survives(type: TypeRef): boolean {
    const heir = this.successor && own(this.successor.types, refName(type) ?? '');
    if (!heir || !isObject(heir)) return Boolean(heir);
    const names = this.#objects(type).flatMap(({ members }) => Object.keys(members));
    return names.filter((name) => own(heir.members, name)).length >= names.length * SURVIVING_SHARE;
  }

  /** Keeps what can be called on a removed thing, and the outline of what those calls return. */
  #expand(type: TypeRef, depth: number): void {
    for (const object of depth > 0 && !this.#survives(type) ? this.#objects(type) : []) {
      if ((this.#expanded.get(object) ?? 0) >= depth) continue;
      this.#expanded.set(object, depth);
      for (const { returns } of signaturesOf(object)) this.#expand(returns, depth);
      for (const member of Object.values(object.members)) {
        (this.#named.has(object) ? this.members : this.details).add(member);
        this.#expand(member.type, isCallable(this.graph, member.type) ? depth - 1 : Math.min(depth - 1, 1));
      }
    }
  }
}

/** The parts of a type that lead on. The client or resource that a constructor is handed only leads back. */
function waysOn(graph: TypeGraph, type: TypeRef): TypeRef[] {
  if (!isObject(type) || !type.constructs) return innerTypesOf(type);
  const constructs = type.constructs.map(({ parameters, returns }) => {
    return { returns, parameters: parameters.filter((parameter) => !isCallable(graph, parameter.type)) };
  });
  return innerTypesOf({ ...type, constructs });
}

/** The named types from which a pin can be reached. */
function leadingNames({ graph, names, members }: Pins): Set<string> {
  const leading = new Set(names);
  const referrers = new Map<string, string[]>();
  for (const [name, definition] of Object.entries(graph.types)) {
    const parts = new Set([definition]);
    for (const part of parts) {
      const target = refName(part);
      if (target !== undefined) referrers.get(target)?.push(name) ?? referrers.set(target, [name]);
      if (isObject(part) && Object.values(part.members).some((member) => members.has(member))) leading.add(name);
      for (const inner of waysOn(graph, part)) if (!isLeafType(inner)) parts.add(inner);
    }
  }
  for (const name of leading) for (const referrer of referrers.get(name) ?? []) leading.add(referrer);
  return leading;
}

function mapValues<From, To>(record: Record<string, From>, map: (value: From, key: string) => To | undefined) {
  const entries = Object.entries(record).map(([key, value]) => [key, map(value, key)] as const);
  return Object.fromEntries(entries.filter((entry): entry is [string, To] => entry[1] !== undefined));
}

/**
 * The part of the old graph that a scanner needs for these changes; undefined when none is breaking or risky.
 * A member that leads to no change is left out, and a reference to a name that is left out means "some other type".
 * With the new graph as `successor`, types that outlive a removed call are not kept for its sake.
 */
export function reachOf(
  graph: TypeGraph,
  changes: readonly FoundChange[],
  successor?: TypeGraph,
): TypeGraph | undefined {
  const pins = new Pins(graph, successor);
  for (const change of changes) if (change.severity !== 'info') pins.add(change);
  if (pins.names.size + pins.members.size + pins.operations.size === 0) return undefined;
  const leading = leadingNames(pins);

  // A namesake of a removed member is kept, to show that it is still there.
  const gone = new Set(
    changes.flatMap(({ target, action }) =>
      target.kind === 'property' && (action === 'moved' || action === 'removed') ? [target.name] : [],
    ),
  );
  const known = new Map<TypeRef, boolean>();
  const leads = (type: TypeRef): boolean => {
    if (typeof type === 'string') return false;
    if ('ref' in type) return leading.has(type.ref);
    const holdsPin = () => isObject(type) && Object.values(type.members).some((member) => pins.members.has(member));
    const result = known.get(type) ?? (holdsPin() || waysOn(graph, type).some(leads));
    known.set(type, result);
    return result;
  };
  const pruneMember = (member: Member, name: string): Member | undefined => {
    // A lone literal tells the alternatives of a union apart.
    const isTag = literalOf(member.type) !== undefined && !member.optional;
    const isPinned = pins.members.has(member) || pins.details.has(member);
    if (!isTag && !isPinned && !gone.has(name) && !leads(member.type)) return undefined;
    return { type: prune(member.type), ...(member.optional && { optional: true }) };
  };
  const pruneSignature = (signature: Signature): Signature => {
    const { parameters, returns, operation } = signature;
    const matters = ({ type, optional }: Member) => pins.signatures.has(signature) || leads(type) || !optional;
    return {
      parameters: parameters
        .slice(0, parameters.findLastIndex(matters) + 1)
        .map(({ name, type, passed }) => ({ name, type: prune(type), ...(passed && { passed }) })),
      returns: prune(returns),
      ...(operation && { operation }),
    };
  };
  // Overloads often differ only in what was pruned.
  const pruneOverloads = (overloads: Signature[]) => [
    ...new Map(overloads.map(pruneSignature).map((signature) => [JSON.stringify(signature), signature])).values(),
  ];
  const prune = (type: TypeRef): TypeRef => {
    if (typeof type === 'string' || 'ref' in type || 'literal' in type) return type;
    if ('union' in type) return { union: type.union.map(prune) };
    if ('array' in type) return { array: prune(type.array) };
    if ('map' in type) return { map: prune(type.map) };
    return {
      members: mapValues(type.members, pruneMember),
      ...(type.extends && { extends: type.extends }),
      ...(type.calls && { calls: pruneOverloads(type.calls) }),
      ...(type.constructs && { constructs: pruneOverloads(type.constructs) }),
      ...(type.yields && { yields: prune(type.yields) }),
    };
  };

  const kept = new Set(
    Object.entries(graph.operations).flatMap(([key, { request = 'unknown', response = 'unknown' }]) =>
      pins.operations.has(key) || leads(request) || leads(response) ? key : [],
    ),
  );
  // `GET /things/summary` is listed so that it is not taken for `GET /things/{id}`.
  const templates = new Set([...kept].map((key) => key.replace(/\{[^}]*\}/g, '{}')));
  const shadows = (key: string) => {
    const segments = key.replace(/\{[^}]*\}/g, '{}').split('/');
    return segments.some((segment, index) => segment !== '{}' && templates.has(segments.with(index, '{}').join('/')));
  };

  return {
    modules: mapValues(graph.modules, (type) => (leads(type) ? prune(type) : undefined)),
    types: mapValues(graph.types, (type, name) => (leading.has(name) ? prune(type) : undefined)),
    operations: mapValues(graph.operations, ({ id, request, response }, key) => {
      if (!kept.has(key)) return shadows(key) ? {} : undefined;
      return {
        ...(id && { id }),
        ...(request && { request: prune(request) }),
        ...(response && { response: prune(response) }),
      };
    }),
    events: mapValues(graph.events, prune),
  };
}
