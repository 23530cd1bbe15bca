import type { ReportRun } from '../../schema/report.ts';
import { describeEffect, describeOutcome } from '../verdict/describe.ts';
import type { ObservedRun } from './harness.ts';
import { describeSetting } from './setting.ts';
import type { Trial } from './trial.ts';

const MOST_EFFECTS = 60;
const MOST_DIFFERENCES = 20;

function sideOf({ outcome, effects }: ObservedRun): ReportRun['old'] {
  const shown = effects.slice(0, MOST_EFFECTS).map((effect) => ({ kind: effect.kind, text: describeEffect(effect) }));
  return { outcome: describeOutcome(outcome), effects: shown };
}

export function reportRun({
  input,
  old,
  next,
  executed,
  verdict,
  reason,
  differences,
}: Omit<Trial, 'sites'>): ReportRun {
  const { scenario, setting, variant } = input;
  const request = scenario.isHandler ? `${scenario.method} request` : 'direct call';
  return {
    entry: scenario.label,
    trigger: setting.eventType
      ? `${scenario.isHandler ? 'webhook' : 'direct call with'} ${setting.eventType}`
      : request,
    payload: old.provider.source,
    variant,
    assumptions: describeSetting(setting),
    sdks: old.launch.sdks,
    sites: executed.toSorted((a, b) => a - b),
    verdict,
    reason,
    old: sideOf(old),
    new: sideOf(next),
    differences: differences.slice(0, MOST_DIFFERENCES),
  };
}
