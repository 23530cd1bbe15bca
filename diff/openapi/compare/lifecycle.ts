import { lifecycleOf, STABILITY_LEVELS } from '../model/lifecycle.ts';
import type { DocumentNode } from '../read/node.ts';
import type { DifferenceContext } from './difference.ts';
import type { DocumentWalk } from './walk.ts';

/** Deprecation, sunset dates and stability, alike for operations, parameters and properties. */
export function compareLifecycles(
  walk: DocumentWalk,
  context: DifferenceContext,
  oldNodes: DocumentNode[],
  nextNodes: DocumentNode[],
): void {
  const [old, next] = [lifecycleOf(oldNodes), lifecycleOf(nextNodes)];
  const [before, after] = [old.sunsetOn, next.sunsetOn];
  const dates = { before, after, sunsetOn: after };
  if (after && !before) walk.report('sunset-announced', context, dates);
  else if (after && before && after !== before)
    walk.report(after < before ? 'sunset-advanced' : 'sunset-postponed', context, dates);
  else if (before && !after) walk.report('sunset-withdrawn', context, dates);
  else if (old.deprecated !== next.deprecated)
    walk.report(next.deprecated ? 'deprecated' : 'reactivated', context, { sunsetOn: after });

  const levels = { before: old.stability ?? 'stable', after: next.stability ?? 'stable' };
  const rise = STABILITY_LEVELS.indexOf(levels.after) - STABILITY_LEVELS.indexOf(levels.before);
  if (rise !== 0) walk.report(rise > 0 ? 'stability-raised' : 'stability-lowered', context, levels);
}
