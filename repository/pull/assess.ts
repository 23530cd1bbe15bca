// Verifies a repository against many specs, with one scan.

import { messageOf } from '../../platform/errors.ts';
import { scanRepository } from '../../scan/scan.ts';
import type { Gap, ScanResult } from '../../scan/site.ts';
import type { Change, ChangeSpec } from '../../schema/changespec.ts';
import type { Findings } from '../../schema/findings.ts';
import type { Report } from '../../schema/report.ts';
import type { Repository } from '../../verify/run/plan.ts';
import { findingOf } from '../../verify/verdict/findings.ts';
import { buildReport } from '../../verify/verdict/report.ts';
import { type VerifyOptions, verifySpec } from '../../verify/verify.ts';
import { type ReportedSite, reportScan } from '../scan-report.ts';
import { collectFindings, type Examined, type JudgedFinding } from './findings.ts';
import { isRestored } from './restored.ts';
import { isExposed } from './standing.ts';
import { byLastWord } from './sunsets.ts';
import { groupByFact, isSettled, type Telling, witnessRank } from './tellings.ts';
import { namedSpec, titleOf } from './titles.ts';

export interface AssessOptions extends Omit<VerifyOptions, 'repository' | 'scan'> {
  /** YYYY-MM-DD. */
  today: string;
  /** Finds the sites, and runs nothing. */
  scanOnly?: boolean;
  /** Narrows what counts of a spec, without changing its digest. */
  concerns?(spec: ChangeSpec, change: Change): boolean;
  /** Makes a site due whatever its exposure. */
  isDue?(site: ReportedSite): boolean;
  progress?(message: string): void;
}

export interface Assessment extends Pick<Findings, 'unaffected' | 'skipped' | 'snoozes' | 'advisory'> {
  findings: JudgedFinding[];
}

export const NOTHING_ASSESSED: Assessment = { findings: [], unaffected: [], skipped: [], snoozes: [], advisory: false };

function refusalOf({ status }: ChangeSpec, { allowDraft }: AssessOptions): string | undefined {
  if (status === 'verified' || (status === 'draft' && allowDraft)) return undefined;
  if (status !== 'draft') return `It was ${status}.`;
  return 'NOT VERIFIED: it is a draft that no person has reviewed. Pass --allow-draft for an advisory result.';
}

/** The sites, with no run behind them. */
function unrunReport(spec: ChangeSpec, own: Telling[], gaps: Gap[], why?: string): Report {
  const findings = own.map(({ site, change }, index) => findingOf({ ...site, change }, index, []));
  const report = buildReport(spec, { findings, trials: [], isolation: [], uncertain: [], supply: [] }, gaps, (site) => {
    const { frame, line, exposure, exposedOn } = site as ReportedSite & typeof site;
    return { code: frame.find((row) => row.line === line)?.text.trim() ?? '', exposure, exposedOn };
  });
  return why && own.length > 0 && report.verdict === 'INDETERMINATE' ? { ...report, reason: why } : report;
}

function verdictAt({ file, line, column, changeId }: ReportedSite, { sites }: Report) {
  return sites.find(
    (site) => site.file === file && site.line === line && site.column === column && site.changeId === changeId,
  )?.verdict;
}

async function examine(
  repository: Repository,
  { spec, own, gaps }: Omit<Examined, 'report'>,
  scan: ScanResult,
  options: AssessOptions,
): Promise<Report> {
  if (own.length === 0 || options.scanOnly) return unrunReport(spec, own, gaps, 'Nothing was run, as asked.');
  options.progress?.(`Verifying against ${titleOf(spec)}`);
  try {
    const narrowed = { ...scan, sites: own.map(({ site }) => site) };
    const { report } = await verifySpec(repository.root, spec, { ...options, repository, scan: narrowed });
    return report.sites.length > 0 ? report : unrunReport(spec, own, gaps, report.reason);
  } catch (error) {
    // With no isolation or no registry, the sites and the other specs are still worth knowing.
    return unrunReport(spec, own, gaps, `It could not be run: ${messageOf(error)}`);
  }
}

export async function assess(
  repository: Repository,
  offered: readonly ChangeSpec[],
  options: AssessOptions,
): Promise<Assessment> {
  const { catalog, today, concerns = () => true } = options;
  const skipped = offered.flatMap((spec) => {
    const reason = refusalOf(spec, options);
    return reason ? { ...namedSpec(spec), reason } : [];
  });
  const specs = offered.filter((spec) => !refusalOf(spec, options)).sort((a, b) => witnessRank(a) - witnessRank(b));
  const scan = await scanRepository(repository.root, specs, { catalog, source: repository.source });
  const scanned = reportScan(scan, specs, { ...repository, today });
  const told = specs.flatMap((spec) =>
    [...scanned.sites, ...scanned.migrated].flatMap((site): Telling[] => {
      const change = site.specId === spec.id && spec.changes.find(({ id }) => id === site.changeId);
      const telling = change && concerns(spec, change) && { spec, change, site };
      return telling && !isRestored(telling, specs, repository, today) ? [telling] : [];
    }),
  );
  const tellings = byLastWord(told, specs, repository, today);
  const facts = groupByFact(tellings);

  const examined: Examined[] = [];
  const unaffected: Findings['unaffected'] = [];
  for (const spec of specs) {
    const reason = scanned.specs.find(({ id }) => id === spec.id)?.skipped;
    const own = tellings.filter((telling) => telling.spec === spec);
    const gaps = scanned.gaps.filter(({ specIds }) => specIds.includes(spec.id));
    if (reason !== undefined) skipped.push({ ...namedSpec(spec), reason });
    else if (own.length + gaps.length === 0) unaffected.push(namedSpec(spec));
    else {
      const isTold = facts.filter((fact) => fact.some((telling) => telling.spec === spec)).every(isSettled);
      const report = isTold
        ? unrunReport(spec, [], gaps)
        : await examine(repository, { spec, own, gaps }, scan, options);
      for (const telling of own) telling.verdict = verdictAt(telling.site, report);
      examined.push({ spec, own, gaps, report });
    }
  }

  const isDue = (site: ReportedSite) => isExposed(site, today) || options.isDue?.(site) === true;
  const { repeated, ...collected } = collectFindings(examined, facts, { repository, today, isDue });
  const advisory = specs.some(({ status }) => status !== 'verified');
  return { ...collected, unaffected, skipped: [...skipped, ...repeated], advisory };
}
