// The state of the analysis while it walks one function.

import type { Span } from '../../languages/places.ts';
import type { Declares, Node } from '../../languages/tree.ts';
import type { Activation, Scope, SourceModule } from '../values/activation.ts';
import type { Facts } from '../values/facts.ts';
import type { Trail } from '../values/trail.ts';
import {
  type Arguments,
  type Atom,
  type Cell,
  type Definition,
  type Location,
  newStruct,
  type Struct,
  type Value,
} from '../values/values.ts';
import type { Program } from './program.ts';

export interface Frame {
  program: Program;
  module: SourceModule;
  activation: Activation;
  scope: Scope;
  facts: Facts;
  statement: Span;
  completion: 'normal' | 'jump' | 'return';
  /** The earlier values of the variables that the current branch wrote. */
  journal?: Map<Cell, Value>;
  depth: number;
  /** The provider's values that variables held at each `break` and `continue` of the current loop or switch. */
  jumps?: Jump[];
  /** The members of outside objects that the function has set, with the `journal` of the branch that set each. */
  ownFields?: Map<Trail, Frame['journal']>;
  /** The call that is being walked, then the one that it was made from, and so on. */
  call?: CallChain;
}

export interface Jump {
  cell: Cell;
  value: Value;
  /** It may leave more than the innermost switch. */
  isFar: boolean;
}

export interface CallChain {
  at: Location;
  given: Arguments;
  outer?: CallChain;
}

export function newActivation(file: string, definition?: Definition, parent?: Activation): Activation {
  return {
    file,
    definition,
    parent,
    result: [],
    edges: [],
    findings: [],
    doubts: [],
    outsideCalls: [],
    handovers: [],
    mentions: [],
    movingReads: [],
  };
}

export function newScope(parent?: Scope, home?: Scope): Scope {
  return { variables: newStruct(), parent, home };
}

export function locate(frame: Frame, span: Span): Location {
  return { file: frame.module.file, span, statement: frame.statement };
}

export function homeOf(scope: Scope): Scope {
  return scope.home ?? scope;
}

export function scopeWith(start: Scope | undefined, name: string): Scope | undefined {
  let scope = start;
  while (scope && !scope.variables.fields.has(name)) scope = scope.parent;
  return scope;
}

export function scopeFor(frame: Frame, name: string, declares: Declares | undefined): Scope {
  if (declares === 'block') return frame.scope;
  const home = homeOf(frame.scope);
  if (declares === 'function' && !home.variables.fields.has(`%outer ${name}`)) return home;
  return scopeWith(frame.scope, name) ?? frame.module.scope;
}

export function cellOf(struct: Struct, name: string): Cell {
  const cell = struct.fields.get(name) ?? { value: [] };
  struct.fields.set(name, cell);
  return cell;
}

/** Top-level code creates each object once, so that what functions store in it outlives an epoch. */
export function allocate<Made extends Atom>(frame: Frame, node: Node, make: () => Made): Made {
  if (frame.activation.definition) return make();
  const made = (frame.module.allocations.get(node) as Made | undefined) ?? make();
  frame.module.allocations.set(node, made);
  return made;
}
