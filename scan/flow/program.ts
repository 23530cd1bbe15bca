// Decides which files to walk, and walks them until nothing new turns up.

import type { Node } from '../../languages/tree.ts';
import type { Contracts } from '../contract/contracts.ts';
import type { Repository } from '../modules/repository.ts';
import type { Activation } from '../values/activation.ts';
import type { Doubt } from '../values/finding.ts';
import { Roots } from '../values/trail.ts';
import { type Atom, type Closure, type Constant, type Definition, holds, type Value } from '../values/values.ts';
import { assume } from './activations.ts';
import type { Frame } from './frame.ts';
import { Modules } from './modules.ts';
import { wantedExports } from './wanted.ts';

const MAX_EPOCHS = 6;
/** Walks of functions in one epoch: far more than a large application needs, and a few seconds' work. */
const MAX_WALKS = 40_000;

const CUT_SHORT = 'Not every value was followed, as other lines already fail. Check again once they are fixed.';

/** What is known of a function's text, over all its walks. */
interface Summary {
  epoch: number;
  walks: number;
  reachesSite?: boolean;
  callsProvider?: boolean;
  returnsProviders?: boolean;
}

export class Program {
  readonly roots = new Roots();
  readonly modules = new Modules(this);
  readonly constants = new Map<Node, Constant[]>();
  readonly sharedWrites = new Set<Node>();
  readonly doubts: Doubt[] = [];
  /** Files whose every function is walked, whether or not a call of it is seen. */
  readonly active = new Set<string>();
  /** One walk over all active files. A later one sees what an earlier one learnt too late. */
  epoch = 0;
  /** Whether there were more files to walk than it was allowed. */
  isCutShort = false;
  #isSettled = false;
  #walks = 0;
  readonly #summaries = new Map<Node, Summary>();
  readonly #postponed: { frame: Frame; closure: Closure }[] = [];

  constructor(
    readonly repository: Repository,
    readonly contracts: Contracts,
    private furtherFiles = Number.POSITIVE_INFINITY,
  ) {}

  /** May be called again with more files. */
  analyse(files: readonly string[]): void {
    for (const file of files) this.active.add(file);
    this.unsettle();
    const lastEpoch = this.epoch + MAX_EPOCHS;
    while (!this.#isSettled && this.epoch < lastEpoch && this.#walks <= MAX_WALKS) {
      this.epoch += 1;
      this.#walks = 0;
      // In the first, top-level callbacks ran before the names below them were defined.
      this.#isSettled = this.epoch > 1;
      const walked = new Set<string>();
      while (walked.size < this.active.size) {
        for (const file of [...this.active].filter((file) => !walked.has(file))) {
          walked.add(file);
          this.modules.load(file);
        }
        this.#walkPostponed();
        this.#activateImporters();
      }
    }
    if (this.#isSettled && this.#walks <= MAX_WALKS) return;
    this.doubts.push({
      kind: 'bound',
      message: 'The analysis reached its limit of work before it had followed every value.',
    });
  }

  /** Uncalled functions come first, so that those which they call are walked with real arguments only. */
  #walkPostponed(): void {
    for (const { frame, closure } of this.#postponed) {
      const isWanted = frame.activation.definition || this.active.has(frame.module.file);
      if (!isWanted || this.activationsOf(closure.definition).size > 0) continue;
      this.modules.guarded(frame.module.file, () => assume(frame, closure));
    }
    this.#postponed.length = 0;
  }

  /** Those of the files that are not active yet, as far as the allowance of further files goes. */
  admitted(files: readonly string[]): string[] {
    const fresh = [...new Set(files)].filter((file) => !this.active.has(file));
    const admitted = fresh.slice(0, this.furtherFiles);
    this.furtherFiles -= admitted.length;
    if (admitted.length < fresh.length && !this.isCutShort) {
      this.isCutShort = true;
      this.doubts.push({ kind: 'bound', message: CUT_SHORT });
    }
    return admitted;
  }

  #activateImporters(): void {
    for (const module of this.modules.loaded()) {
      if (this.isCutShort) return;
      const names = wantedExports(this, module);
      if (names.size === 0) continue;
      const fresh = this.admitted([module.file, ...this.repository.importersOf(module.file, names)]);
      for (const file of fresh) this.active.add(file);
      // Files that were walked before may import these.
      if (fresh.length > 0) this.unsettle();
    }
  }

  unsettle(): void {
    this.#isSettled = false;
  }

  isExhausted(): boolean {
    return this.#walks++ > MAX_WALKS;
  }

  postpone(frame: Frame, closure: Closure): void {
    this.#postponed.push({ frame, closure });
  }

  summaryOf({ node }: Definition): Summary {
    const summary = this.#summaries.get(node) ?? { epoch: this.epoch, walks: 0 };
    if (summary.epoch !== this.epoch) Object.assign(summary, { epoch: this.epoch, walks: 0 });
    this.#summaries.set(node, summary);
    return summary;
  }

  activationsOf(definition: Definition): Map<string, Activation> {
    if (definition.epoch !== this.epoch) Object.assign(definition, { epoch: this.epoch, activations: new Map() });
    return definition.activations;
  }

  noteProviderCall({ activation: { definition } }: Frame): void {
    if (definition) this.summaryOf(definition).callsProvider = true;
  }

  /** Whether a value is worth following into another file. `affected` values are followed only to find their sinks. */
  matters(value: Value, affected = true): boolean {
    return holds(value, (atom: Atom) => {
      if (atom.kind === 'trail') return this.contracts.isWeighty(atom);
      if (atom.kind === 'constant') return typeof atom.value === 'string' && this.contracts.isNotable(atom.value);
      return affected && atom.kind === 'affected';
    });
  }
}
