import type { Verdict } from '../schema/vocabulary.ts';

export const EXIT = { success: 0, failed: 1, badInput: 2, escalate: 3, indeterminate: 4, unable: 5 } as const;

export const VERDICT_EXIT: Record<Verdict, number> = {
  FAIL: EXIT.failed,
  FAIL_REASONED: EXIT.failed,
  ESCALATE: EXIT.escalate,
  INDETERMINATE: EXIT.indeterminate,
  PASS_REASONED: EXIT.success,
  PASS: EXIT.success,
  SKIP: EXIT.success,
};
