// Asks the cheapest proof before the scan. In a large application the scan is most of the work, and where every bump
// already fails it can only add lines to a known verdict.
import type { TypeComparison, UpgradeCheck } from '../../languages/type-check.ts';
import { HeadwaterError } from '../../platform/errors.ts';
import type { ChangeSpec } from '../../schema/changespec.ts';
import { upgradeChecks } from '../../verify/proofs/types.ts';
import type { LocalRepository } from '../../verify/run/plan.ts';
import type { Assessment, AssessOptions } from '../pull/assess.ts';
import { assess } from '../pull/assess.ts';
import { isFailure } from '../pull/standing.ts';

/** Beyond those that name the provider. That is the whole scan in all but large applications. */
const FILES_AFTER_FAILURE = 25;

/** Opens each comparison once, so that the proof itself finds it done. */
function sharedComparisons(): (check: UpgradeCheck) => Promise<TypeComparison> {
  const opened = new Map<string, Promise<TypeComparison>>();
  return ({ upgrade, files, open }) => {
    const key = JSON.stringify([upgrade, files]);
    const comparison = opened.get(key) ?? open();
    opened.set(key, comparison);
    return comparison;
  };
}

async function failsByTypes(comparisons: Promise<TypeComparison>[]): Promise<boolean> {
  try {
    const findings = await Promise.all(comparisons.map(async (comparison) => (await comparison).check()));
    return findings.some(({ breaks }) => breaks.some(({ isDoubt }) => !isDoubt));
  } catch (error) {
    // The proof reports it.
    if (error instanceof HeadwaterError) return false;
    throw error;
  }
}

export async function assessBumps(
  repository: LocalRepository,
  specs: readonly ChangeSpec[],
  given: AssessOptions,
): Promise<Assessment> {
  const options = { ...given, comparisonFor: sharedComparisons() };
  const inFull = () => assess(repository, specs, options);
  for (const spec of specs) {
    const comparisons = upgradeChecks(repository, spec, options).map(options.comparisonFor);
    if (!(await failsByTypes(comparisons))) return inFull();
  }
  const brief = await assess(repository, specs, { ...options, mostFurtherFiles: FILES_AFTER_FAILURE });
  // A failure may be snoozed, dismissed or not yet due, and the other lines then decide.
  const fails = ({ id }: ChangeSpec) =>
    brief.findings.some(({ spec, standing, verdict }) => spec.id === id && standing === 'due' && isFailure(verdict));
  return specs.every(fails) ? brief : inFull();
}
