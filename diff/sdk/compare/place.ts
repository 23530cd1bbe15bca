import type { Target } from '../../../schema/changespec.ts';
import type { Member, TypeRef } from '../../../schema/type-graph.ts';
import type { TypeUse } from './usage.ts';

/** Where a difference lies, told from the nearest named type of the old release. */
export interface SdkPlace extends TypeUse {
  owner?: string;
  /** The way to an owner that has no name of its own, as `Base & {…}`. */
  shownAs?: string;
  /** Other types that have the same member. */
  alsoOwnedBy?: string[];
  /** Set while the owner is a module. */
  module?: string;
  /** Members from the owner. Past a call, they go on into its parameter or its result. */
  path: string[];
  /** The call on the way, if any: how many steps of `path` lead to it, and which parameter was entered. */
  call?: { at: number; parameter?: string };
  /** Set at the export of a type. */
  typeOnly?: boolean;
  /** The nearest declarations, for evidence. */
  old?: Member | TypeRef;
  next?: Member | TypeRef;
}

/** The target for whatever stands at a place. */
export function targetAt(place: SdkPlace, kind: Target['kind'], value?: string): Target {
  const { path, call, module, owner } = place;
  const parameter = call?.parameter;
  const steps = parameter !== undefined && call?.at === path.length ? [...path, parameter] : [...path];
  const isResult = call?.at === steps.length;
  const name = value ?? steps.pop();
  const inParameter = parameter !== undefined && value === undefined;
  const member = inParameter && call?.at ? steps.splice(call.at - 1, 1)[0] : value && steps.pop();
  return {
    kind: inParameter ? 'parameter' : isResult && value === undefined ? 'symbol' : kind,
    ...(name !== undefined && { name }),
    ...(owner !== undefined && { owners: [owner] }),
    ...(steps.length > 0 && { within: steps }),
    ...(member && { member }),
    ...(module && { module }),
  };
}

/** As a user would point at it: `Invoice.total`, `Invoices.list(params).limit`, `Invoices.list().data`. */
export function labelOf({ owner, shownAs, module, path, call }: SdkPlace): string {
  const start = module || owner === undefined ? [] : [shownAs ?? owner.replace(/^typeof /, '')];
  if (!call) return [...start, ...path].join('.') || (module ?? '');
  const callee = [...start, ...path.slice(0, call.at)].join('.') || module;
  return [`${callee}(${call.parameter ?? ''})`, ...path.slice(call.at)].join('.');
}
