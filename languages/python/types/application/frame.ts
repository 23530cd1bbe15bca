// The state of one body of code while it is gone through.
import type { ModuleResolver } from '../../../language.ts';
import type { Span } from '../../../places.ts';
import type { Node } from '../../../tree.ts';
import type { ReleaseMembers } from '../release/members.ts';
import type { Successors } from '../release/successors.ts';
import type { ReleaseUse, UseAspect, UseOutcome } from './uses.ts';
import {
  type Certainty,
  type Held,
  type OwnClass,
  type OwnFunction,
  type OwnScope,
  type Slots,
  unionOfHeld,
} from './values.ts';

/** What all bodies share while the application is checked against one release. */
export interface Checking {
  members: ReleaseMembers;
  /** Only with the new release. */
  successors?: Successors;
  /** As the registry names it. */
  packageName: string;
  resolver: ModuleResolver;
  isOfPackage(specifier: string): boolean;
  uses: ReleaseUse[];
  /** Functions whose bodies are still to be gone through in this pass. */
  pending: { own: OwnFunction; certainty: Certainty }[];
  /** The calls whose coroutines are awaited somewhere. */
  awaited: Slots;
  /** What the application keeps under each attribute name, for objects that cannot be told. */
  attributes: Slots;
  /** Undefined for a file that is not being read. */
  scopeOf(file: string): OwnScope | undefined;
  read(file: string): void;
  /** One object for each node, in every pass. */
  once<Made>(node: Node, make: () => Made): Made;
  /** Adds to a slot, and asks for another pass if that is news. */
  store(slots: Slots, name: string, values: Held[]): void;
  noteCall(own: OwnFunction, certainty: Certainty): void;
}

const CERTAINTIES: Certainty[] = ['never', 'perhaps', 'always'];

export function leastCertain(one: Certainty, other: Certainty): Certainty {
  return CERTAINTIES.indexOf(one) < CERTAINTIES.indexOf(other) ? one : other;
}

export class BodyFrame {
  /** What each variable holds at this point. Undefined past a `return` or a `raise`. */
  current: Slots | undefined = new Map();
  /** The variables that a comprehension or an `isinstance` hides for a while. */
  hidden: [string, Held[] | undefined][] = [];
  /** Members that the code has tested for, as with `hasattr`. */
  readonly probed = new Set<string>();
  readonly outerNames = new Set<string>();
  /** Inside a `try` that catches a failed import: how many uses there were before it. */
  importsFrom?: number;
  /** The class whose members are being defined. */
  defining?: OwnClass;

  constructor(
    readonly checking: Checking,
    readonly file: string,
    readonly text: string,
    readonly scope: OwnScope,
    public certainty: Certainty,
    private readonly evaluator: (frame: BodyFrame, node: Node) => Held[],
    readonly running?: OwnFunction,
  ) {}

  evaluate(node: Node): Held[] {
    return this.evaluator(this, node);
  }

  textOf({ start, end }: Span): string {
    return this.text.slice(start, end);
  }

  /** Undefined for a name that no statement of the file binds. */
  lookUp(name: string): Held[] | undefined {
    const now = this.current?.get(name);
    // A variable that is None here may have been set by an earlier turn of a loop.
    if (now?.length) return now;
    for (let scope: OwnScope | undefined = this.scope; scope; scope = scope.outer) {
      const ever = scope.variables.get(name);
      if (ever) return ever;
    }
    return now;
  }

  /** The modules of the file's `from module import *`. */
  get starred(): Held[] {
    return this.lookUp('*') ?? [];
  }

  bind(name: string, values: Held[]): void {
    this.current?.set(name, values);
    let scope = this.scope;
    if (this.outerNames.has(name)) {
      do scope = scope.outer ?? scope;
      while (scope.outer && !scope.variables.has(name));
    }
    this.store(scope.variables, name, values);
  }

  store(slots: Slots, name: string, values: Held[]): void {
    if (this.certainty !== 'never') this.checking.store(slots, name, values);
  }

  /** Goes through one of several ways from `start`, and gives its value and what the variables then hold. */
  branch(start: Slots | undefined, certainty: Certainty, run: () => Held[]): { values: Held[]; end?: Slots } {
    const outer = this.certainty;
    this.current = new Map(start);
    this.certainty = leastCertain(outer, certainty);
    const values = run();
    this.certainty = outer;
    return certainty === 'never' ? { values: [] } : { values, end: this.current };
  }

  /** Goes on from where several ways end. */
  join(ends: (Slots | undefined)[]): void {
    const [first, ...others] = ends.filter((end) => end !== undefined);
    for (const [name, values] of others.flatMap((end) => [...end])) {
      first?.set(name, unionOfHeld(first.get(name) ?? [], values));
    }
    this.current = first;
  }

  keyOf({ start, end }: Span, aspect: UseAspect, name: string): string {
    return `${this.file} ${start} ${end} ${aspect} ${name}`;
  }

  /** `span` tells it from other uses, and it is reported where that starts unless `details` say otherwise. */
  record(span: Span, aspect: UseAspect, name: string, details: UseOutcome & Partial<ReleaseUse>): ReleaseUse {
    const { file, certainty } = this;
    const use = { key: this.keyOf(span, aspect, name), file, offset: span.start, aspect, name, certainty, ...details };
    this.checking.uses.push(use);
    return use;
  }

  /**
   * Records the best outcome among a value's options: one of them may be what the code has ruled the others out for.
   * An option with no outcome is not of the release.
   */
  recordBest(
    span: Span,
    aspect: UseAspect,
    name: string,
    options: [Held, UseOutcome | undefined][],
  ): ReleaseUse | undefined {
    const rank = (outcome?: UseOutcome) => (outcome ? ['broken', 'unsure', 'fits'].indexOf(outcome.outcome) : -1);
    const [value, best] = options.toSorted((a, b) => rank(b[1]) - rank(a[1]))[0] ?? [];
    if (!best) return undefined;
    const isOneOption = options.some(([, outcome]) => !outcome);
    return this.record(span, aspect, name, { ...best, isOneOption, behind: value?.behind });
  }
}
