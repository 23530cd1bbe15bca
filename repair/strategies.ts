// Where candidates come from: the patterns first, and then whoever is allowed to propose.

import { withLineEndingsOf } from '../languages/rewriting/edits.ts';
import { messageOf } from '../platform/errors.ts';
import { availableIsolation } from '../sandbox/sandbox.ts';
import type { Attempt } from '../schema/repair.ts';
import type { PlannedSite } from '../verify/run/plan.ts';
import { reportRun } from '../verify/run/run-report.ts';
import { repairTitleOf } from './describe.ts';
import type { Proposal, ProposalRequest, Propose } from './hooks.ts';
import { obstacleOf } from './obstacles.ts';
import { applyPatterns } from './patterns/patterns.ts';
import type { RepairSession } from './session.ts';
import { isPastChange } from './shapes.ts';
import {
  canServeBothSides,
  connected,
  groupedBy,
  isBroken,
  isUnsound,
  sharingKeys,
  siteKeyOf,
  sitesWhere,
} from './sites.ts';

const MOST_ATTEMPTS = 24;
/** A patch that fails as a whole is tried change by change, and then file by file. */
const SPLITS = [({ changeId }: PlannedSite) => changeId, siteKeyOf];

/** A reviewer that wants no patch for these sites wants no smaller one either. */
const isRefused = ({ review }: Attempt) => review?.decision === 'snooze' || review?.decision === 'decline';

const attemptsRunIn = (attempts: Attempt[]) =>
  attempts.filter(({ checks }) => checks.some(({ name }) => name === 'scope')).length;

async function tryPatterns(session: RepairSession, wanted: PlannedSite[], splits: typeof SPLITS): Promise<void> {
  const { plan } = session;
  const { survey, source, attempts } = session.progress;
  const current = sharingKeys(survey.sites, wanted);
  const broken = sitesWhere(survey, isBroken);
  // Every use of a member that is proven to break is rewritten, also one that happens to do no harm today.
  const proven = new Set(current.filter((site) => broken.includes(site)).map(({ changeId }) => changeId));
  const editable = session.editable(current);
  const sites = current.filter(
    (site) => proven.has(site.changeId) && editable.includes(site.file) && (!site.migrated || broken.includes(site)),
  );
  const past = sites.filter((site) => isPastChange(site, session.progress));
  const rewrites = await applyPatterns(sites, source, plan, past);
  for (const rewrite of rewrites) {
    if (attemptsRunIn(attempts) >= MOST_ATTEMPTS) return;
    const attempt = await session.try({
      ...rewrite,
      origin: 'pattern',
      isPastChange: past.length > 0,
      title: repairTitleOf(rewrite.sites, plan.spec),
    });
    if (attempt.outcome === 'verified' || attempt.review) return;
  }
  for (const [at, split] of splits.entries()) {
    const groups = groupedBy(rewrites[0]?.sites ?? sites, split);
    if (groups.length < 2) continue;
    for (const group of groups) await tryPatterns(session, group, splits.slice(at + 1));
    return;
  }
}

/** What is safe to merge today comes first, and apart from what may need the upgrade. */
export async function repairByPatterns(
  broken: PlannedSite[],
  openSession: () => Promise<RepairSession | undefined>,
): Promise<void> {
  const fitting = broken.filter(({ change, kind }) => change.replacement ?? kind === 'import');
  const session = fitting.length > 0 ? await openSession() : undefined;
  if (!session) return;
  const changes = new Set(fitting.map(({ changeId }) => changeId));
  const sites = session.plan.sites.filter(({ changeId }) => changes.has(changeId));
  await tryPatterns(session, sites.filter(canServeBothSides), SPLITS);
  await tryPatterns(
    session,
    sites.filter((site) => !canServeBothSides(site)),
    SPLITS,
  );
}

/** Sites go together when they share a file or a run, or when one upgrade of the SDK reaches them all. */
function groupsFor(session: RepairSession, broken: PlannedSite[]): PlannedSite[][] {
  const { plan, replayer } = session;
  const { survey, attempts } = session.progress;
  const refused = new Set(attempts.filter(isRefused).flatMap(({ sites }) => sites.map(siteKeyOf)));
  const open = sharingKeys(plan.sites, sitesWhere(survey, isUnsound)).filter(
    (site) => !refused.has(siteKeyOf(site)) && !obstacleOf(site, plan.source, plan),
  );
  const together = replayer
    .trialsOf(open)
    .map(({ executed }) => open.filter((site) => executed.includes(plan.sites.indexOf(site))));
  const groups = connected([
    ...groupedBy(open, ({ file }) => file),
    ...together,
    open.filter(({ change }) => change.layer === 'sdk'),
  ]);
  return groups.filter((group) => sharingKeys(group, broken).length > 0);
}

function normalised(proposal: Proposal, { source }: ProposalRequest): Proposal {
  const files = new Map(
    proposal.files.map(({ file, text }) => {
      const original = source.paths.includes(file) ? source.read(file) : undefined;
      return [file, { file, text: withLineEndingsOf(original ?? '', text.replace(/^\ufeff/, '')), original }];
    }),
  );
  return {
    ...proposal,
    files: [...files.values()].flatMap(({ original, ...file }) => (original === file.text ? [] : file)),
  };
}

/** Gives what went wrong with the proposer, if anything did. */
export async function repairByProposals(
  session: RepairSession,
  broken: PlannedSite[],
  propose: Propose,
  rounds: number,
): Promise<string | undefined> {
  const groups = groupsFor(session, broken);
  if (groups.length > 0 && !(await availableIsolation('other')).operatingSystem) {
    return 'No model was asked, as its patch would need isolation by the operating system.';
  }
  for (const group of groups) {
    const { plan, replayer } = session;
    const { survey, source, attempts } = session.progress;
    const sites = sharingKeys(survey.sites, group);
    const runs = replayer.trialsOf(group).map(reportRun);
    const revisions = attempts
      .filter(({ review, sites }) => review && sites.some((site) => group.map(siteKeyOf).includes(siteKeyOf(site))))
      .filter(({ outcome }) => outcome === 'rejected');
    const request: ProposalRequest = {
      spec: plan.spec,
      sites,
      source,
      editable: session.editable(sites),
      runs,
      rejected: revisions.map(({ title, reason }) => ({ proposal: { title, files: [] }, reason })),
    };
    while (request.rejected.length < revisions.length + rounds && attemptsRunIn(attempts) < MOST_ATTEMPTS) {
      let proposal: Proposal | undefined;
      try {
        proposal = await propose({ ...request, rejected: [...request.rejected] });
      } catch (error) {
        return `The model gave no patch: ${messageOf(error)}`;
      }
      if (!proposal) break;
      const attempt = await session.try({ ...normalised(proposal, request), origin: 'model', sites });
      if (attempt.outcome === 'verified' || isRefused(attempt)) break;
      request.rejected.push({ proposal, reason: attempt.reason });
    }
  }
  return undefined;
}
