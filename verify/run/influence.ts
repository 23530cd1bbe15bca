// Equal behaviour proves a read safe only if its value could have shown. Otherwise it may be lost out of sight.
import type { Outlines } from '../../scan/outline/outlines.ts';
import { isWithdrawn } from '../payloads/targets.ts';
import type { PlannedSite } from './plan.ts';

/** Whether a site reads what is withdrawn, other than as a fallback, into something that the code then uses. */
export function mustShow({ kind, change, migrated, file, expression }: PlannedSite, outlines: Outlines): boolean {
  if (migrated || !isWithdrawn(change) || (kind !== 'read' && kind !== 'destructured-read')) return false;
  return !outlines.of(file).isDiscarded(expression);
}
