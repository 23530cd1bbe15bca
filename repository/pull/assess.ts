// Verifies a repository against many specs, with one scan.

import { messageOf } from '../../platform/errors.ts';
import { type ScanOptions, scanRepository } from '../../scan/scan.ts';
import type { ScanResult } from '../../scan/site.ts';
import type { Change, ChangeSpec } from '../../schema/changespec.ts';
import type { Findings } from '../../schema/findings.ts';
import type { LocalRepository } from '../../verify/run/plan.ts';
import { type Verification, type VerifyOptions, verifySpec } from '../../verify/verify.ts';
import { isTraced, reportPlace, reportScan, type ScanContext, type ShownSite } from '../scan-report.ts';
import { dismissalFilter } from './dismissed.ts';
import { collectFindings, type Examined, type JudgedFinding } from './findings.ts';
import { groupByFact, isSettled, type SiteMention, witnessRank } from './mentions.ts';
import { isRestored } from './restored.ts';
import { isExposed } from './standing.ts';
import { byLastWord } from './sunsets.ts';
import { namedSpec, titleOf } from './titles.ts';

export interface AssessOptions
  extends Omit<VerifyOptions, 'repository' | 'scan'>,
    Pick<ScanOptions, 'mostFurtherFiles'> {
  /** YYYY-MM-DD. */
  today: string;
  /** Finds the sites, and runs nothing. */
  scanOnly?: boolean;
  /** Narrows what counts of a spec, without changing its digest. */
  concerns?(spec: ChangeSpec, change: Change): boolean;
  /** Narrows where a spec counts. */
  concernsFile?(spec: ChangeSpec, file: string): boolean;
  /** Makes a site due whatever its exposure. */
  isDue?(site: ShownSite): boolean;
  /** Whether a failure under the spec may lie ahead, as that of an upgrade does, and so cannot speak for what is due. */
  mayFailLater?(spec: ChangeSpec): boolean;
  /** Hears that code could not be run, as on a machine with no isolation. */
  onRunFailure?(): void;
  progress?(message: string): void;
}

export interface Assessment
  extends Pick<Findings, 'unaffected' | 'unchecked' | 'skipped' | 'snoozes' | 'dismissed' | 'advisory'> {
  findings: JudgedFinding[];
}

function refusalOf({ status }: ChangeSpec, { allowDraft }: AssessOptions): string | undefined {
  if (status === 'verified' || (status === 'draft' && allowDraft)) return undefined;
  if (status !== 'draft') return `It was ${status}.`;
  return 'NOT VERIFIED: it is a draft that no person has reviewed. Pass --allow-draft for an advisory result.';
}

async function verify(repository: LocalRepository, spec: ChangeSpec, scan: ScanResult, options: AssessOptions) {
  // The failure may be one that is dismissed, and the other sites must then be decided.
  const stopAtFailure = options.stopAtFailure && !repository.config.dismissed?.some(({ file }) => file);
  const verifyWith = (whyNotRun?: string) =>
    verifySpec(repository.root, spec, { ...options, repository, scan, stopAtFailure, whyNotRun, isUnpatched: true });
  if (options.scanOnly) return verifyWith('Nothing was run, as asked.');
  if (scan.sites.length > 0) options.progress?.(`Verifying against ${titleOf(spec)}`);
  // With no isolation or no registry, the sites and the other specs are still worth knowing.
  return verifyWith().catch((error) => {
    options.onRunFailure?.();
    return verifyWith(`It could not be run: ${messageOf(error)}`);
  });
}

/** Gives the verdicts to the mentions that were verified, which come first among the report's sites. */
function recordVerdicts(verified: SiteMention[], { report }: Verification): void {
  for (const [index, mention] of verified.entries()) {
    const { verdict, proof, reason } = report.sites[index] ?? {};
    Object.assign(mention, { verdict, proof, site: { ...mention.site, reason } });
  }
}

/** The sites to which the scan traced no value: its gaps, and what only a proof found. */
function untracedMentions(spec: ChangeSpec, { verdicts, report }: Verification, context: ScanContext): SiteMention[] {
  return verdicts.flatMap(({ file, line, column, reason, change, verdict, traced }, index) => {
    if (traced) return [];
    const site = reportPlace({ file, line, column, reason }, spec, change, context);
    return { spec, change, site, verdict, proof: report.sites[index]?.proof };
  });
}

export async function assess(
  repository: LocalRepository,
  offered: readonly ChangeSpec[],
  options: AssessOptions,
): Promise<Assessment> {
  const { catalog, today, concerns = () => true, concernsFile = () => true } = options;
  const skipped = offered.flatMap((spec) => {
    const reason = refusalOf(spec, options);
    return reason ? { ...namedSpec(spec), reason } : [];
  });
  const specs = offered.filter((spec) => !refusalOf(spec, options)).sort((a, b) => witnessRank(a) - witnessRank(b));
  const scan = await scanRepository(repository.root, specs, {
    catalog,
    source: repository.source,
    mostFurtherFiles: options.mostFurtherFiles,
  });
  const context = { ...repository, today };
  const scanned = reportScan(scan, specs, context);
  const inForce = (told: SiteMention[]) => {
    const current = told.filter(
      (each) =>
        concerns(each.spec, each.change) &&
        concernsFile(each.spec, each.site.file) &&
        !isRestored(each, specs, repository, today),
    );
    return byLastWord(current, specs, repository, today);
  };
  const traced = inForce(
    specs.flatMap((spec) =>
      [...scanned.sites, ...scanned.migrated].flatMap((site): SiteMention[] => {
        const change = site.specId === spec.id && spec.changes.find(({ id }) => id === site.changeId);
        return change ? [{ spec, change, site }] : [];
      }),
    ),
  );
  const tracedFacts = groupByFact(traced);

  const isDue = (site: ShownSite) => isExposed(site, today) || options.isDue?.(site) === true;
  const mentions = [...traced];
  const examined: Examined[] = [];
  const unchecked: Findings['unchecked'] = [];
  for (const spec of specs) {
    const reason = scanned.specs.find(({ id }) => id === spec.id)?.skipped;
    if (reason !== undefined) {
      skipped.push({ ...namedSpec(spec), reason });
      continue;
    }
    const own = traced.filter((mention) => mention.spec === spec);
    const isTold = tracedFacts.filter((fact) => fact.some((mention) => mention.spec === spec)).every(isSettled);
    const verified = isTold ? [] : own;
    const counts = ({ changeId }: { changeId?: string }) =>
      spec.changes.every((change) => change.id !== changeId || concerns(spec, change));
    const narrowed = {
      ...scan,
      sites: verified.map(({ site }) => site).filter(isTraced),
      gaps: scan.gaps.filter((gap) => counts(gap) && (!gap.file || concernsFile(spec, gap.file))),
      unchecked: scan.unchecked.filter(counts),
    };
    const needsEveryVerdict = options.mayFailLater?.(spec) && verified.some(({ site }) => isDue(site));
    const stopAtFailure = options.stopAtFailure && !needsEveryVerdict;
    const verification = await verify(repository, spec, narrowed, { ...options, stopAtFailure });
    const { report } = verification;
    recordVerdicts(verified, verification);
    const untraced = inForce(untracedMentions(spec, verification, context));
    mentions.push(...untraced);
    unchecked.push(...report.unchecked.map((change) => ({ spec: namedSpec(spec), ...change })));
    examined.push({ spec, gaps: verification.unanalysed, report });
  }

  const dismissals = dismissalFilter(repository);
  const facts = groupByFact(mentions).filter(dismissals.isOpenFact);
  const notLookedFor = unchecked.filter(dismissals.isOpenChange);
  const mentioned = new Set(facts.flat().map(({ spec }) => spec));
  const isTouched = ({ spec, gaps }: Examined) => mentioned.has(spec) || gaps.length > 0;
  const unaffected = examined
    .filter((each) => !isTouched(each) && !notLookedFor.some(({ spec }) => spec.id === each.spec.id))
    .map(({ spec }) => namedSpec(spec));

  const { repeated, ...collected } = collectFindings(examined.filter(isTouched), facts, notLookedFor, {
    repository,
    today,
    isDue,
  });
  const advisory = specs.some(({ status }) => status !== 'verified');
  return { ...collected, unaffected, skipped: [...skipped, ...repeated], dismissed: dismissals.used(), advisory };
}
