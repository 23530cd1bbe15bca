// Finds what a call of an SDK does when the spec describes another SDK, or none: SDKs name their methods after the
// API's resources, so `Subscription.modify`, `subscriptions.update` and `POST /v1/subscriptions/{id}` are one thing.
import { objectsOf, own } from '../../diff/graph/resolve.ts';
import type { ObjectType, Signature, TypeRef } from '../../schema/type-graph.ts';
import { methodKey, resourceKey } from '../../text/names.ts';
import type { Api } from './api.ts';
import type { Position } from './changes.ts';

export interface Callable {
  signatures: Signature[];
  /** The type that has the method, in an SDK's graph. */
  owner?: string;
  method?: string;
  /** The members that lead from `owner` to the method, where more than its name does. */
  within?: readonly string[];
  /** Where the method was taken from, which its own type does not tell if several methods share that. */
  receivers?: Position[];
  operation?: string;
}

const MAX_NAMESPACES = 3;
/** Paths often begin with the tenant, which an SDK's client holds. */
const TENANTS = /^(account|repo|org|organization|project|workspace|team|tenant)$/;
const VERBS: Record<string, { one: string[]; many: string[] }> = {
  GET: { one: ['retrieve'], many: ['list', 'retrieve'] },
  POST: { one: ['update'], many: ['create'] },
  PUT: { one: ['update'], many: ['update'] },
  PATCH: { one: ['update'], many: ['update'] },
  DELETE: { one: ['delete', 'cancel'], many: ['delete'] },
};

export class Callables {
  #index?: Map<string, Callable>;

  constructor(private readonly api: Api) {}

  find(resource: readonly string[], method: string): Callable | undefined {
    this.#index ??= this.#build();
    const verb = methodKey(method.replace(/(And|_and_)[A-Za-z]+$|With(HttpInfo|Response)$|_with_http_info$/, ''));
    // `getInvoice` is `invoices.get`.
    const [, action = '', subject = ''] = /^(retrieve|create|update|cancel|list|delete)(.+)$/.exec(verb) ?? [];
    const key = resourceKey(resource);
    return (
      this.#index.get(key + verb) ??
      this.#index.get(`#${verb}`) ??
      (subject
        ? (this.#index.get(key + subject + action) ??
          this.#index.get(`/${verb}`) ??
          this.byTypeName([...resource, subject], action))
        : (this.#index.get(`/${verb}`) ?? this.byTypeName(resource, verb)))
    );
  }

  ofOperation(operation: string): Callable {
    const { request = 'unknown', response = 'unknown' } = own(this.api.graph.operations, operation) ?? {};
    return {
      operation,
      signatures: [{ parameters: [{ name: 'request', type: request }], returns: response, operation }],
    };
  }

  /** For a spec that lists no operations: `GET /v1/customers/1` gives a customer. */
  byUrl(method: string, url: string): Callable | undefined {
    const segments = url
      .replace(/^.*?\/\/[^/]*|\?.*/g, '')
      .split('/')
      .filter(Boolean);
    const isOne = /\{\}|\d/.test(segments.at(-1) ?? '');
    return this.byTypeName(isOne ? segments.slice(0, -1) : segments, method === 'GET' && !isOne ? 'list' : 'retrieve');
  }

  /** A resource's standard methods give the type of its name. */
  byTypeName(resource: readonly string[], verb: string): Callable | undefined {
    const ref = resource.length > 0 ? this.api.typeNamed(resource) : undefined;
    if (resource.length === 0 || !/^(retrieve|create|update|cancel|list|search|constructfrom)$/.test(verb))
      return undefined;
    const spellings = this.api.spec.reach
      ? []
      : [
          [...resource, verb, 'params'],
          [verb, ...resource, 'params'],
          [verb, ...resource, 'request'],
        ];
    const parameters = spellings
      .flatMap((name) => this.api.typeNamed(name) ?? [])
      .map((name) => ({ name, type: { ref: name } }));
    if (ref === undefined && parameters.length === 0) return undefined;
    const item: TypeRef = ref === undefined ? 'unknown' : { ref };
    return { signatures: [{ parameters, returns: /list|search/.test(verb) ? pageOf(item, resource.at(-1)) : item }] };
  }

  #build(): Map<string, Callable> {
    const { graph } = this.api;
    const index = new Map<string, Callable>();
    const offer = (key: string, callable: Callable) => index.has(key) || index.set(key, callable);
    const methods = this.#methods();
    for (const { resource, callable } of methods)
      offer(resourceKey(resource) + methodKey(callable.method ?? ''), callable);
    const senders = new Map(methods.map(({ callable }) => [callable.operation, callable]));
    // Generated SDKs name a method after the operation's id. One of several words needs no resource to be known by.
    for (const [operation, { id }] of Object.entries(graph.operations)) {
      const [, group = '', name = ''] = /^(?:(.*)[/.])?(.*)$/.exec(id ?? '') ?? [];
      const isWhole = /[a-z][A-Z_-]/.test(name);
      if (group || isWhole) offer((group ? resourceKey([group]) : '#') + methodKey(name), this.ofOperation(operation));
    }
    const keyed = Object.keys(graph.operations).map((operation) => ({ operation, keys: keysOf(operation) }));
    // Each operation's likeliest name is given out before anyone's second.
    for (let rank = 0; keyed.some(({ keys }) => rank < keys.length); rank++) {
      for (const { operation, keys } of keyed) {
        const key = keys[rank];
        if (key !== undefined) offer(key, senders.get(operation) ?? this.ofOperation(operation));
      }
    }
    for (const { operation } of keyed) {
      for (const name of wholeNamesOf(operation)) offer(`/${name}`, this.ofOperation(operation));
    }
    return index;
  }

  /** Every method of the spec's own SDK, nearest first, with the members that lead to it from a module or client. */
  #methods(): { resource: string[]; callable: Callable }[] {
    const { graph } = this.api;
    const methods: { resource: string[]; callable: Callable }[] = [];
    const seen = new Set<ObjectType>();
    const queue = Object.values(graph.modules)
      .slice(0, 1)
      .map((type) => ({ type, resource: [] as string[] }));
    for (const { type, resource } of queue) {
      for (const { type: object, name: owner } of objectsOf(graph, type)) {
        if (seen.has(object)) continue;
        seen.add(object);
        const entries = Object.entries(object.members);
        // A client also exports the classes of its resources, under longer names.
        for (const [name, member] of entries.sort(([a], [b]) => a.length - b.length)) {
          const signatures = objectsOf(graph, member.type).flatMap((method) => method.type.calls ?? []);
          const operation = signatures.find((signature) => signature.operation)?.operation;
          if (signatures.length > 0)
            methods.push({ resource, callable: { signatures, owner, method: name, operation } });
          const isClient = resource.length === 0 && (this.api.typeKey([name]) === '' || /client$/i.test(name));
          if (resource.length < MAX_NAMESPACES)
            queue.push({ type: member.type, resource: isClient ? [] : [...resource, name] });
        }
      }
    }
    return methods;
  }
}

/** A list of unknown form: an array, or an object that has one under a usual name. */
export function pageOf(item: TypeRef, resource = 'data'): TypeRef {
  const members = ['data', 'items', 'results', resource].map((name) => [name, { type: { array: item } }]);
  return { members: Object.fromEntries(members), yields: item };
}

function partsOfOperation(operation: string): { words: string[]; isOne: boolean; verbs: string[] } {
  const [method = '', path = ''] = operation.split(' ');
  const segments = path
    .replace(/\.json$/, '')
    .split('/')
    .filter(Boolean);
  const words = segments
    .filter((segment) => !segment.includes('{'))
    .map((segment) => resourceKey([segment]))
    .filter(Boolean);
  const isOne = segments.at(-1)?.includes('{') ?? false;
  const verbs = own(VERBS, method)?.[isOne ? 'one' : 'many'] ?? [];
  return { words, isOne, verbs };
}

/** Names that say the whole path, and so need no resource: `get_file_by_id`, `get_folder_items` and `copy_file`. */
function wholeNamesOf(operation: string): string[] {
  const { words, isOne, verbs } = partsOfOperation(operation);
  if (words.length === 0) return [];
  const names = verbs.map((verb) => verb + words.join('') + (isOne ? 'byid' : ''));
  const isAction = operation.startsWith('POST') && !isOne && words.length > 1;
  return isAction ? [...names, words.at(-1) + words.slice(0, -1).join('')] : names;
}

/** The names that an SDK may give to an operation, likeliest first. */
export function keysOf(operation: string): string[] {
  const { words, isOne, verbs } = partsOfOperation(operation);
  const spell = (parts: string[]) => {
    const [parent, last] = [parts.slice(0, -1).join(''), parts.at(-1) ?? ''];
    const actions = isOne ? [] : [parent + last, parent + last + parent];
    return [
      ...verbs.map((verb) => parent + last + verb),
      ...actions,
      ...(parent ? verbs.map((verb) => parent + verb + last) : []),
    ];
  };
  return [...spell(words), ...(words.length > 1 && TENANTS.test(words[0] ?? '') ? spell(words.slice(1)) : [])];
}
