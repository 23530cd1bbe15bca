// Proves whether a spec's changes break a repository, by running its affected code on both sides of them.
import { realpathSync } from 'node:fs';
import { readRepositoryConfig } from '../checkout/config.ts';
import { workingTree } from '../checkout/working-tree.ts';
import { exposureOf } from '../inventory/exposure.ts';
import { readInventory } from '../inventory/read.ts';
import { usesProvider } from '../inventory/uses.ts';
import type { Catalog } from '../providers/catalog.ts';
import { scanRepository } from '../scan/scan.ts';
import type { ScanResult } from '../scan/site.ts';
import type { ChangeSpec } from '../schema/changespec.ts';
import type { Report } from '../schema/report.ts';
import type { Status } from '../schema/vocabulary.ts';
import { isEnacted } from './payloads/targets.ts';
import type { Evidence, Judge } from './run/evidence.ts';
import type { Plan, PlannedSite, Repository, Resources } from './run/plan.ts';
import { findingOf } from './verdict/findings.ts';
import { bareReport, buildReport } from './verdict/report.ts';

export interface VerifyOptions extends Resources {
  catalog: Catalog;
  /** Runs a draft, and marks the report advisory. */
  allowDraft?: boolean;
  /** From `openRepository`, to share between specs. */
  repository?: Repository;
  /** A scan that included this spec, to share between specs. */
  scan?: ScanResult;
  judge?: Judge;
  /** YYYY-MM-DD. */
  today?: string;
}

export interface Verification {
  report: Report;
  /** In the order of `report.sites`. */
  sites: PlannedSite[];
  /** What a repair is judged against. Absent when nothing ran. */
  ran?: { plan: Plan; evidence: Evidence };
}

const NOT_IN_FORCE: Partial<Record<Status, string>> = {
  draft:
    'NOT VERIFIED: the spec is a draft that no person has reviewed, so nothing was run. Pass --allow-draft for an advisory result.',
  rejected: 'The spec was rejected in review, so nothing was run.',
  withdrawn: 'The spec was withdrawn, so nothing was run.',
};

export async function openRepository(dir: string, catalog: Catalog): Promise<Repository> {
  const source = workingTree(dir);
  const config = await readRepositoryConfig(dir);
  return { root: realpathSync(dir), source, inventory: await readInventory(source, catalog), config };
}

async function run(repository: Repository, spec: ChangeSpec, sites: PlannedSite[], options: VerifyOptions) {
  const [{ makePlan }, { gatherEvidence }] = await Promise.all([import('./run/plan.ts'), import('./run/evidence.ts')]);
  const plan = await makePlan(repository, spec, sites, options);
  return { plan, evidence: await gatherEvidence(plan, options, options.judge) };
}

export async function verifySpec(dir: string, spec: ChangeSpec, options: VerifyOptions): Promise<Verification> {
  const repository = options.repository ?? (await openRepository(dir, options.catalog));
  const { source, inventory, config } = repository;
  const refusal = spec.status === 'draft' && options.allowDraft ? undefined : NOT_IN_FORCE[spec.status];
  if (refusal) return { report: bareReport(spec, 'SKIP', refusal), sites: [] };

  const scan = options.scan ?? (await scanRepository(dir, [spec]));
  const sites = scan.sites.flatMap((site) => {
    const change = site.specId === spec.id && spec.changes.find(({ id }) => id === site.changeId);
    return change ? { ...site, change } : [];
  });
  // A repository that only receives webhooks may show no other sign of the provider than its sites.
  const use = sites.length > 0 ? undefined : usesProvider(spec, inventory);
  if (use && !use.used) return { report: bareReport(spec, 'SKIP', use.reason), sites };
  const ran = sites.some(({ change }) => isEnacted(change)) ? await run(repository, spec, sites, options) : undefined;
  const findings = sites.map((site, index) => findingOf(site, index, []));
  const evidence = ran?.evidence ?? { findings, trials: [], isolation: [], uncertain: [], supply: [] };

  const today = options.today ?? new Date().toISOString().slice(0, 10);
  const gaps = scan.gaps.filter(({ specIds }) => specIds.includes(spec.id));
  const report = buildReport(spec, evidence, gaps, (site) => {
    const { exposure, date } = exposureOf(spec, site.change, site, inventory, config, today);
    return { code: source.read(site.file)?.split('\n')[site.line - 1]?.trim() ?? '', exposure, exposedOn: date };
  });
  return { report, sites, ran };
}
