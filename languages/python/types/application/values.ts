// What an expression of the application may hold: something of the release, or the application's own way to it.
import type { NodeOf } from '../../../tree.ts';
import { pathOfEntity } from '../release/release.ts';
import { OTHER_VALUE, type SdkValue } from '../release/values.ts';

/** Whether code runs with the release at hand. Code that supports several releases has parts that do not. */
export type Certainty = 'always' | 'perhaps' | 'never';

/** All that a variable, a field or a function's result is ever given. */
export type Slots = Map<string, Held[]>;

export interface OwnScope {
  variables: Slots;
  outer?: OwnScope;
}

export interface OwnClass {
  id: string;
  fields: Slots;
  bases: Held[];
}

export interface OwnFunction {
  id: string;
  file: string;
  node: NodeOf<'function'>;
  scope: OwnScope;
  /** The arguments by parameter, and the result under `return`. */
  passed: Slots;
  owner?: OwnClass;
  /** That of its surest caller. */
  calledFrom?: Certainty;
}

/** A list or a dictionary that is written out. */
export interface OwnContainer {
  id: string;
  /** Its items, under `items`. */
  slots: Slots;
  keys: Map<string, { file: string; offset: number }>;
}

type Form =
  | SdkValue
  | { kind: 'own-module'; file: string }
  /** A name from a file that has not been read, as nothing of the release has reached it. */
  | { kind: 'unread'; file: string }
  | { kind: 'own-class' | 'own-instance' | 'super'; own: OwnClass }
  | { kind: 'own-function'; own: OwnFunction }
  | { kind: 'container'; own: OwnContainer }
  | { kind: 'coroutine'; call: string; result: Held[] }
  /** Comes from something that the release lacks. `path` is that of a module, and `field` the name last read. */
  | { kind: 'lost'; path?: string; field?: string }
  /** Tells which release is installed. Without `holds`, it is a version or a test of one. */
  | { kind: 'release-test'; holds?: boolean };

/** `behind` is the key of the broken use that the value lies behind. */
export type Held = Form & { behind?: string };

export const ANYTHING: Held[] = [OTHER_VALUE];

/** Past this many, more options tell nothing. */
const MOST_OPTIONS = 16;

const identities = new WeakMap<Held, string>();

function describe(value: Held): string {
  if ('own' in value) return value.own.id;
  if ('type' in value) return pathOfEntity(value.type) + JSON.stringify(value.typeArguments);
  if ('entity' in value) return pathOfEntity(value.entity);
  if ('of' in value) return value.of.map(identityOf).join();
  if (value.kind === 'module') return value.module.name;
  return value.kind === 'coroutine' ? value.call : JSON.stringify(value);
}

function identityOf(value: Held): string {
  const identity = identities.get(value) ?? `${value.kind} ${value.behind} ${describe(value)}`;
  identities.set(value, identity);
  return identity;
}

/** Gives `first` itself where the others add nothing. */
export function unionOfHeld(first: Held[], ...others: Held[][]): Held[] {
  if (others.every((values) => values === first || values.length === 0)) return first;
  const options = new Map([first, ...others].flat().map((value) => [identityOf(value), value]));
  const union = [...options.values()].slice(0, MOST_OPTIONS);
  return union.length === first.length &&
    union.every((value, at) => identityOf(value) === identityOf(first[at] as Held))
    ? first
    : union;
}

export function behindUse(behind: string | undefined, values: Held[]): Held[] {
  return behind ? values.map((value) => (value.kind === 'other' ? value : { ...value, behind })) : values;
}

/** Whether something of the release can be reached through it. */
export function leadsToRelease(value: Held, seen = new Set<unknown>()): boolean {
  if (!('own' in value)) return !['other', 'unread', 'own-module'].includes(value.kind);
  if (seen.has(value.own)) return false;
  seen.add(value.own);
  const { own } = value;
  const inner =
    'fields' in own
      ? [own.bases, ...own.fields.values()]
      : 'slots' in own
        ? [...own.slots.values()]
        : [own.passed.get('return') ?? []];
  return inner.some((values) => values.some((held) => leadsToRelease(held, seen)));
}
