// What a proof is given, what it gives back, and how the verdicts of several proofs become one for each site.
import type { Place } from '../../languages/places.ts';
import type { TypeComparison, UpgradeCheck } from '../../languages/type-check.ts';
import type { Change, ChangeSpec } from '../../schema/changespec.ts';
import type { ProofName, Report, ReportRun } from '../../schema/report.ts';
import { VERDICTS, type Verdict } from '../../schema/vocabulary.ts';
import type { Judge, RunEvidence } from '../run/evidence.ts';
import type { LocalRepository, Plan, PlannedSite, Resources } from '../run/plan.ts';

/** What is known of one change at one place in the code. */
export interface SiteVerdict extends Place {
  /** One of the spec's changes, or an `unlistedChange`. */
  change: Change;
  verdict: Verdict;
  /** One sentence. */
  reason: string;
  /** The proof that gave the verdict. */
  proof?: ProofName;
  executed?: boolean;
  /** The scan's site, where the scan traced a value of the provider to this place. */
  traced?: PlannedSite;
}

export interface ProofOptions extends Resources {
  judge?: Judge;
  /** Lets a repair keep a comparison open, and have a patched copy compared with the original. */
  comparisonFor?(check: UpgradeCheck): Promise<TypeComparison>;
  /** YYYY-MM-DD. */
  today?: string;
  /** Runs a site even where a cheaper proof has failed it. A repair needs the runs to judge its patches by. */
  runFailedSites?: boolean;
  /** Runs nothing for a spec that a cheaper proof has failed. Its other sites are then undecided. */
  stopAtFailure?: boolean;
  /** Keeps the application's code from being run. It is the reason that its sites are then given. */
  whyNotRun?: string;
  /** Whether a file gets the new release of a spec's package. Without it, every file does. */
  isUpgraded?(spec: ChangeSpec, file: string): boolean;
}

export interface ProofSubject {
  repository: LocalRepository;
  spec: ChangeSpec;
  /** The sites that the scan traced. A proof may give verdicts for other places too. */
  sites: PlannedSite[];
  /** The merged verdicts of the cheaper proofs. */
  earlier: SiteVerdict[];
  options: ProofOptions;
}

export interface ProofResult extends Partial<Pick<Report, 'isolation' | 'uncertain' | 'supply'>> {
  /** A proof leaves out the sites of which it has nothing to say. */
  verdicts: SiteVerdict[];
  /** Why the proof may have missed a break, a sentence each. With any, there is no PASS. */
  open?: string[];
  /** The ids of the changes that it would have found anywhere, although the scan cannot look for them. */
  covered?: string[];
  /** Their `sites` are indexes into the subject's. */
  runs?: ReportRun[];
  /** What a repair is judged against. */
  ran?: { plan: Plan; evidence: RunEvidence };
}

export interface Proof {
  name: ProofName;
  prove(subject: ProofSubject): Promise<ProofResult>;
}

/** Stands for the change behind a break that a proof found and the spec does not list, such as a compiler error. */
export function unlistedChange(summary: string): Change {
  const id = 'unlisted';
  const target = { kind: 'other' as const };
  return { id, rule: id, severity: 'breaking', action: 'changed', layer: 'sdk', target, summary, evidence: [] };
}

/** The verdict of a proof about a site that the scan traced. */
export function verdictOnSite(traced: PlannedSite, verdict: Verdict, reason: string): SiteVerdict {
  const { file, line, column, change } = traced;
  return { file, line, column, change, verdict, reason, traced };
}

const lineKey = ({ file, line, change }: SiteVerdict) => `${change.id} ${line} ${file}`;

/**
 * One verdict for each site: the strongest, so any FAIL wins, and of equals the first. Proofs do not agree on
 * columns, so a verdict without `traced` joins a site of the same change on its line. The scan's sites come first,
 * in the order of `sites`.
 */
export function mergeVerdicts(sites: readonly PlannedSite[], verdicts: readonly SiteVerdict[]): SiteVerdict[] {
  const merged = new Map<PlannedSite | string, SiteVerdict | undefined>(sites.map((site) => [site, undefined]));
  const onLine = new Map<string, PlannedSite[]>();
  for (const site of sites) {
    const key = lineKey(verdictOnSite(site, 'SKIP', ''));
    onLine.set(key, [...(onLine.get(key) ?? []), site]);
  }
  for (const given of verdicts) {
    const neighbours = onLine.get(lineKey(given)) ?? [];
    const traced = given.traced ?? neighbours.find(({ column }) => column === given.column) ?? neighbours[0];
    const key = traced ?? lineKey(given);
    const known = merged.get(key);
    if (known && VERDICTS.indexOf(known.verdict) <= VERDICTS.indexOf(given.verdict)) continue;
    const executed = known?.executed || given.executed;
    merged.set(key, { ...given, executed, ...(traced && { traced, column: traced.column }) });
  }
  return [...merged.values()].filter((verdict) => verdict !== undefined);
}
