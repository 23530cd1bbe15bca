// From a proven break to patches that are shown to undo it, each by the proof that failed.
import type { UpgradeCheck } from '../languages/type-check.ts';
import { scanRepository } from '../scan/scan.ts';
import type { ScanResult } from '../scan/site.ts';
import type { ChangeSpec } from '../schema/changespec.ts';
import type { RepairReport } from '../schema/repair.ts';
import { plural } from '../text/words.ts';
import type { LocalRepository, PlannedSite } from '../verify/run/plan.ts';
import { openRepository, type Verification, type VerifyOptions, verifySpec } from '../verify/verify.ts';
import { applyChanges } from './apply.ts';
import { Comparisons } from './comparisons.ts';
import { keepOldDefaults, reliesOnDefault } from './defaults.ts';
import type { FileText, RepairHooks } from './hooks.ts';
import { lastTexts, RepairProgress } from './progress.ts';
import { remainingOf } from './remaining.ts';
import { repairByNotice, suggestSwaps } from './retired/by-notice.ts';
import { isModelSwap } from './retired/swaps.ts';
import { RepairSession } from './session.ts';
import { needsBothShapes } from './shapes.ts';
import { isBroken, sharingKeys, sitesWhere } from './sites.ts';
import { repairByPatterns, repairByProposals } from './strategies.ts';
import { repairByTypes } from './types/by-types.ts';
import { fileChangesOf } from './worktree.ts';

const DEFAULT_PROPOSALS = 3;

export interface RepairOptions extends VerifyOptions, RepairHooks {
  /** Writes the verified patches to the repository, all or none. */
  apply?: boolean;
  /** With `apply`, the suggestions are written too. */
  applySuggestions?: boolean;
  /** Throws if the runs lacked a file that a spec cites and its server should have given. Asked before any write. */
  requireCitedFiles?(): Promise<void>;
}

interface RunsOnDemand {
  /** Runs every site of the original, to judge patches by. */
  session(): Promise<RepairSession | undefined>;
  /** Makes the runs that were put off because a cheaper proof had failed, if a patch could come of them. */
  catchUp(): Promise<void>;
}

const hasCheaperFailure = ({ verdicts }: Verification) =>
  verdicts.some(({ proof, verdict }) => proof !== 'run' && verdict === 'FAIL');

/** What only an SDK has changed is left to its types, unless a run has shown the break. */
const fitsRunPattern = ({ change }: PlannedSite) => change.replacement !== undefined && change.layer !== 'sdk';

function reasonOf({ repairs, remaining, verification }: Omit<RepairReport, 'reason'>): string {
  if (verification.verdict === 'SKIP') return verification.reason;
  if (!verification.sites.some(({ verdict }) => isBroken(verdict)))
    return `No break was proven, so nothing is repaired. ${verification.reason}`;
  if (repairs.length === 0) return `No patch could be verified for ${plural(remaining.length, 'site')}.`;
  const sites = plural(repairs.flatMap((repair) => repair.sites).length, 'site');
  const left = remaining.length > 0 ? `, and ${plural(remaining.length, 'site remains', 'sites remain')}` : '';
  return `${plural(repairs.length, 'verified patch repairs', 'verified patches repair')} ${sites}${left}.`;
}

/** The broken sites that the scan traced and that a run can judge a patch for. */
function runnableSites({ survey, spec, source }: RepairProgress): PlannedSite[] {
  const isForNotice = (site: PlannedSite) => site.why.origin.kind === 'literal' || isModelSwap(site, spec, source);
  return survey.verdicts.flatMap(({ traced, verdict, proof }) =>
    traced && isBroken(verdict) && !(proof === 'notice' && isForNotice(traced)) ? traced : [],
  );
}

/** What can be merged today comes first. Gives what went wrong with the proposer, if anything did. */
async function repairInTurn(progress: RepairProgress, runs: RunsOnDemand) {
  const { propose, proposals = DEFAULT_PROPOSALS } = progress.options;
  const byRun = (site: PlannedSite) =>
    progress.survey.verdicts.some(({ proof, traced }) => proof === 'run' && traced === site);
  const fitting = () => runnableSites(progress).filter((site) => fitsRunPattern(site) || byRun(site));
  const reads = fitting().filter((site) => needsBothShapes(site, progress));
  await repairByPatterns(reads, runs.session);
  await repairByNotice(progress);
  await repairByTypes(progress);
  await runs.catchUp();
  await keepOldDefaults(progress);
  const others = fitting().filter((site) => sharingKeys([site], reads).length === 0);
  await repairByPatterns(others, runs.session);
  const left = runnableSites(progress);
  const session = propose && left.length > 0 ? await runs.session() : undefined;
  return propose && session && repairByProposals(session, left, propose, proposals);
}

export interface SpecPatches {
  report: RepairReport;
  /** The texts with the earlier patches and the verified ones. */
  files: FileText[];
  /** The same with the suggestions too. */
  suggested: FileText[];
}

/** Verifies the spec, and then looks for patches that apply after `earlier`. */
export async function patchesFor(
  spec: ChangeSpec,
  options: RepairOptions & { repository: LocalRepository; scan: ScanResult },
  earlier: FileText[] = [],
): Promise<SpecPatches> {
  const { repository, scan } = options;
  const comparisons = new Comparisons();
  const gaps = scan.gaps.filter(({ specIds }) => specIds.includes(spec.id)).length;
  async function verify(how: Pick<VerifyOptions, 'runFailedSites' | 'stopAtFailure'>) {
    const comparisonFor = (check: UpgradeCheck) => comparisons.of(check);
    return { ...(await verifySpec(repository.root, spec, { ...options, ...how, comparisonFor })), gaps };
  }
  // Runs are slow. They wait for the patch of a cheaper proof, unless one could show a read that needs both shapes.
  const hasMovedRead = scan.sites.some(
    ({ kind, specId, changeId }) =>
      specId === spec.id &&
      /read$/.test(kind) &&
      spec.changes.some(({ id, replacement, layer }) => id === changeId && replacement && layer !== 'sdk'),
  );
  const first = await verify({ stopAtFailure: !hasMovedRead });
  const progress = new RepairProgress(repository, spec, options, first, comparisons);

  let session: RepairSession | undefined;
  const runs: RunsOnDemand = {
    async session() {
      const ran = session ? undefined : (hasCheaperFailure(first) ? await verify({ runFailedSites: true }) : first).ran;
      session ??= ran && new RepairSession(ran.plan, ran.evidence, progress);
      return session;
    },
    async catchUp() {
      const { survey } = progress;
      const wasCutShort = hasCheaperFailure(survey) && !(survey === first && hasMovedRead);
      const mayBeRepaired = sitesWhere(survey, (verdict) => verdict === 'INDETERMINATE').some(
        (site) => options.propose || fitsRunPattern(site) || reliesOnDefault(site),
      );
      if (wasCutShort && mayBeRepaired)
        progress.survey = survey === first ? await verify({}) : await progress.surveyWith([], options);
    },
  };

  try {
    await progress.startFrom(earlier);
    const trouble = await repairInTurn(progress, runs);
    const { suggestions, files: swapped } = await suggestSwaps(progress);
    const remaining = await remainingOf(progress, { suggestions, plan: session?.plan });
    const { repairs, attempts, files, survey } = progress;
    const verdictAfter = survey.report.verdict;
    const result = {
      verdictAfter,
      applied: false,
      repairs,
      suggestions,
      remaining,
      attempts,
      verification: first.report,
    };
    const reason = [reasonOf(result), trouble].filter(Boolean).join(' ');
    return { report: { reason, ...result }, files, suggested: lastTexts([...files, ...swapped]) };
  } finally {
    await session?.close();
    progress.close();
  }
}

type WrittenPatches = 'none' | 'verified' | 'all';

/** Writes what the options ask for. */
export async function writePatches(
  { files, suggested }: Omit<SpecPatches, 'report'>,
  { root, source }: LocalRepository,
  { apply, applySuggestions, requireCitedFiles }: RepairOptions,
): Promise<WrittenPatches> {
  await requireCitedFiles?.();
  const texts = applySuggestions ? suggested : files;
  if (!apply || texts.length === 0) return 'none';
  await applyChanges(root, fileChangesOf(root, source, texts));
  return applySuggestions ? 'all' : 'verified';
}

export function markedAsWritten(report: RepairReport, written: WrittenPatches): RepairReport {
  return {
    ...report,
    applied: written !== 'none' && report.repairs.length > 0,
    suggestions: report.suggestions.map((suggestion) => ({ ...suggestion, applied: written === 'all' })),
  };
}

/** `dir` is only read, unless `options.apply` is set. */
export async function repairSpec(dir: string, spec: ChangeSpec, options: RepairOptions): Promise<RepairReport> {
  const { catalog, upstreams } = options;
  const repository = options.repository ?? (await openRepository(dir, catalog, upstreams));
  const { source } = repository;
  const scan = options.scan ?? (await scanRepository(dir, [spec], { catalog, source, tracesRetiredValues: true }));
  const { report, ...texts } = await patchesFor(spec, { ...options, repository, scan });
  return markedAsWritten(report, await writePatches(texts, repository, options));
}
