// How a consumer meets each type: by sending it or by receiving it, and whether it travels to the provider.

import type { Member, ObjectType, Signature, TypeGraph, TypeRef } from '../../../schema/type-graph.ts';
import {
  innerTypesOf,
  isCallable,
  isFunction,
  isLeafType,
  isObject,
  objectsOf,
  own,
  refName,
  signaturesOf,
  type Variant,
  variantsOf,
} from '../../graph/resolve.ts';
import type { Direction } from '../../rules/table.ts';
import type { Surface } from '../package/surface.ts';
import { type Provenance, provenanceOf } from './provenance.ts';

export interface TypeUse {
  directions: Direction[];
  wire: boolean;
}

/** Settings of the client or of one call, which the provider never sees as they are. */
const SETTINGS = /(Request|Client)(Options|Config|Configuration)$/;
/** How types that a consumer writes out tend to be named. */
const SENT = /(Params?|Parameters|Request|Options|Arguments|Args|Input|Config|Configuration|Settings|Attributes)(\.|$)/;
/** How deep methods may lie below a resource, as in `client.beta.threads.runs.create`. */
const SERVICE_DEPTH = 3;

export function isError(name: string): boolean {
  return /(Error|Exception)$/.test(name);
}

/** Every function of the SDK. One that only the consumer supplies is left out. */
function callsOf(graph: TypeGraph, { supplied, offered }: Provenance): Signature[] {
  const parts = new Set([...Object.values(graph.modules), ...Object.values(graph.types)]);
  const add = (type: TypeRef) => isLeafType(type) || 'ref' in type || parts.add(type);
  const objects: ObjectType[] = [];
  for (const part of parts) {
    if (!isObject(part)) innerTypesOf(part).forEach(add);
    else {
      if (part.calls || part.constructs) objects.push(part);
      for (const { returns } of signaturesOf(part)) add(returns);
      for (const { type } of Object.values(part.members)) add(type);
    }
  }
  const given = objects.flatMap(signaturesOf).flatMap(({ parameters }) => parameters);
  const callbacks = new Set(given.flatMap(({ type }) => objectsOf(graph, type)).map(({ type }) => type));
  const isCallback = (object: ObjectType) =>
    isFunction(object) && (callbacks.has(object) || (supplied.has(object) && !offered.has(object)));
  return objects.flatMap((object) => (isCallback(object) ? [] : (object.calls ?? [])));
}

export class TypeUsage {
  readonly #surface: Surface;
  readonly #uses = new Map<string, TypeUse>();
  readonly #marks = new Map<string, Set<TypeRef>>();
  readonly #calls: Set<Signature>;
  readonly #remote: Set<Signature>;
  readonly #modules: Set<ObjectType>;
  readonly #exported: Set<ObjectType>;
  readonly #provenance: Provenance;

  constructor(surface: Surface) {
    const { graph } = surface;
    const objects = (type: TypeRef) => objectsOf(graph, type).map((variant) => variant.type);
    this.#surface = surface;
    this.#modules = new Set(Object.values(graph.modules).flatMap(objects));
    const exports = [...this.#modules].flatMap(({ members }) => Object.values(members));
    this.#exported = new Set([...this.#modules, ...exports.flatMap(({ type }) => objects(type))]);

    this.#provenance = provenanceOf(surface);
    const calls = callsOf(graph, this.#provenance);
    this.#calls = new Set(calls);
    this.#remote = this.#remoteAmong(calls);
    // What travels is marked first, and is then left alone by the helpers that happen to take it.
    this.#markWire();
    this.#markHelpers(calls.filter((call) => !this.#remote.has(call)));
  }

  /** Undefined for a type that no call takes or returns. */
  of(name: string | undefined): TypeUse | undefined {
    return name === undefined ? undefined : this.#uses.get(name);
  }

  /** For a type that no call takes or returns, its name is all there is to go by. */
  guess(name: string): TypeUse {
    const isThrown = objectsOf(this.#surface.graph, { ref: name }).some(({ type }) => type.extends?.some(isError));
    return { directions: [SENT.test(name) && !isThrown ? 'request' : 'response'], wire: false };
  }

  isCallback({ calls = [] }: ObjectType): boolean {
    return !calls.some((call) => this.#calls.has(call));
  }

  isRemote(call: Signature): boolean {
    return this.#remote.has(call);
  }

  isModule(object: ObjectType): boolean {
    return this.#modules.has(object);
  }

  /** Whether it is a client or a resource, which is used for its methods. */
  isService(object: ObjectType, name: string): boolean {
    return !this.of(name)?.wire && !this.of(name)?.directions.includes('request') && this.#hasMethods(object, 1);
  }

  /** Whether consumers construct it themselves. Resources and results are made by the SDK. */
  isConstructed(object: ObjectType): boolean {
    const name = refName(object.constructs?.[0]?.returns ?? 'unknown');
    if (!this.#exported.has(object) || this.of(name)?.wire) return false;
    // A Python class that no call gives is there for its callers to make.
    if (this.#surface.ecosystem === 'pypi' && !this.of(name)?.directions.includes('response')) return true;
    return name === undefined || SENT.test(name) || isError(name) || this.#hasMethods(object, SERVICE_DEPTH);
  }

  /** Whether a member is code (a type, a method, or a resource such as `client.invoices`) rather than data. */
  isSymbol(name: string, member: Member, wire: boolean): boolean {
    const { graph, typeOnly } = this.#surface;
    if (typeOnly?.has(member) || (/^[A-Z]/.test(name) && (!wire || isCallable(graph, member.type)))) return true;
    const objects = objectsOf(graph, member.type).filter(({ name }) => !this.of(name)?.wire);
    return objects.some(({ type }) => type.calls || this.#hasMethods(type, SERVICE_DEPTH));
  }

  #remoteAmong(calls: Signature[]): Set<Signature> {
    const free = new Set([...this.#exported].flatMap((object) => object.calls ?? []));
    const shown = calls.filter((call) => call.operation !== undefined);
    const possible = calls.filter((call) => !call.operation && !free.has(call) && !this.#surface.local?.has(call));
    // Where most calls show their operation, the rest are the SDK's own machinery.
    return new Set(shown.length > possible.length * 1.5 ? shown : [...shown, ...possible]);
  }

  #markWire(): void {
    for (const body of Object.values(this.#surface.graph.events)) this.#mark(body, 'response', true);
    for (const { parameters, returns } of this.#remote) {
      for (const { type } of parameters) this.#mark(type, 'request', true);
      this.#mark(returns, 'response', true);
    }
  }

  #markHelpers(helpers: Signature[]): void {
    for (const { returns } of helpers) this.#mark(returns, 'response', false);
    // A consumer writes out settings, callbacks and all that the SDK never gives. The rest it only hands back.
    const isSetting = ({ name, type }: Variant) => {
      const isWrittenOut = this.#provenance.supplied.has(type) && !this.#provenance.offered.has(type);
      if (isWrittenOut) return true;
      return isObject(type) ? !name || SENT.test(name) || isFunction(type) : innerTypesOf(type).length === 0;
    };
    const settings = helpers
      .flatMap(({ parameters }) => parameters)
      .filter(({ type }) => variantsOf(this.#surface.graph, type).every(isSetting));
    const constructors = [...this.#exported]
      .filter((object) => this.isConstructed(object))
      .flatMap(({ constructs }) => constructs ?? []);
    for (const { type } of [...settings, ...constructors.flatMap(({ parameters }) => parameters)])
      this.#mark(type, 'request', false);
  }

  #hasMethods(object: ObjectType, depth: number): boolean {
    const objects = Object.values(object.members).flatMap(({ type }) => objectsOf(this.#surface.graph, type));
    return objects.some(({ type, name }) => {
      return type.calls || (depth > 1 && !this.of(name)?.wire && this.#hasMethods(type, depth - 1));
    });
  }

  #mark(root: TypeRef, direction: Direction, wire: boolean): void {
    const { graph, typeOnly } = this.#surface;
    const seen = this.#marks.get(direction + wire) ?? new Set();
    this.#marks.set(direction + wire, seen);
    const pending = [root];
    for (let type = pending.pop(); type; type = pending.pop()) {
      if (isLeafType(type) || seen.has(type)) continue;
      seen.add(type);
      if ('ref' in type) {
        const definition = own(graph.types, type.ref) ?? 'unknown';
        if (wire && SETTINGS.test(type.ref.replace(/<.*/, ''))) this.#mark(type, direction, false);
        else if ((wire || !this.of(type.ref)?.wire) && this.#isData(type.ref, definition, direction, wire)) {
          this.#noteUse(type.ref, direction, wire);
          pending.push(definition);
        }
      } else if (!isObject(type)) pending.push(...innerTypesOf(type));
      else {
        const callbacks = direction === 'request' ? (type.calls ?? []) : [];
        for (const given of callbacks.flatMap(({ parameters }) => parameters))
          this.#mark(given.type, 'response', false);
        // The methods of a result are marked as calls. The functions among options are callbacks.
        const isMethod = ({ type }: Member) => isObject(type) && type.calls && !this.isCallback(type);
        for (const member of Object.values(type.members))
          if (!isLeafType(member.type) && !typeOnly?.has(member) && !isMethod(member)) pending.push(member.type);
        if (type.yields) pending.push(type.yields);
      }
    }
  }

  #noteUse(name: string, direction: Direction, wire: boolean): void {
    const use = this.#uses.get(name);
    if (!use) this.#uses.set(name, { directions: [direction], wire });
    else {
      if (!use.directions.includes(direction)) use.directions.push(direction);
      use.wire ||= wire;
    }
  }

  /** A class that the SDK made is only ever handed back as it came, and one made from credentials is the client. */
  #isData(name: string, type: TypeRef, direction: Direction, wire: boolean): boolean {
    if (!isObject(type) || !type.constructs) return true;
    if (direction === 'request') return SENT.test(name) || (wire && !this.#hasMethods(type, 1));
    const takesCredentials = type.constructs.some(({ parameters }) =>
      /key|token|secret/i.test(parameters[0]?.name ?? ''),
    );
    return !(takesCredentials && this.#exported.has(type) && this.#hasMethods(type, SERVICE_DEPTH));
  }
}
