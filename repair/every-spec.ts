// Repairs all that `check` or `pull` finds in a repository. Each spec's patches apply after those of the one before.
import { scanRepository } from '../scan/scan.ts';
import type { ChangeSpec } from '../schema/changespec.ts';
import type { RepairReport, RepositoryRepair } from '../schema/repair.ts';
import { plural } from '../text/words.ts';
import type { LocalRepository } from '../verify/run/plan.ts';
import { strongest } from '../verify/verdict/judge.ts';
import type { FileText } from './hooks.ts';
import { markedAsWritten, patchesFor, type RepairOptions, type SpecPatches, writePatches } from './repair.ts';
import { isUnsound } from './sites.ts';

export interface EverySpecOptions extends RepairOptions {
  repository: LocalRepository;
  /** The ids of the specs for upgrades that the repository has not made. */
  upgrades: string[];
  /** What the specs do not cover, one sentence each. */
  notChecked?: string[];
  /** A source of specs failed, so there may be breaks that another try would find. */
  isSourceUnread?: boolean;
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

function uncheckedChangesOf({ verification: { spec, unchecked } }: RepairReport): string[] {
  const { length } = unchecked.filter(({ blocking }) => blocking);
  const changes = plural(length, 'breaking change');
  return length > 0 ? [`${changes} of ${spec.provider} ${spec.to} could not be looked for.`] : [];
}

export async function repairEverySpec(specs: ChangeSpec[], options: EverySpecOptions): Promise<RepositoryRepair> {
  const { repository, catalog, upgrades } = options;
  const { root, source } = repository;
  const scan = await scanRepository(root, specs, { catalog, source, tracesRetiredValues: true });
  const isUpgrade = ({ id }: ChangeSpec) => Number(upgrades.includes(id));
  const found: [ChangeSpec, SpecPatches][] = [];
  const postponed: RepairReport[] = [];
  const notChecked = [...(options.notChecked ?? [])];
  let files: FileText[] = [];
  for (const spec of specs.toSorted((a, b) => isUpgrade(a) - isUpgrade(b))) {
    const patches = await patchesFor(spec, { ...options, scan }, files);
    const { report } = patches;
    notChecked.push(...uncheckedChangesOf(report));
    if (isUnfinishedUpgrade(report, upgrades)) postponed.push(report);
    else if (isUnsound(report.verification.verdict)) {
      found.push([spec, patches]);
      files = patches.files;
    }
  }

  // A suggestion is made again where other specs' patches have since changed the text that it applies to.
  let suggested = files;
  for (const [spec, patches] of found.filter(([, { report }]) => report.suggestions.length > 0)) {
    const last = patches.files === suggested ? patches : await patchesFor(spec, { ...options, scan }, suggested);
    const isOnlySuggested = last === patches || last.report.repairs.length === 0;
    patches.report.suggestions = isOnlySuggested ? last.report.suggestions : [];
    if (isOnlySuggested) suggested = last.suggested;
  }

  const written = await writePatches({ files, suggested }, repository, options);
  const reports = found.map(([, { report }]) => markedAsWritten(report, written));
  const verdict = strongest([
    options.isSourceUnread ? 'INDETERMINATE' : 'PASS',
    ...reports.map(({ verdictAfter }) => verdictAfter),
  ]);
  return {
    verdictAfter: !isUnsound(verdict) && notChecked.length > 0 ? 'SKIP' : verdict,
    applied: reports.some(({ applied }) => applied),
    repairs: reports.flatMap(({ repairs }) => repairs),
    suggestions: reports.flatMap(({ suggestions }) => suggestions),
    remaining: reports.flatMap(({ remaining }) => remaining),
    reports,
    postponed: postponed.map(({ verification: { spec }, reason }) => ({ spec, reason })),
    notChecked,
  };
}
