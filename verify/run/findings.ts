// The verdict of each site, from all the trials that executed it.
import type { Verdict } from '../../schema/vocabulary.ts';
import { isEnacted, isSdkDefault, isWithdrawn } from '../payloads/targets.ts';
import { endedWell } from '../verdict/differ.ts';
import type { PlannedSite } from './plan.ts';
import type { Trial } from './trial.ts';

export interface SiteResult {
  site: PlannedSite;
  verdict: Verdict;
  reason: string;
  executed: boolean;
  /** The trial that the verdict rests on. */
  trial?: Trial;
}

/** A site that passed on one path is not put in doubt by a path on which the stand-ins were not good enough. */
const PRECEDENCE: Verdict[] = ['FAIL', 'FAIL_REASONED', 'ESCALATE', 'PASS_REASONED', 'PASS', 'INDETERMINATE'];

/** Equal behaviour means something only if the two sides differed where the site looks. */
function wasPlayed({ change }: PlannedSite, { old, next }: Trial): boolean {
  if (old.provider.applied.has(change.id) || next.provider.applied.has(change.id)) return true;
  return change.layer === 'sdk' && !old.launch.unproven.has(change.id);
}

function verdictIn(trial: Trial, site: PlannedSite, index: number): Verdict {
  const isToBlame = trial.sites.includes(index);
  if (isToBlame && trial.verdict !== 'PASS') return trial.verdict;
  if (trial.doubted?.includes(index)) return 'ESCALATE';
  return wasPlayed(site, trial) && endedWell(trial.old.outcome) ? 'PASS' : 'INDETERMINATE';
}

/**
 * An SDK ignores an option that it no longer has and never calls a listener for an event that is gone, and a default
 * may be applied by the provider. No run shows that, so none can clear it.
 */
export function silentEffectOf({ change, kind, migrated }: PlannedSite): string | undefined {
  if (isSdkDefault(change)) return `The call relies on a default. ${change.summary}`;
  const isGiven = kind === 'parameter' || (kind === 'value' && change.target.direction === 'request');
  const isIgnored = change.layer === 'sdk' && isGiven && isWithdrawn(change) && !migrated;
  return isIgnored ? `The new release may silently ignore what is given here. ${change.summary}` : undefined;
}

/** Whether the site uses the result of a call that now gives nothing, so that what differs is a lost value. */
function usesLostResult({ change: { target, rule, after } }: PlannedSite): boolean {
  return target.kind === 'symbol' && rule === 'response-type-changed' && after === 'null';
}

export function siteResultOf(site: PlannedSite, index: number, trials: Trial[]): SiteResult {
  const result = resultOfTrials(site, index, trials);
  if (result.verdict === 'ESCALATE' && usesLostResult(site)) return { ...result, verdict: 'FAIL' };
  const reason = /^(PASS|INDETERMINATE)$/.test(result.verdict) && silentEffectOf(site);
  return reason ? { ...result, verdict: 'ESCALATE', reason } : result;
}

function resultOfTrials(site: PlannedSite, index: number, trials: Trial[]): SiteResult {
  if (!isEnacted(site.change)) {
    return { site, verdict: 'SKIP', executed: false, reason: `it breaks only in some cases: ${site.change.summary}` };
  }
  const tried = trials.filter(({ executed }) => executed.includes(index));
  const rank = (trial: Trial) =>
    4 * PRECEDENCE.indexOf(verdictIn(trial, site, index)) +
    (trial.sites.includes(index) ? 0 : 2) +
    (endedWell(trial.old.outcome) ? 0 : 1);
  const [trial] = tried.toSorted((a, b) => rank(a) - rank(b));
  const verdict = trial ? verdictIn(trial, site, index) : 'INDETERMINATE';
  const executed = trial !== undefined;
  if (verdict === 'INDETERMINATE' && site.migrated) {
    return { site, verdict: 'PASS', executed, reason: 'It is only a fallback behind the new member.' };
  }
  if (!trial) return { site, verdict, executed, reason: 'No run reached it.' };
  const isUnplayed = verdict === 'INDETERMINATE' && trial.verdict !== 'INDETERMINATE';
  const reason = isUnplayed
    ? 'It ran, but no payload or request of the run was one that the change concerns.'
    : trial.reason;
  return { site, verdict, executed, reason, trial };
}
