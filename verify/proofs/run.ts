// The `run` proof: the same input gives another result on the two sides of a change.
import { isEnacted } from '../payloads/targets.ts';
import { type SiteResult, siteResultOf } from '../run/findings.ts';
import type { PlannedSite } from '../run/plan.ts';
import { reportRun } from '../run/run-report.ts';
import { type Proof, type ProofResult, type ProofSubject, type SiteVerdict, verdictOnSite } from './proof.ts';

const SYNTHETIC = "Payloads are synthetic: they were made from the provider's types.";

/** No path to such a site is known, and it may be in a file that cannot be run. */
const isUntraced = ({ why: { origin } }: PlannedSite) => origin.kind === 'literal' && origin.role !== undefined;

const ALREADY_FAILS = 'It was not run, as other lines already fail. Check it again once they are fixed.';

function verdictOfFinding({ site, verdict, reason, executed }: SiteResult): SiteVerdict {
  return { ...verdictOnSite(site, verdict, reason), executed };
}

function withoutRunning(sites: PlannedSite[], why: string | undefined): ProofResult {
  const verdicts = sites.map((site, index) => verdictOfFinding(siteResultOf(site, index, [])));
  return {
    verdicts: verdicts.map((each) => (why && each.verdict === 'INDETERMINATE' ? { ...each, reason: why } : each)),
  };
}

/** The further uses of a name that the SDK has lost. Every run of them would stop where that name already fails. */
function followersOf(sites: PlannedSite[], earlier: SiteVerdict[]): SiteVerdict[] {
  const isLost = ({ verdict, change }: SiteVerdict) =>
    verdict === 'FAIL' &&
    change.layer === 'sdk' &&
    change.target.kind === 'symbol' &&
    /^(?:re)?moved$/.test(change.action);
  const causes = earlier.filter(isLost);
  return sites.flatMap((site) => {
    const ofChange = causes.filter(({ change }) => change.id === site.change.id);
    const cause = ofChange.find(({ file }) => file === site.file) ?? ofChange[0];
    const reason = `It depends on ${cause?.file}:${cause?.line}, which fails. Check it again once that is fixed.`;
    return cause ? verdictOnSite(site, 'INDETERMINATE', reason) : [];
  });
}

async function prove(subject: ProofSubject): Promise<ProofResult> {
  const cleared = subject.earlier.filter(({ verdict, proof }) => verdict === 'PASS' && proof === 'types');
  const open = subject.sites.filter((site) => !cleared.some(({ traced }) => traced === site));
  const followers = subject.options.runFailedSites ? [] : followersOf(open, subject.earlier);
  const isOver = subject.options.stopAtFailure && subject.earlier.some(({ verdict }) => verdict === 'FAIL');
  const options = isOver ? { ...subject.options, whyNotRun: ALREADY_FAILS } : subject.options;
  // A run would take for granted that the thing has ended, which is what the notice leaves in doubt.
  const doubted = subject.earlier.filter(({ proof, verdict }) => proof === 'notice' && verdict === 'INDETERMINATE');
  const leftOut = new Set([...followers, ...cleared, ...doubted].map(({ traced }) => traced));
  const result = await proveByRunning({ ...subject, options }, leftOut);
  return { ...result, verdicts: [...result.verdicts, ...followers] };
}

async function proveByRunning(
  { repository, spec, sites, earlier, options }: ProofSubject,
  leftOut: Set<PlannedSite | undefined>,
): Promise<ProofResult> {
  const failed = new Set(earlier.filter(({ verdict }) => verdict === 'FAIL').map(({ traced }) => traced));
  const open = sites.filter(
    (site) => !isUntraced(site) && !leftOut.has(site) && (options.runFailedSites || !failed.has(site)),
  );
  if (options.whyNotRun || !open.some(({ change }) => isEnacted(change)))
    return withoutRunning(open, options.whyNotRun);

  const [{ makePlan }, { gatherEvidence }] = await Promise.all([
    import('../run/plan.ts'),
    import('../run/evidence.ts'),
  ]);
  const hasFailed = failed.size > 0 && !options.runFailedSites;
  const plan = { ...(await makePlan(repository, spec, open, options)), hasFailed };
  const evidence = await gatherEvidence(plan, options, options.judge);
  const indexes = open.map((site) => sites.indexOf(site));
  const runs = evidence.trials
    .map(reportRun)
    .map((run) => ({ ...run, sites: run.sites.flatMap((index) => indexes[index] ?? []) }));
  return {
    verdicts: evidence.findings.map(verdictOfFinding),
    runs,
    ran: { plan, evidence },
    isolation: evidence.isolation,
    uncertain: [...evidence.uncertain, ...(runs.some(({ payload }) => payload === 'synthetic') ? [SYNTHETIC] : [])],
    supply: evidence.supply,
  };
}

export const runProof: Proof = { name: 'run', prove };
