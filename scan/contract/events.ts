// A provider's webhook events: which names are event types, and what each one carries.
import { literalOf, membersNamed, objectsOf, own, refName, variantsOf } from '../../diff/graph/resolve.ts';
import type { Member, TypeGraph, TypeRef } from '../../schema/type-graph.ts';
import { folded } from '../../text/names.ts';
import { type Facts, matchesEvent } from '../values/facts.ts';
import type { Api } from './api.ts';
import { distinct, type Typed, typed } from './shape.ts';

const DOTTED = /^[a-z][\w-]*(?:[./:][\w*-]*)+$/i;

/** The members under which all the bodies that lead anywhere keep their object. */
function commonPath(graph: TypeGraph): string[] {
  const path: string[] = [];
  let types = Object.values(graph.events);
  for (const name of ['payload', 'data', 'resource', 'object']) {
    const leading = types.filter((type) =>
      objectsOf(graph, type).some(({ type }) =>
        Object.values(type.members).some((member) => literalOf(member.type) === undefined),
      ),
    );
    const inner = leading.map((type) =>
      membersNamed(graph, type, name).filter((member) => objectsOf(graph, member.type).length > 0),
    );
    if (inner.length === 0 || inner.some(({ length }) => length === 0)) continue;
    path.push(name);
    types = inner.flat().map(({ type }) => type);
  }
  return path;
}

export class Events {
  /** Members of the body. */
  readonly typePath: string[] | undefined;
  readonly objectPath: string[];
  /** Folded. */
  readonly header: string | undefined;
  readonly exist: boolean;
  /** The catalog does not say where this provider puts an event's type and its object. */
  readonly isLayoutUnknown: boolean;
  readonly #known: string[];
  /** Event types that only the application's code names. */
  readonly #seen = new Set<string>();
  #allPayloads?: Typed[];
  readonly #payloads = new Map<string, TypeRef[] | undefined>();

  constructor(private readonly api: Api) {
    const layout = api.provider?.webhooks;
    const announced = api.changes.all.flatMap(({ target }) =>
      target.kind === 'webhook' ? (target.path ?? target.name ?? []) : [],
    );
    this.#known = [...new Set([...Object.keys(api.graph.events), ...announced])];
    this.exist = layout !== undefined || this.#known.length > 0 || (!api.provider && !api.spec.reach);
    this.isLayoutUnknown = layout === undefined;
    this.typePath = layout ? layout.type?.path?.split('.') : ['type'];
    this.objectPath = layout ? (layout.object?.split('.') ?? []) : commonPath(api.graph);
    this.header = layout?.type?.header && folded(layout.type.header);
  }

  /** Only a name with a separator is evidence by itself: `push` could be anything. */
  isType(pattern: string): boolean {
    if (this.isLayoutUnknown && /[a-z][A-Z]|[_-]/.test(pattern) && this.has(pattern)) return true;
    if (!this.exist || !DOTTED.test(pattern.replace(/^\*/, ''))) return false;
    if (this.#known.some((type) => matchesEvent(pattern, type))) return true;
    const fits = Object.keys(this.api.graph.events).length === 0 && this.#namesake(pattern) !== undefined;
    if (fits) this.#seen.add(pattern);
    return fits;
  }

  has(type: string): boolean {
    return this.#known.includes(type);
  }

  /** Those that code must be searched for one by one, as they have no dot to know them by. */
  plainTypes(): string[] {
    return this.isLayoutUnknown ? this.#known.filter((type) => !DOTTED.test(type)) : [];
  }

  namedBy(method: string): string | undefined {
    const name = folded(method).replace(/^(handle|on|process)(?=.)|(handler|event)$/g, '');
    return [...this.#known, ...this.#seen].find((type) => folded(type) === name);
  }

  /** Whether the members, from an SDK's module or client, name a function that turns a delivery into its event. */
  isParser(path: readonly string[]): boolean {
    const { npm = [], pypi = [] } = this.api.provider?.webhooks?.parsers ?? {};
    return [...npm, ...pypi].some((parser) => `.${path.join('.')}`.endsWith(`.${parser}`));
  }

  /** Whether a type's name says that it is any event. */
  isEnvelope(name: string): boolean {
    return (
      this.exist &&
      /(?:^|\.)(?:webhook_?)?event(?:base)?$/i.test(name) &&
      /^(webhook)?event(base)?$/.test(this.api.typeKey(name.split('.')))
    );
  }

  /** The event types that the facts allow: those that a guard names, or else all that the spec knows. */
  allowed({ only, except }: Facts): string[] {
    const expand = (pattern: string) => {
      if (!this.header && !pattern.includes('*')) return [pattern];
      const known = this.#known.filter(
        (type) => matchesEvent(pattern, type) || (this.header && type.startsWith(`${pattern}.`)),
      );
      // A document may spell the header's `check_run` and the body's `completed` as `check-run-completed`.
      const dashed = pattern.replace(/[_.]/g, '-');
      const respelled =
        known.length > 0 || !this.header
          ? known
          : this.#known.filter((type) => matchesEvent(dashed, type) || type.startsWith(`${dashed}-`));
      return respelled.length > 0 ? respelled : [pattern];
    };
    const types = only ? [...new Set(only.flatMap(expand))] : this.#known;
    return types.filter((type) => !except.some((pattern) => matchesEvent(pattern, type)));
  }

  /** The body's own type, where the spec has one for this event alone. */
  bodyOf(type: string): TypeRef | undefined {
    const body = own(this.api.graph.events, type);
    const name = body && refName(body);
    return name !== undefined && this.isEnvelope(name) ? undefined : body;
  }

  /** The types of the object that the event is about. Empty for one that no change reaches; undefined if unknown. */
  payloadOf(type: string): TypeRef[] | undefined {
    if (!this.#payloads.has(type)) this.#payloads.set(type, this.#findPayload(type));
    return this.#payloads.get(type);
  }

  #findPayload(type: string): TypeRef[] | undefined {
    const { graph } = this.api;
    const body = this.bodyOf(type);
    if (body !== undefined) {
      const found = this.objectPath.reduce(
        (types, name) => types.flatMap((from) => membersNamed(graph, from, name).map((member) => member.type)),
        [body],
      );
      const isPruned = variantsOf(graph, body).every((variant) => variant.type === 'unknown');
      if (found.length > 0 || isPruned) return found;
    }
    const ref = this.#namesake(type);
    return ref === undefined ? undefined : [{ ref }];
  }

  /** The events whose payload always has one of these values in that member, as a subscription has its `object`. */
  tagged(name: string, values: readonly string[]): string[] {
    const isTag = ({ type }: Member) =>
      typeof type === 'object' && 'literal' in type && values.includes(String(type.literal));
    return this.#known.filter((event) =>
      this.payloadOf(event)?.some((type) => membersNamed(this.api.graph, type, name).some(isTag)),
    );
  }

  /** Every type that some event carries. */
  payloads(): Typed[] {
    this.#allPayloads ??= distinct(
      this.#known.flatMap((type) => this.payloadOf(type) ?? []).flatMap((type) => typed(this.api, type)),
    );
    return this.#allPayloads;
  }

  /** An event is named after its object: `customer.subscription.updated` is about a subscription. */
  #namesake(type: string): string | undefined {
    const subject = type.split(/[./:]/).slice(0, -1);
    return subject.map((_, start) => this.api.typeNamed(subject.slice(start))).find(Boolean);
  }
}
