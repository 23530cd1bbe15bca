// Proves whether a spec's changes break a repository: scans it, asks each proof, and merges what they say.

import { realpathSync } from 'node:fs';
import { readRepositoryConfig } from '../checkout/config.ts';
import { dismisses } from '../checkout/dismissals.ts';
import { workingTree } from '../checkout/working-tree.ts';
import { exposureOf } from '../inventory/exposure.ts';
import { readInventory } from '../inventory/read.ts';
import { withSentVersions } from '../inventory/sent-versions.ts';
import { whyNotApplicable } from '../inventory/uses.ts';
import type { Place } from '../languages/places.ts';
import type { Upstreams } from '../net/upstreams.ts';
import type { Catalog } from '../providers/catalog.ts';
import { scanRepository } from '../scan/scan.ts';
import type { Gap, ScanResult } from '../scan/site.ts';
import type { ChangeSpec } from '../schema/changespec.ts';
import type { ProofName, Report } from '../schema/report.ts';
import type { Status } from '../schema/vocabulary.ts';
import { utcDay } from '../text/day.ts';
import { noticeProof } from './proofs/notice.ts';
import { mergeVerdicts, type Proof, type ProofOptions, type ProofResult, type SiteVerdict } from './proofs/proof.ts';
import { runProof } from './proofs/run.ts';
import { typesProof } from './proofs/types.ts';
import { bareReport, buildReport } from './report.ts';
import type { LocalRepository, PlannedSite } from './run/plan.ts';

/** Cheapest first. Each sees the verdicts of those before it. The last gives a verdict for every site that is left. */
const PROOFS: Proof[] = [noticeProof, typesProof, runProof];

export interface VerifyOptions extends ProofOptions {
  catalog: Catalog;
  /** Runs a draft, and marks the report advisory. */
  allowDraft?: boolean;
  /** From `openRepository`, to share between specs. */
  repository?: LocalRepository;
  /** A scan that included this spec, to share between specs. */
  scan?: ScanResult;
  /** Leaves out the lines and changes that the config file dismisses. */
  skipsDismissed?: boolean;
  /** Asked just before each proof. The caller answers for what one that is left out would have found. */
  skipsProof?(name: ProofName, spec: ChangeSpec): boolean;
}

export interface Verification extends Pick<ProofResult, 'ran'> {
  report: Report;
  /** In the order of `report.sites`. */
  verdicts: SiteVerdict[];
  /** The sites that the scan traced, with which `report.sites` starts. */
  sites: PlannedSite[];
  /** What was not analysed, and is not among the sites for lack of a line or a change. */
  unanalysed: Gap[];
}

const NOT_IN_FORCE: Partial<Record<Status, string>> = {
  draft:
    'NOT VERIFIED: the spec is a draft that no person has reviewed, so nothing was run. Pass --allow-draft for an advisory result.',
  rejected: 'The spec was rejected in review, so nothing was run.',
  withdrawn: 'The spec was withdrawn, so nothing was run.',
};

/** With no `upstreams`, the API version that an SDK sends is known only as far as the catalog's table goes. */
export async function openRepository(dir: string, catalog: Catalog, upstreams?: Upstreams): Promise<LocalRepository> {
  const source = workingTree(dir);
  const config = await readRepositoryConfig(dir);
  const read = await readInventory(source, catalog);
  const inventory = upstreams ? await withSentVersions(read, upstreams) : read;
  return { root: realpathSync(dir), source, inventory, config };
}

/** A gap that has a line and a change is a site that nothing has decided. */
function verdictOnGap({ file, line, column = 1, changeId, message }: Gap, spec: ChangeSpec): SiteVerdict | undefined {
  const change = spec.changes.find(({ id }) => id === changeId);
  return file && line && change ? { file, line, column, change, verdict: 'INDETERMINATE', reason: message } : undefined;
}

function gapsLeftBy({ open = [] }: ProofResult, spec: ChangeSpec): Gap[] {
  return open.map((message) => ({ kind: 'no-types', message, specIds: [spec.id] }));
}

export async function verifySpec(dir: string, spec: ChangeSpec, options: VerifyOptions): Promise<Verification> {
  const repository = options.repository ?? (await openRepository(dir, options.catalog, options.upstreams));
  const { source, inventory, config } = repository;
  const skipped = (reason: string) => ({
    report: bareReport(spec, 'SKIP', reason),
    verdicts: [],
    sites: [],
    unanalysed: [],
  });
  const refusal = spec.status === 'draft' && options.allowDraft ? undefined : NOT_IN_FORCE[spec.status];
  if (refusal) return skipped(refusal);

  const scan = options.scan ?? (await scanRepository(dir, [spec], { catalog: options.catalog, source }));
  const whySkipped = whyNotApplicable(spec, scan, inventory);
  if (whySkipped) return skipped(whySkipped);
  const codeAt = ({ file, line }: Place) =>
    source
      .read(file)
      ?.split(/\r\n?|\n/, line)
      [line - 1]?.trim() ?? '';
  const dismissals = (options.skipsDismissed && config.dismissed) || [];
  const isKept = (changeId: string, place?: Place) =>
    !dismissals.some((entry) => dismisses(entry, changeId, source, place));
  const sites = scan.sites.flatMap((site) => {
    const change = site.specId === spec.id && spec.changes.find(({ id }) => id === site.changeId);
    return change && isKept(change.id, site) ? { ...site, change } : [];
  });

  const kept = (given: SiteVerdict[]) => given.filter((verdict) => isKept(verdict.change.id, verdict));
  const results: ProofResult[] = [];
  let proven: SiteVerdict[] = [];
  for (const { name, prove } of PROOFS) {
    if (options.skipsProof?.(name, spec)) continue;
    const result = await prove({ repository, spec, sites, earlier: proven, options });
    results.push(result);
    proven = mergeVerdicts(sites, [
      ...proven,
      ...kept(result.verdicts).map((verdict) => ({ ...verdict, proof: name })),
    ]);
  }
  const gaps = scan.gaps.filter(({ specIds }) => specIds.includes(spec.id));
  const verdicts = mergeVerdicts(sites, [...proven, ...kept(gaps.flatMap((gap) => verdictOnGap(gap, spec) ?? []))]);

  const today = options.today ?? utcDay(new Date());
  const covered = new Set(results.flatMap((result) => result.covered ?? []));
  const open = {
    gaps: [...gaps.filter((gap) => !verdictOnGap(gap, spec)), ...results.flatMap((result) => gapsLeftBy(result, spec))],
    unchecked: scan.unchecked.filter(
      ({ specId, changeId }) => specId === spec.id && !covered.has(changeId) && isKept(changeId),
    ),
  };
  const report = buildReport(spec, { verdicts, results, ...open }, (site) => {
    const { exposure, date } = exposureOf(spec, site.change, site.traced ?? site, inventory, config, today);
    return { code: codeAt(site), exposure, exposedOn: date };
  });
  return { report, verdicts, sites, unanalysed: open.gaps, ran: results.find(({ ran }) => ran)?.ran };
}
