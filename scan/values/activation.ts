// What is kept of a walk through a function or a module.
import type { Semantics } from '../../languages/language.ts';
import type { Span } from '../../languages/places.ts';
import type { Node } from '../../languages/tree.ts';
import type { Facts } from './facts.ts';
import type { CodeUse, Doubt, SiteHit } from './finding.ts';
import type { Trail } from './trail.ts';
import type { Arguments, Atom, Constant, Definition, Location, Struct, Value } from './values.ts';

export interface Scope {
  variables: Struct;
  parent?: Scope;
  /** The scope of the whole function or module. Absent on that scope itself. */
  home?: Scope;
  /** Of a function's scope: repeats each walk that was made of a function defined in it. */
  innerWalks?: (() => void)[];
  /** Of a function's scope: a provider's value was put where those walks may have read too early. */
  isStale?: boolean;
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

/** A place where something of a provider's is given to code that is not analysed. */
export interface Handover {
  /** The function that is called, or the object whose member is assigned. */
  to?: Trail;
  /** What the call gives. Absent for an assignment. */
  result?: Trail;
  given: Arguments;
  /** The provider's object, where it is a method of it, or of something made from it, that is not known. */
  receiver: Value;
  /** The provider's URLs that the call may go to. */
  urls: Constant[];
  /** The call was understood as an HTTP request, and judged as one. */
  isRequest?: boolean;
  at: Location;
  /** The source text of `to`. */
  target: Span;
  facts: Facts;
}

/** A use of a name that some change has, whatever it is used on. */
export interface Mention extends CodeUse {
  name: string;
  /** What the member is read from. */
  from: Value;
  /** Where `name` is a text: the member that is compared with it. */
  member?: string;
}

/** One walk through a function for one kind of arguments, or through a module's top level. */
export interface Activation {
  file: string;
  definition?: Definition;
  /** The first caller. */
  parent?: Activation;
  result: Value;
  edges: Edge[];
  findings: SiteHit[];
  doubts: Doubt[];
  outsideCalls: OutsideCall[];
  handovers: Handover[];
  mentions: Mention[];
  /** Its reads of fields that move, at their old or their new place. */
  movingReads: Trail[];
  /** The fields whose presence it tests: where the test starts, and the reads that it makes. */
  tested?: Map<Trail, { from: number; reads: SiteHit[] }>;
}
