import { SEVERITIES, type Severity } from '../schema/vocabulary.ts';

/** 0 for the strongest. */
export function severityRank(severity: Severity): number {
  return SEVERITIES.indexOf(severity);
}

export function countBySeverity(changes: readonly { severity: Severity }[]): Record<Severity, number> {
  const counts = { breaking: 0, risky: 0, info: 0 };
  for (const { severity } of changes) counts[severity] += 1;
  return counts;
}

/** The weakest rank of a spec that could break a subscriber: one of nothing but `info` breaks no one. */
export function weakestBreakingRank(minSeverity: Severity): number {
  return Math.min(severityRank(minSeverity), severityRank('risky'));
}
