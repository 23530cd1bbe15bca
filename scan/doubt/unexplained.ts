// The uses of a changed name that the walk could not show to be a site, or to be of something else.

import { isObject } from '../../diff/graph/resolve.ts';
import type { Catalog } from '../../providers/catalog.ts';
import { memberIn, ofKind } from '../contract/shape.ts';
import type { Program } from '../flow/program.ts';
import type { Callers } from '../results/call-graph.ts';
import type { Places } from '../results/places.ts';
import type { Activation, Mention } from '../values/activation.ts';
import type { Trail } from '../values/trail.ts';
import { type Location, layersOf, only, type Struct } from '../values/values.ts';
import { knowsOperations } from './contents.ts';

/** A changed name that is used on a value of unknown origin. */
export interface Unexplained {
  name: string;
  at: Location;
  /** Where `name` is a text: the member that is compared with it. */
  member?: string;
  isCalled?: boolean;
  /** The ways to the value, as far as they are known. None in a template. */
  trails: Trail[];
  /** The variables and members on those ways, as written, with the nearest last. */
  path: string[];
  activation?: Activation;
}

/** Globals whose members come from the machine or the browser. */
const PLATFORM = /^(?:process|import|Math|JSON|Intl|Object|document|navigator|location|console)$/;

export function findUnexplained(program: Program, callers: Callers, places: Places, catalog: Catalog): Unexplained[] {
  return [...callers.keys()].flatMap((activation) =>
    activation.mentions.flatMap((mention): Unexplained[] => {
      const trails = unknownOrigins(program, mention, catalog);
      if (!trails) return [];
      const { name, at, member, object } = mention;
      const written = object ? places.label(at, object).replace(/\[\w*\]/g, '') : '';
      const path = [...trails.flatMap((trail) => trail.names()), ...(written.match(/[\w$]+/g) ?? [])];
      const isCalled = 'whole' in mention && mention.whole !== mention.expression;
      return [{ name, at, member, isCalled, trails, path, activation }];
    }),
  );
}

/** Undefined where the value is explained, and empty where nothing at all is known of it. */
function unknownOrigins(program: Program, mention: Mention, catalog: Catalog): Trail[] | undefined {
  const { name, member = name, from } = mention;
  const structs = only('struct', from).filter((struct) => !declares(struct, member));
  const trails = only('trail', [...from, ...structs.flatMap(layersOf).flatMap(({ spreads }) => spreads)]);
  // A text has no such member, so it was parsed into something that is not known.
  const isBlank = from.every(({ kind }) => kind === 'constant');
  if (trails.length === 0) return isBlank || structs.some(({ open }) => open) ? [] : undefined;

  const typed = trails.filter((trail) => isTyped(program, trail, mention));
  // A declared type outranks the call that it was declared for, and any known value the parameter that stood in for it.
  if (typed.some((trail) => program.contracts.isData(trail) || trail.root.step.kind === 'annotation')) return undefined;
  const isStandIn = ({ root }: Trail) => typed.length > 0 && root.step.kind === 'parameter' && root.name !== '';
  const unknown = trails.filter(
    (trail) => !typed.includes(trail) && !isStandIn(trail) && !isOthers(trail, program, catalog),
  );
  return unknown.length > 0 ? unknown : undefined;
}

/** Whether the application gave the object this field itself. */
function declares(struct: Struct, name: string): boolean {
  return struct.isModule || layersOf(struct).some(({ fields }) => fields.has(name) && !fields.get(name)?.isDefault);
}

/** Whether a spec knows what the value is, so that the read was judged as a site or as none. */
function isTyped({ contracts }: Program, trail: Trail, { facts }: Mention): boolean {
  if (!contracts.isProviders(trail)) return false;
  const lineage = trail.lineage();
  const shapesOf = (step: Trail) =>
    contracts.apis
      .flatMap((api) => api.shapes.of(step, facts))
      .filter((shape) => shape.kind !== 'sdk' || !shape.isGuess);
  const last = lineage.findLastIndex((step) => shapesOf(step).length > 0);
  const known = lineage[last];
  const { step: origin } = trail.root;
  if (!known && origin.kind === 'http')
    return contracts.apis.every((api) => !origin.providers.includes(api.spec.provider) || knowsOperations(api));
  if (!known) return origin.kind === 'annotation';
  if (known === trail) return true;
  // The body may be under any member of an unknown client's response, and an unknown method may give its object back.
  const isEnvelope = ofKind('response', shapesOf(known)).length > 0 && known.step.kind === 'http';
  const next = lineage[last + 1]?.name ?? '';
  const isInBody = ofKind('typed', shapesOf(known)).some(({ type }) => isObject(type) && memberIn(type, next));
  if (isEnvelope) return isInBody || /^(?:headers|config|request|metadata)$/.test(next);
  return !(contracts.isData(known) && lineage[last + 2]?.step.kind === 'call');
}

/** Whether it comes from the platform, from another provider's SDK or from a URL that names another host. */
function isOthers(trail: Trail, { contracts }: Program, catalog: Catalog): boolean {
  const { step } = trail.root;
  if (step.kind === 'global' && PLATFORM.test(step.name)) return true;
  const calls = trail.lineage().flatMap(({ step }) => (step.kind === 'call' ? step.given : []));
  const first = calls.flatMap(({ positional }) => only('constant', positional[0]));
  const hosts = first.flatMap(({ value }) => /^https:\/\/([\w.-]+)\//.exec(String(value))?.[1] ?? []);
  const providers = [
    step.kind === 'import' ? catalog.byPackage(step.ecosystem, step.specifier) : undefined,
    ...hosts.map((host) => catalog.byHost(host)),
  ];
  // A provider that stores data, as a hosted database does, gives back what it was handed.
  const isStore = trail.names().some((name) => /^(?:from|get|select|query|find\w*|collection|receive\w*)$/.test(name));
  const isAnother = providers.some((found) => found && !contracts.apis.some(({ provider }) => provider === found));
  return (
    (isAnother && !isStore) ||
    (hosts.length > 0 && !first.some(({ value }) => contracts.isNotable(String(value))) && !isStore)
  );
}
