// Where each repository stands with each provider, from its last report and what the server has learned since.

import type { Fleet, FleetCell, FleetRepository, ProviderReport } from '../../schema/resources/fleet.ts';
import { FLEET_STATES, type FleetState } from '../../schema/vocabulary.ts';
import { weakestBreakingRank } from '../../specs/severity.ts';
import { plural } from '../../text/words.ts';
import { PositionSet } from '../findings/position-set.ts';
import type { ByRepository } from '../members/kept.ts';
import type { FindingCount, FleetMember } from '../members/members.ts';

/** A day more than a week, so that a weekly job never falls silent between its runs. */
const SILENT_AFTER_DAYS = 8;

/** A report from before this time is too old to go by. */
export const silenceCutoff = (now: Date) => new Date(now.getTime() - SILENT_AFTER_DAYS * 86_400_000).toISOString();

/** A revision that is in force or awaits review. */
interface StandingRevision {
  rank: number;
  position: number;
  /** The feed position at which it was drafted or verified. */
  since: number;
}

export interface ProviderStanding {
  /** Some source of it is being captured. */
  watched: boolean;
  /** Those of its sources that are not, as in `npm source is failing`. */
  stalled: string[];
  /** A document, or a package that some repository has, is failing: no report can show what it would have told. */
  isBlind: boolean;
  /** Both newest first. */
  verified: StandingRevision[];
  drafts: StandingRevision[];
}

/** What is known of one repository and one provider. */
interface Known extends ProviderReport, Pick<ProviderStanding, 'watched' | 'stalled' | 'isBlind'> {
  old: boolean;
  subscribed: boolean;
  /** It has not checked a spec that was verified after its report. */
  missedSpec: boolean;
  /** It has not cleared a draft. */
  openDraft: boolean;
  draftFindings: number;
}

export const isFailing = ({ verdict, counts }: ProviderReport) => verdict.startsWith('FAIL') || counts.failing > 0;
const isUndecided = ({ verdict, counts }: Known) =>
  verdict === 'ESCALATE' || verdict === 'INDETERMINATE' || counts.undecided > 0;
const findings = (count: number) => plural(Math.max(count, 1), 'finding');

const RUN_PULL = 'Run "headwater pull" on its default branch.';

const GAPS = {
  sources: 'When it reported, the sources of this provider were not all captured.',
  versions: 'When it reported, the versions that it uses had not all been compared.',
  changes: 'A breaking change could not be checked against its code.',
  unstated: 'Its last report was incomplete: a source, a version or a change was not covered.',
};

interface StateRule {
  state: FleetState;
  reason(known: Known): string | false;
  next: string;
}

/** The first that gives a reason decides. A failure stands however old it is. */
const RULES: StateRule[] = [
  {
    state: 'failing',
    reason: (known) => isFailing(known) && `${findings(known.counts.failing)} failed.`,
    next: 'Run "headwater repair" in it, or snooze what must wait.',
  },
  {
    state: 'silent',
    reason: ({ old }) => old && `No report for more than ${SILENT_AFTER_DAYS} days.`,
    next: 'Check that "headwater pull" still runs in its CI.',
  },
  {
    state: 'not-covered',
    reason: ({ subscribed }) => !subscribed && 'It uses this provider, and does not subscribe to it.',
    next: 'Run "headwater subscribe" in it again.',
  },
  {
    state: 'at-risk',
    reason: (known) => isUndecided(known) && `${findings(known.counts.undecided)} could not be decided.`,
    next: 'Run "headwater pull" in it, which says what would decide each.',
  },
  {
    state: 'at-risk',
    reason: ({ missedSpec }) => missedSpec && 'A spec was verified after its last report.',
    next: RUN_PULL,
  },
  {
    state: 'at-risk',
    reason: ({ counts }) => counts.later > 0 && `${findings(counts.later)} may break at an upgrade or a later date.`,
    next: 'Run "headwater repair" in it before then.',
  },
  {
    state: 'at-risk',
    reason: ({ counts }) => counts.snoozed > 0 && `${findings(counts.snoozed)} snoozed.`,
    next: 'Fix them before the snooze ends.',
  },
  {
    state: 'awaiting-review',
    reason: ({ openDraft, draftFindings }) =>
      openDraft &&
      draftFindings > 0 &&
      `${plural(draftFindings, 'unreviewed change touches', 'unreviewed changes touch')} it.`,
    next: 'Review the drafts at the top of the queue.',
  },
  {
    state: 'awaiting-review',
    reason: ({ openDraft }) => openDraft && 'A draft that may concern it awaits review.',
    next: 'Review the draft, or run "headwater pull" in it to check the draft.',
  },
  {
    state: 'not-covered',
    reason: ({ coverage, watched, stalled, isBlind }) =>
      (isBlind || !watched || (!coverage.covered && coverage.cause !== 'changes')) &&
      stalled.length > 0 &&
      `The provider's ${stalled.join(', and its ')}.`,
    next: 'See why in "headwater sources", and resume the source, or change its address if it has moved.',
  },
  {
    state: 'not-covered',
    reason: ({ watched }) => !watched && 'No source of this provider is being captured.',
    next: 'Ask an admin to run "headwater watch" for it.',
  },
  {
    state: 'not-covered',
    reason: ({ coverage }) => !coverage.covered && GAPS[coverage.cause ?? 'unstated'],
    next: 'Run "headwater pull" in it, which lists what is still not covered.',
  },
];

function judge(known: Known): Pick<FleetCell, 'state' | 'reason' | 'next'> {
  for (const { state, reason: reasonOf, next } of RULES) {
    const reason = reasonOf(known);
    if (reason) return { state, reason, next };
  }
  return { state: 'clear', reason: 'No verified change breaks it.' };
}

interface FleetFacts {
  members: ByRepository<FleetMember>;
  findingCounts: ByRepository<FindingCount[]>;
  standingOf(provider: string): ProviderStanding;
  now: Date;
}

function repositoryOf(
  member: FleetMember,
  { standingOf, findingCounts }: FleetFacts,
  cutoff: string,
  cleared: PositionSet,
): FleetRepository {
  const { subscription, report: last } = member;
  const weakest = weakestBreakingRank(subscription.minSeverity);
  cleared.fill(member.cleared ?? []);
  function hasUnchecked(revisions: StandingRevision[], after: number): boolean {
    const found = revisions.find(
      ({ since, rank, position }) => since <= after || (rank <= weakest && !cleared.has(position)),
    );
    return found !== undefined && found.since > after;
  }

  const counted = findingCounts.get(subscription.id) ?? [];
  const reports = new Map(last?.providers.map((report) => [report.provider, report]));
  const providers = [...new Set([...subscription.providers, ...reports.keys()])].sort().map((provider): FleetCell => {
    const reported = reports.get(provider);
    if (!last || !reported) {
      const reason = last ? 'Its last report left this provider out.' : 'No report yet.';
      return { provider, state: 'silent', reason, next: RUN_PULL, findings: 0 };
    }
    const { watched, stalled, isBlind, verified, drafts } = standingOf(provider);
    const { verdict, counts, coverage } = reported;
    const countOf = (isDraft: boolean) =>
      counted.find((each) => each.provider === provider && (each.status === 'draft') === isDraft)?.count ?? 0;
    const { state, reason, next } = judge({
      provider,
      verdict,
      counts,
      coverage,
      watched,
      stalled,
      isBlind,
      old: last.reportedAt < cutoff,
      subscribed: subscription.providers.includes(provider),
      missedSpec: hasUnchecked(verified, last.position),
      openDraft: hasUnchecked(drafts, coverage.awaitingReview ? 0 : last.position),
      draftFindings: countOf(true),
    });
    const total = countOf(true) + countOf(false);
    return { provider, state, reason, next, findings: total, report: { verdict, counts, coverage } };
  });
  return {
    subscriptionId: subscription.id,
    repository: subscription.repository,
    state: FLEET_STATES.find((state) => providers.some((cell) => cell.state === state)) ?? 'silent',
    reportedAt: last?.reportedAt ?? null,
    providers,
  };
}

export function fleetOf(facts: FleetFacts): Fleet {
  const cutoff = silenceCutoff(facts.now);
  const cleared = new PositionSet();
  const repositories = [...facts.members.values()]
    .map((member) => repositoryOf(member, facts, cutoff, cleared))
    .sort(
      (a, b) => FLEET_STATES.indexOf(a.state) - FLEET_STATES.indexOf(b.state) || (a.repository < b.repository ? -1 : 1),
    );
  const counts = { failing: 0, 'at-risk': 0, silent: 0, 'awaiting-review': 0, 'not-covered': 0, clear: 0 };
  for (const { state } of repositories) counts[state] += 1;
  const providers = new Set(repositories.flatMap(({ providers }) => providers.map(({ provider }) => provider)));
  return { at: facts.now.toISOString(), providers: [...providers].sort(), counts, repositories };
}
