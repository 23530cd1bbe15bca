// Where each repository stands with each provider, from its last report and what the server has learned since.

import type { Fleet, FleetCell, FleetRepository, ProviderReport } from '../schema/resources/fleet.ts';
import type { Subscription } from '../schema/resources/subscriptions.ts';
import { FLEET_STATES, type FleetState } from '../schema/vocabulary.ts';
import { severityRank } from '../specs/severity.ts';
import { plural } from '../text/words.ts';

/** A day more than a week, so that a weekly job never falls silent between its runs. */
const SILENT_AFTER_DAYS = 8;

/** A report from before this time is too old to go by. */
export const silenceCutoff = (now: Date) => new Date(now.getTime() - SILENT_AFTER_DAYS * 86_400_000).toISOString();

export interface LastReport {
  reportedAt: string;
  /** How far into the feed the repository had read. */
  position: number;
  providers: ProviderReport[];
}

/** The feed position of a provider's newest spec of one severity rank. */
interface Newest {
  rank: number;
  position: number;
}

export interface ProviderStanding {
  /** Some source of it is being captured. */
  watched: boolean;
  verified: Newest[];
  drafts: Newest[];
}

/** What is known of one repository and one provider. Positions are 0 where there is no such spec. */
interface Known extends ProviderReport {
  position: number;
  old: boolean;
  subscribed: boolean;
  watched: boolean;
  lastVerified: number;
  lastDraft: number;
}

export const isFailing = ({ verdict, counts }: ProviderReport) => verdict.startsWith('FAIL') || counts.failing > 0;
const isUndecided = ({ verdict, counts }: Known) =>
  verdict === 'ESCALATE' || verdict === 'INDETERMINATE' || counts.undecided > 0;
const findings = (count: number) => plural(Math.max(count, 1), 'finding');

/** The first that gives a reason decides. A failure stands however old it is. */
const RULES: [FleetState, (known: Known) => string | false][] = [
  ['failing', (known) => isFailing(known) && `${findings(known.counts.failing)} failed.`],
  ['silent', ({ old }) => old && `No report for more than ${SILENT_AFTER_DAYS} days.`],
  ['not-covered', ({ subscribed }) => !subscribed && 'It uses this provider, and does not subscribe to it.'],
  ['at-risk', (known) => isUndecided(known) && `${findings(known.counts.undecided)} could not be decided.`],
  ['at-risk', ({ lastVerified, position }) => lastVerified > position && 'A spec was verified after its last report.'],
  ['at-risk', ({ counts }) => counts.later > 0 && `${findings(counts.later)} may break at an upgrade or a later date.`],
  ['at-risk', ({ counts }) => counts.snoozed > 0 && `${findings(counts.snoozed)} snoozed.`],
  [
    'awaiting-review',
    ({ lastDraft, position, coverage }) =>
      lastDraft > (coverage.awaitingReview ? 0 : position) && 'A draft that may concern it awaits review.',
  ],
  ['not-covered', ({ coverage }) => !coverage.covered && 'The versions that it uses have not been compared.'],
  ['not-covered', ({ watched }) => !watched && 'No source of this provider is being captured.'],
];

function judge(known: Known): Pick<FleetCell, 'state' | 'reason'> {
  for (const [state, rule] of RULES) {
    const reason = rule(known);
    if (reason) return { state, reason };
  }
  return { state: 'clear', reason: 'No verified change breaks it.' };
}

interface FleetFacts {
  members: { subscription: Subscription; report: LastReport | null }[];
  standingOf(provider: string): ProviderStanding;
  now: Date;
}

function repositoryOf(
  { subscription, report: last }: FleetFacts['members'][number],
  standingOf: FleetFacts['standingOf'],
  cutoff: string,
): FleetRepository {
  // A spec of nothing but `info` breaks no one.
  const weakest = Math.min(severityRank(subscription.minSeverity), severityRank('risky'));
  const newest = (specs: Newest[]) =>
    Math.max(0, ...specs.map(({ rank, position }) => (rank > weakest ? 0 : position)));
  const reports = new Map(last?.providers.map((report) => [report.provider, report]));
  const providers = [...new Set([...subscription.providers, ...reports.keys()])].sort().map((provider): FleetCell => {
    const reported = reports.get(provider);
    if (!last || !reported) {
      return { provider, state: 'silent', reason: last ? 'Its last report left this provider out.' : 'No report yet.' };
    }
    const { watched, verified, drafts } = standingOf(provider);
    const { verdict, counts, coverage } = reported;
    const { state, reason } = judge({
      provider,
      verdict,
      counts,
      coverage,
      position: last.position,
      old: last.reportedAt < cutoff,
      subscribed: subscription.providers.includes(provider),
      watched,
      lastVerified: newest(verified),
      lastDraft: newest(drafts),
    });
    return { provider, state, reason, report: { verdict, counts, coverage } };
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
  const repositories = facts.members
    .map((member) => repositoryOf(member, facts.standingOf, cutoff))
    .sort(
      (a, b) => FLEET_STATES.indexOf(a.state) - FLEET_STATES.indexOf(b.state) || (a.repository < b.repository ? -1 : 1),
    );
  const counts = { failing: 0, 'at-risk': 0, silent: 0, 'awaiting-review': 0, 'not-covered': 0, clear: 0 };
  for (const { state } of repositories) counts[state] += 1;
  const providers = new Set(repositories.flatMap(({ providers }) => providers.map(({ provider }) => provider)));
  return { at: facts.now.toISOString(), providers: [...providers].sort(), counts, repositories };
}
