// How a consumer meets each type: by sending it or by receiving it, and whether it travels to the provider.
import type { Member, ObjectType, Signature, TypeGraph, TypeRef } from '../../../schema/type-graph.ts';
import { isCallable, isObject, objectsOf, own, partsOf, refName } from '../../graph/resolve.ts';
import type { Surface } from '../surface.ts';
import type { Direction } from './rules.ts';

export interface Use {
  directions: Direction[];
  wire: boolean;
}

/** Settings of the client or of one call, which the provider never sees as they are. */
const SETTINGS = /(Request|Client)(Options|Config|Configuration)$/;
const SENT = /(Params?|Parameters|Request|Options|Arguments|Args|Input|Config|Configuration|Settings)(\.|$)/;
const SERVICE_DEPTH = 3;
const SHOWN_SHARE = 0.6;

export function isError(name: string): boolean {
  return /(Error|Exception)$/.test(name);
}

/** Every function of the SDK. One among the parameters is the consumer's own, and is left out. */
function callsOf({ modules, types }: TypeGraph): ObjectType[] {
  const parts = new Set([...Object.values(modules), ...Object.values(types)]);
  for (const part of parts) {
    for (const type of isObject(part) ? Object.values(part.members).map(({ type }) => type) : partsOf(part))
      parts.add(type);
  }
  return [...parts].filter(isObject).filter((object) => object.calls);
}

export class Usage {
  readonly #surface: Surface;
  readonly #uses = new Map<string, Use>();
  readonly #marks = new Map<string, Set<TypeRef>>();
  readonly #remote: Set<Signature>;
  readonly #modules: Set<ObjectType>;
  readonly #exported: Set<ObjectType>;

  constructor(surface: Surface) {
    const { graph } = surface;
    const objects = (type: TypeRef) => objectsOf(graph, type).map((variant) => variant.type);
    this.#surface = surface;
    this.#modules = new Set(Object.values(graph.modules).flatMap(objects));
    const exports = [...this.#modules].flatMap(({ members }) => Object.values(members));
    this.#exported = new Set([...this.#modules, ...exports.flatMap(({ type }) => objects(type))]);

    const calls = callsOf(graph).flatMap((object) => object.calls ?? []);
    const free = new Set([...this.#exported].flatMap((object) => object.calls ?? []));
    const waiting = calls.filter(
      (call) => call.operation !== undefined || !(surface.local?.has(call) || free.has(call)),
    );
    const known = waiting.filter((call) => call.operation !== undefined);
    // Where nearly every call shows its operation, the rest are the SDK's own machinery.
    this.#remote = new Set(known.length >= waiting.length * SHOWN_SHARE ? known : waiting);

    // What travels is marked first, and is then left alone by the helpers that happen to take it.
    for (const body of Object.values(graph.events)) this.#mark(body, 'response', true);
    for (const { parameters, returns } of this.#remote) {
      for (const { type } of parameters) this.#mark(type, 'request', true);
      this.#mark(returns, 'response', true);
    }
    const helpers = calls.filter((call) => !this.#remote.has(call));
    for (const { returns } of helpers) this.#mark(returns, 'response', false);
    // A consumer writes out settings and exported types. Whatever else a helper takes comes from the SDK.
    for (const { type } of helpers.flatMap(({ parameters }) => parameters)) {
      const isWritten = objectsOf(graph, type).every(
        ({ type, name }) => !name || SENT.test(name) || this.#exported.has(type),
      );
      if (isWritten) this.#mark(type, 'request', false);
    }
    for (const object of [...this.#exported].filter((object) => this.isConstructed(object))) {
      for (const { type } of object.constructs?.flatMap(({ parameters }) => parameters) ?? [])
        this.#mark(type, 'request', false);
    }
  }

  /** Undefined for a type that no call takes or returns. */
  of(name: string | undefined): Use | undefined {
    return name === undefined ? undefined : this.#uses.get(name);
  }

  /** For a type that no call takes or returns, its name is all there is to go by. */
  guess(name: string): Use {
    return { directions: [SENT.test(name) ? 'request' : 'response'], wire: false };
  }

  isRemote(call: Signature): boolean {
    return this.#remote.has(call);
  }

  isModule(object: ObjectType): boolean {
    return this.#modules.has(object);
  }

  /** Whether consumers construct it themselves. Resources and results are made by the SDK. */
  isConstructed(object: ObjectType): boolean {
    const name = refName(object.constructs?.[0]?.returns ?? 'unknown');
    if (!this.#exported.has(object) || this.of(name)?.wire) return false;
    return name === undefined || SENT.test(name) || isError(name) || this.#hasMethods(object, SERVICE_DEPTH);
  }

  /** Whether a member is code (a type, a method, or a resource such as `client.invoices`) rather than data. */
  isSymbol(name: string, member: Member, wire: boolean): boolean {
    const { graph, typeOnly } = this.#surface;
    if (typeOnly?.has(member) || (/^[A-Z]/.test(name) && (!wire || isCallable(graph, member.type)))) return true;
    const objects = objectsOf(graph, member.type).filter(({ name }) => !this.of(name)?.wire);
    return objects.some(({ type }) => type.calls || this.#hasMethods(type, SERVICE_DEPTH));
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
      if (typeof type === 'string' || seen.has(type)) continue;
      seen.add(type);
      if ('ref' in type) {
        const definition = own(graph.types, type.ref) ?? 'unknown';
        if (wire && SETTINGS.test(type.ref.replace(/<.*/, ''))) this.#mark(type, direction, false);
        else if ((wire || !this.of(type.ref)?.wire) && this.#isData(type.ref, definition, direction, wire)) {
          const use = this.#uses.get(type.ref) ?? { directions: [], wire };
          if (!use.directions.includes(direction)) use.directions.push(direction);
          this.#uses.set(type.ref, { ...use, wire: use.wire || wire });
          pending.push(definition);
        }
      } else if (!isObject(type)) pending.push(...partsOf(type));
      else {
        const callbacks = direction === 'request' ? (type.calls ?? []) : [];
        for (const given of callbacks.flatMap(({ parameters }) => parameters))
          this.#mark(given.type, 'response', false);
        const data = Object.values(type.members).filter((member) => !typeOnly?.has(member));
        for (const member of data) if (!(isObject(member.type) && member.type.calls)) pending.push(member.type);
        if (type.yields) pending.push(type.yields);
      }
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
