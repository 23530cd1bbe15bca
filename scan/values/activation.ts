// What is kept of a walk through a function or a module.
import type { Semantics } from '../../languages/language.ts';
import type { Span } from '../../languages/places.ts';
import type { Node } from '../../languages/tree.ts';
import type { Facts } from './facts.ts';
import type { Doubt, Finding } from './finding.ts';
import type { Trail } from './trail.ts';
import type { Arguments, Atom, Definition, Location, Struct, Value } from './values.ts';

export interface Scope {
  variables: Struct;
  parent?: Scope;
  /** The scope of the whole function or module. Absent on that scope itself. */
  home?: Scope;
}

export interface SourceModule {
  file: string;
  semantics: Semantics;
  body: Node;
  scope: Scope;
  /** CommonJS's `module`. In Python its `exports` are the module's variables. */
  object: Struct;
  /** What top-level code creates is the same object in every epoch. */
  allocations: Map<Node, Atom>;
  epoch: number;
  activation: Activation;
}

export interface Edge {
  callee: Activation;
  at: Location;
  /** `callback`: handed to code that is not analysed. `assumed`: nothing was seen to call it. */
  how: 'call' | 'callback' | 'assumed';
}

/** A call into code that is not analysed, kept because it takes a function or an affected value. */
export interface OutsideCall {
  callee: Trail;
  given: Arguments;
  at: Location;
  calleeSpan: Span;
  facts: Facts;
}

/** One walk through a function for one kind of arguments, or through a module's top level. */
export interface Activation {
  file: string;
  definition?: Definition;
  /** The first caller. */
  parent?: Activation;
  result: Value;
  edges: Edge[];
  findings: Finding[];
  doubts: Doubt[];
  outsideCalls: OutsideCall[];
  /** Its reads of fields that move, at their old or their new place. */
  movingReads: Trail[];
  /** The fields whose presence it tests: where the test starts, and the reads that it makes. */
  tested?: Map<Trail, { from: number; reads: Finding[] }>;
}
