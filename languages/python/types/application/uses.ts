// One thing that the application asks of a release, and how the release answers.
import type { Defined, PythonModule } from '../../../../diff/sdk/python/modules.ts';
import type { Certainty } from './values.ts';

export type UseAspect =
  'import' | 'member' | 'item' | 'iteration' | 'call' | 'keyword' | 'required' | 'order' | 'await';

export interface UseOutcome {
  outcome: 'fits' | 'unsure' | 'broken';
  /** One sentence, unless it fits. */
  message?: string;
  /** It counts as broken only where the old release is known to have allowed it. */
  needsOldFit?: boolean;
  /** Of a member that fits. With a `message`, it is used as the other form would be. */
  form?: 'method' | 'property';
  suggestions?: () => string[];
  /** What the name stands for, or else what lacks it. */
  entity?: Defined | PythonModule;
}

export interface ReleaseUse extends UseOutcome {
  /** The same for both releases. */
  key: string;
  file: string;
  offset: number;
  aspect: UseAspect;
  name: string;
  certainty: Certainty;
  /** The key of the broken use that it lies behind. */
  behind?: string;
  /** The value may also be something else, so it counts only where the old release saw the same use. */
  isOneOption?: boolean;
  /** Of what a call requires: the callee's parameters. */
  parameters?: { positional: string[]; names: string[] };
  /** Of the order of a call's arguments. */
  order?: {
    /** The text of each positional argument. */
    given: string[];
    positional: string[];
    names: string[];
  };
}
