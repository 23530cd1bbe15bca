// A spec, with what the catalog adds to it, arranged for look-ups.
import { isObject, own } from '../../diff/graph/resolve.ts';
import { ecosystemOf, LANGUAGES } from '../../languages/languages.ts';
import { groupsOf } from '../../platform/groups.ts';
import type { Catalog } from '../../providers/catalog.ts';
import { moduleOf, packageKey } from '../../providers/package-names.ts';
import type { Change, ChangeSpec } from '../../schema/changespec.ts';
import type { Ecosystem, Provider, ProviderPackage } from '../../schema/provider.ts';
import type { TypeGraph } from '../../schema/type-graph.ts';
import { folded, resourceKey } from '../../text/names.ts';
import type { SpecReader } from '../values/finding.ts';
import type { Trail } from '../values/trail.ts';
import { Callables, pageOf } from './callables.ts';
import { ChangeIndex, holdersOf } from './changes.ts';
import { Events } from './events.ts';
import { type InlineEvent, inlineEventsOf } from './inline-events.ts';
import { Operations } from './operations.ts';
import { replaces } from './replacements.ts';
import { Shapes } from './shapes.ts';

/** What `@acme/sdk`, `acme-node` and `acme_api_client` add to a provider's name. */
const PACKAGING = /^(?:node|python)-|(?:[/_.-](?:sdk|client|api|node|js|ts|typescript|python|py))+$/g;

export class Api implements SpecReader {
  readonly provider: Provider | undefined;
  readonly graph: TypeGraph;
  readonly changes: ChangeIndex;
  /** What code imports to use one of the provider's SDKs. */
  readonly modules = new Map<Ecosystem, string[]>();
  /** The provider's names, folded. */
  readonly names: string[];
  readonly operations: Operations;
  readonly events: Events;
  readonly inlineEvents: Map<string, InlineEvent>;
  readonly callables = new Callables(this);
  readonly shapes = new Shapes(this);
  /** The removed request fields that some call may send, as not all of its fields are in sight. */
  readonly mayBeSent = new Set<Change>();
  /** Nothing names the provider's SDKs, so a package that is named after it is taken for one. */
  readonly #guessesModules: boolean;
  #typesByKey?: Map<string, string>;
  #typesByMember?: Map<string, [member: string, type: string][]>;

  constructor(
    readonly spec: ChangeSpec,
    catalog: Catalog,
    /** Those of the spec that are looked for. */
    changes: readonly Change[] = spec.changes,
  ) {
    const { packages = [], servers = [] } = spec.appliesTo ?? {};
    this.provider =
      catalog.byId(spec.provider) ??
      packages.map(({ ecosystem, name }) => catalog.byPackage(ecosystem, name)).find(Boolean) ??
      servers.map((server) => catalog.byHost(/\/\/([^/:]+)/.exec(server)?.[1] ?? '')).find(Boolean);
    this.changes = new ChangeIndex(changes);
    const graph = spec.reach ?? outline(this.changes.all);
    this.inlineEvents = inlineEventsOf(graph);
    const bodies = Object.fromEntries([...this.inlineEvents].map(([type, { body }]) => [type, body]));
    this.graph = { ...graph, events: { ...graph.events, ...bodies } };
    this.#guessesModules = !this.provider && packages.length === 0;
    const guessed = [spec.provider, ...this.changes.all.flatMap(({ target }) => target.module ?? [])];
    for (const { packages: system, reading } of LANGUAGES) {
      const isOwn = ({ ecosystem }: { ecosystem: Ecosystem }) => ecosystem === system.ecosystem;
      const known = [
        ...sdksAlike(this.provider?.packages.filter(isOwn) ?? [], packages.filter(isOwn)).map(moduleOf),
        ...(packages.some(isOwn) ? Object.keys(this.graph.modules) : []),
      ];
      const modules = (this.#guessesModules ? guessed : known).map((name) => reading?.packageOf(name).name ?? name);
      this.modules.set(system.ecosystem, [...new Set(modules)]);
    }
    this.names = [...new Set([spec.provider, this.provider?.id ?? spec.provider].map(folded))];
    this.operations = new Operations(this);
    this.events = new Events(this);
  }

  isReplacementRead(reads: readonly Trail[], change: Change): boolean {
    return replaces(this, reads, change);
  }

  isModule(ecosystem: Ecosystem, specifier: string): boolean {
    if (this.#guessesModules && this.names.includes(folded(specifier.replace(PACKAGING, '')))) return true;
    const modules = this.modules.get(ecosystem) ?? [];
    return modules.some((module) => specifier === module || specifier.startsWith(`${module}/`));
  }

  /** Whether the spec's types are those of this ecosystem's SDK. */
  describes(ecosystem: Ecosystem | undefined): boolean {
    return this.spec.appliesTo?.packages?.some((sdk) => sdk.ecosystem === ecosystem) ?? true;
  }

  /** A change to an SDK alone touches only code in that SDK's language. */
  appliesIn(file: string, { layer }: Change): boolean {
    return layer !== 'sdk' || this.describes(ecosystemOf(file));
  }

  /** The type that another SDK, or an event's name, spells with these segments. */
  typeNamed(segments: readonly string[]): string | undefined {
    if (!this.#typesByKey) {
      const names = Object.keys(this.graph.types).filter(
        (name) => !/[<" ]/.test(name) && !own(this.graph.modules, name),
      );
      // Of names that fold alike, a plural is the SDK's class for the resource, and a longer one an alias.
      const ranked = names.toSorted((a, b) => Number(a.endsWith('s')) - Number(b.endsWith('s')) || a.length - b.length);
      this.#typesByKey = new Map(ranked.reverse().map((name) => [this.typeKey(name.split('.')), name]));
    }
    const exact = segments.join('.');
    const key = this.typeKey(segments);
    return own(this.graph.types, exact)
      ? exact
      : (this.#typesByKey.get(key) ?? (key === '' ? undefined : this.#typesByKey.get(`${key}object`)));
  }

  typesWithMember(name: string): string[] {
    this.#typesByMember ??= groupsOf(
      Object.entries(this.graph.types).flatMap(([owner, type]) =>
        Object.keys(isObject(type) ? type.members : {}).map((member): [string, string] => [member, owner]),
      ),
      ([member]) => member,
    );
    return this.#typesByMember.get(name)?.map(([, owner]) => owner) ?? [];
  }

  /** Without the SDK's own name in front. */
  typeKey(segments: readonly string[]): string {
    const start = segments.findIndex((segment) => segment !== 'default' && !this.names.includes(folded(segment)));
    return start < 0 ? '' : resourceKey(segments.slice(start));
  }
}

/** What a spec with no `reach` still tells: that its owners and operations exist, and which return which. */
function outline(changes: readonly Change[]): TypeGraph {
  const types = new Map(changes.flatMap(({ target }) => target.owners ?? []).map((owner) => [owner, { members: {} }]));
  const operations = new Map<string, TypeGraph['operations'][string]>();
  for (const change of changes) {
    const { owners: [ref] = [], method, path, direction } = change.target;
    const nearest = (change.operations ?? []).filter(({ distance }) => distance === 0);
    const keys = ref
      ? [...nearest, ...(method && path ? [{ method, path }] : [])].map((at) => `${at.method} ${at.path}`)
      : holdersOf(change);
    const side = direction === 'request' ? 'request' : 'response';
    for (const key of keys) {
      const listed = side === 'response' ? /^GET .*\/(\w+s)$/.exec(key)?.[1] : undefined;
      const type = ref && (listed ? { union: [{ ref }, pageOf({ ref }, listed)] } : { ref });
      operations.set(key, { ...operations.get(key), ...(type && { [side]: type }) });
    }
  }
  return { modules: {}, types: Object.fromEntries(types), operations: Object.fromEntries(operations), events: {} };
}

/** The SDKs that a spec of `compared` speaks for. A secondary one is a client of its own, with other names and types. */
function sdksAlike(listed: ProviderPackage[], compared: ProviderPackage[]): ProviderPackage[] {
  if (compared.length === 0) return listed;
  const keyOf = ({ ecosystem, name }: ProviderPackage) => packageKey(ecosystem, name);
  const same = listed.filter((sdk) => compared.some((other) => keyOf(other) === keyOf(sdk)));
  const isSecondary = same.length > 0 && same.every(({ secondary }) => secondary);
  return [...(isSecondary ? [] : listed.filter(({ secondary }) => !secondary)), ...same, ...compared];
}
