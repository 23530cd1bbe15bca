// What the analysis knows of a value: the things that it may be.

import type { Span } from '../../languages/places.ts';
import type { Node, NodeOf } from '../../languages/tree.ts';
import type { Activation, Scope, SourceModule } from './activation.ts';
import type { Facts } from './facts.ts';
import type { SiteHit } from './finding.ts';
import type { Trail } from './trail.ts';

/** Empty where nothing is known. */
export type Value = readonly Atom[];
export type Atom = Trail | Constant | Struct | List | Closure | Unread | Test | Affected;

export interface Location {
  file: string;
  span: Span;
  statement: Span;
}

/** Text has `{}` for each part that is not constant. */
export interface Constant {
  kind: 'constant';
  value: string | number | boolean | null;
  at: Location;
  /** Of a text that starts with `{}`: the environment variables that may stand there, and '' for anything else. */
  settings?: Set<string>;
}

export interface Cell {
  value: Value;
  /** What other functions wrote, which may be there at any time. */
  shared?: Value;
  /** Where an object literal has the key, and the whole property. */
  key?: Location;
  property?: Span;
  getter?: boolean;
  /** An object that is spread after it may replace it. */
  isDefault?: boolean;
  /** A variable's annotation, which holds for whatever is assigned later. */
  type?: Node;
  /** A Python module's variable that an import made. */
  isImported?: boolean;
}

/** An object, a dictionary, a module's exports, or a class merged with all its instances. */
export interface Struct {
  kind: 'struct';
  fields: Map<string, Cell>;
  /** Spread objects and base classes, which supply what `fields` lacks. */
  spreads: Value;
  /** It may have fields that the analysis cannot see. */
  open?: boolean;
  /** Of a class: what `this` is in its methods. */
  self?: Cell;
  /** Of a class: where it is written, and what its decorators are. */
  declaration?: { file: string; node: NodeOf<'class'>; decorators: Value };
  isModule?: boolean;
  /** The fields of a form or a query string, which stay in sight when it is made part of a URL. */
  isForm?: boolean;
}

export interface List {
  kind: 'list';
  items: Value[];
  /** Its items are pairs of a key and a value. */
  isMap?: boolean;
}

/** A function's text with the variables that it captured. */
export interface Definition {
  id: number;
  node: NodeOf<'function'>;
  module: SourceModule;
  scope: Scope;
  /** As in `Class.method`. */
  name?: string;
  /** The decorators of its class. */
  classDecorators?: Value;
  /** The event types that it is registered for. */
  events?: string[];
  /** Of a function that is used as a class: its `prototype`, merged with all its instances. */
  prototype?: Struct;
  /** What `this` is in such a function, and in the methods of a `prototype`. */
  self?: Cell;
  epoch: number;
  activations: Map<string, Activation>;
}

/** `events` is set where it was taken from a map of handlers. */
export interface Closure {
  kind: 'closure';
  definition: Definition;
  events?: string[];
}

/** Something of a repository's file that is parsed only if a value that matters is handed to it. */
export interface Unread {
  kind: 'unread';
  file: string;
  members: string[];
  /** Of a call's result: reads the file and makes the call after all. */
  call?: () => Value;
  events?: string[];
}

/** A condition, by what each outcome tells. */
export interface Test {
  kind: 'test';
  whenTrue: Facts;
  whenFalse: Facts;
}

/** Computed from what a site read. */
export interface Affected {
  kind: 'affected';
  finding: SiteHit;
}

export interface Arguments {
  positional: Value[];
  keywords?: Value;
}

export const UNKNOWN: Value = [];
export const NO_ARGUMENTS: Arguments = { positional: [] };

const MAX_ATOMS = 400;
/** How deep objects and lists are searched for what they hold. */
const MAX_NESTING = 5;

export function join(a: Value, b: Value): Value {
  if (a.length === 0 || a === b) return b;
  if (b.length === 0 || a.length >= MAX_ATOMS) return a;
  const added = b.filter((atom) => !a.includes(atom));
  return added.length === 0 ? a : [...a, ...added];
}

export function joinAll(values: readonly Value[]): Value {
  return values.reduce(join, UNKNOWN);
}

export function only<Kind extends Atom['kind']>(kind: Kind, value: Value = UNKNOWN): Extract<Atom, { kind: Kind }>[] {
  return value.filter((atom): atom is Extract<Atom, { kind: Kind }> => atom.kind === kind);
}

export function textsOf(value: Value = UNKNOWN): string[] {
  return value.flatMap((atom) => (atom.kind === 'constant' && typeof atom.value === 'string' ? atom.value : []));
}

export function contentOf(cell: Cell | undefined): Value {
  return cell?.shared ? join(cell.value, cell.shared) : (cell?.value ?? UNKNOWN);
}

export function newStruct(): Struct {
  return { kind: 'struct', fields: new Map(), spreads: UNKNOWN };
}

export function structOf(name: string, value: Value): Value {
  return [{ ...newStruct(), fields: new Map([[name, { value }]]) }];
}

export function listOf(...items: Value[]): Value {
  return [{ kind: 'list', items }];
}

export function valuesOf({ positional, keywords }: Arguments): Value[] {
  return keywords ? [...positional, keywords] : positional;
}

/** The struct and those spread into it. */
export function layersOf(struct: Struct): Struct[] {
  const layers = new Set([struct]);
  for (const layer of layers) for (const spread of only('struct', layer.spreads)) layers.add(spread);
  return [...layers];
}

/** The field of that name in any object that the value may be. */
export function fieldOf(value: Value | undefined, name: string): Value {
  return joinAll(
    only('struct', value)
      .flatMap(layersOf)
      .map(({ fields }) => contentOf(fields.get(name))),
  );
}

/** Whether the value is, or its plain objects and lists hold, an atom that passes `test`. */
export function holds(value: Value, test: (atom: Atom) => boolean, seen = new Set<Atom>(), depth = 0): boolean {
  return value.some((atom) => {
    if (atom.kind !== 'list' && atom.kind !== 'struct') return test(atom);
    if (depth >= MAX_NESTING || seen.has(atom) || (atom.kind === 'struct' && (atom.self || atom.isModule)))
      return false;
    seen.add(atom);
    const parts = atom.kind === 'list' ? atom.items : [atom.spreads, ...[...atom.fields.values()].map(contentOf)];
    return parts.some((part) => holds(part, test, seen, depth + 1));
  });
}

/** The atoms of one kind that `holds` would come across. */
export function held<Kind extends Atom['kind']>(kind: Kind, values: Value[]): Extract<Atom, { kind: Kind }>[] {
  const atoms = new Set<Atom>();
  for (const value of values) holds(value, (atom) => !atoms.add(atom));
  return only(kind, [...atoms]);
}
