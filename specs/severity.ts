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
