// Repairs all that `check` or `pull` finds in a repository. Each spec's patches apply after those of the one before.
import { scanRepository } from '../scan/scan.ts';
import type { ChangeSpec } from '../schema/changespec.ts';
import type { RepairReport, RepositoryRepair } from '../schema/repair.ts';
import type { LocalRepository } from '../verify/run/plan.ts';
import { strongest } from '../verify/verdict/judge.ts';
import { applyChanges } from './apply.ts';
import type { FileText } from './hooks.ts';
import { patchesFor, type RepairOptions } from './repair.ts';
import { isUnsound } from './sites.ts';
import { fileChangesOf } from './worktree.ts';

export interface EverySpecOptions extends RepairOptions {
  repository: LocalRepository;
  /** The ids of the specs for upgrades that the repository has not made. */
  upgrades: string[];
}

/** Half of an upgrade that nobody asked for would leave a working repository broken. */
function isUnfinishedUpgrade({ verification, verdictAfter, repairs }: RepairReport, upgrades: string[]): boolean {
  const unsound = verification.sites.filter(({ verdict }) => isUnsound(verdict));
  const isUpgrade =
    upgrades.includes(verification.spec.id) ||
    (unsound.length > 0 && unsound.every(({ exposure }) => exposure === 'upgrade'));
  const canMergeToday = repairs.length > 0 && repairs.every(({ mergeOnlyWithUpgrade }) => !mergeOnlyWithUpgrade);
  return isUpgrade && isUnsound(verdictAfter) && !canMergeToday;
}

export async function repairEverySpec(specs: ChangeSpec[], options: EverySpecOptions): Promise<RepositoryRepair> {
  const { repository, catalog, upgrades } = options;
  const { root, source } = repository;
  const scan = await scanRepository(root, specs, { catalog, source, tracesRetiredValues: true });
  const isUpgrade = ({ id }: ChangeSpec) => Number(upgrades.includes(id));
  const reports: RepairReport[] = [];
  const postponed: RepairReport[] = [];
  let files: FileText[] = [];
  for (const spec of specs.toSorted((a, b) => isUpgrade(a) - isUpgrade(b))) {
    const { report, files: patched } = await patchesFor(spec, { ...options, scan }, files);
    if (isUnfinishedUpgrade(report, upgrades)) postponed.push(report);
    else if (isUnsound(report.verification.verdict)) {
      reports.push(report);
      files = patched;
    }
  }
  const applied = options.apply === true && files.length > 0;
  if (applied) await applyChanges(root, fileChangesOf(root, source, files));
  return {
    verdictAfter: strongest(['PASS', ...reports.map(({ verdictAfter }) => verdictAfter)]),
    applied,
    repairs: reports.flatMap(({ repairs }) => repairs),
    suggestions: reports.flatMap(({ suggestions }) => suggestions),
    remaining: reports.flatMap(({ remaining }) => remaining),
    reports: reports.map((report) => ({ ...report, applied: applied && report.repairs.length > 0 })),
    postponed: postponed.map(({ verification: { spec }, reason }) => ({ spec, reason })),
  };
}
