// Which changes are retirements: those whose use is a break in itself, with no run to show it.
import type { Change, ChangeSpec } from '../../schema/changespec.ts';
import { isNotes } from '../../specs/correlation.ts';
import { type Retired, retiredBy } from '../../specs/retired.ts';

export function retirementIn(spec: ChangeSpec, change: Change): Retired | undefined {
  const { severity, action, layer, sunsetOn, target } = change;
  const retired = severity === 'info' || action === 'added' ? undefined : retiredBy(target);
  if (!retired || retired.what === 'model-parameter') return retired;
  if (layer === 'sdk' || (action === 'changed' && !sunsetOn)) return undefined;
  // That an operation has left an API's description is no notice. A run shows what becomes of its callers.
  const isDescribed = retired.what === 'operation' && !sunsetOn && !isNotes(spec);
  return isDescribed ? undefined : retired;
}
