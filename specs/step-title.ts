import type { ChangeSpec } from '../schema/changespec.ts';

/** "stripe 17.7.0 → 18.0.0". */
export function stepTitle({
  source,
  provider,
  from,
  to,
}: Pick<ChangeSpec, 'source' | 'provider' | 'from' | 'to'>): string {
  return `${source?.name ?? provider} ${from === null ? to : `${from} → ${to}`}`;
}
