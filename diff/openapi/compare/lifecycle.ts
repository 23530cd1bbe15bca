import { lifecycleOf, STABILITY_LEVELS } from '../model/lifecycle.ts';
import type { Node } from '../read/node.ts';
import type { Scene } from './finding.ts';
import type { Walk } from './walk.ts';

/** Deprecation, sunset dates and stability, alike for operations, parameters and properties. */
export function compareLifecycles(walk: Walk, scene: Scene, oldNodes: Node[], nextNodes: Node[]): void {
  const [old, next] = [lifecycleOf(oldNodes), lifecycleOf(nextNodes)];
  const [before, after] = [old.sunsetOn, next.sunsetOn];
  const dates = { before, after, sunsetOn: after };
  if (after && !before) walk.report('sunset-announced', scene, dates);
  else if (after && before && after !== before)
    walk.report(after < before ? 'sunset-advanced' : 'sunset-postponed', scene, dates);
  else if (before && !after) walk.report('sunset-withdrawn', scene, dates);
  else if (old.deprecated !== next.deprecated)
    walk.report(next.deprecated ? 'deprecated' : 'reactivated', scene, { sunsetOn: after });

  const levels = { before: old.stability ?? 'stable', after: next.stability ?? 'stable' };
  const rise = STABILITY_LEVELS.indexOf(levels.after) - STABILITY_LEVELS.indexOf(levels.before);
  if (rise !== 0) walk.report(rise > 0 ? 'stability-raised' : 'stability-lowered', scene, levels);
}
