// How pressing a finding is: by its verdict, its exposure and the repository's snoozes. Pure.
import { type FindingSite, type FindingStanding, type Findings, STANDINGS } from '../../schema/findings.ts';
import type { Snooze } from '../../schema/repository-config.ts';
import type { Verdict } from '../../schema/vocabulary.ts';
import { namesSpec } from '../../specs/short-id.ts';

export const DUE_WITHIN_DAYS = 30;
const DAY_MS = 86_400_000;

/** One spec's account of a change. */
export interface ChangeReference {
  specId: string;
  changeId: string;
}

export const standingRank = (standing: FindingStanding) => STANDINGS.indexOf(standing);
export const isFailure = (verdict: Verdict) => verdict.startsWith('FAIL');
export const isPass = (verdict: Verdict) => verdict.startsWith('PASS');

export function isExposed({ exposure, exposedOn }: Pick<FindingSite, 'exposure' | 'exposedOn'>, today: string) {
  if (exposure !== 'date' || !exposedOn) return exposure !== 'upgrade';
  return Date.parse(exposedOn) - Date.parse(today) <= DUE_WITHIN_DAYS * DAY_MS;
}

function silences({ spec, change }: Snooze, { specId, changeId }: ChangeReference): boolean {
  return namesSpec(spec ?? specId, specId) && (change ?? changeId) === changeId;
}

export interface Case {
  verdict: Verdict;
  exposed: boolean;
  /** A snooze may name any of the specs that tell a fact. */
  tellers: ChangeReference[];
}

export function standingOf({ verdict, exposed, tellers }: Case, snoozes: Snooze[], today: string): FindingStanding {
  if (isPass(verdict)) return 'passed';
  if (snoozes.some((snooze) => snooze.until >= today && tellers.some((told) => silences(snooze, told))))
    return 'snoozed';
  if (verdict === 'SKIP') return 'noted';
  return exposed ? 'due' : 'later';
}

/** A snooze is unused when it names nothing that is open. */
export function snoozeStates(snoozes: Snooze[], cases: Case[], today: string): Findings['snoozes'] {
  const open = cases.filter(({ verdict }) => !isPass(verdict)).flatMap(({ tellers }) => tellers);
  return snoozes.map((snooze) => {
    if (!open.some((told) => silences(snooze, told))) return { ...snooze, state: 'unused' };
    return { ...snooze, state: snooze.until >= today ? 'active' : 'expired' };
  });
}
