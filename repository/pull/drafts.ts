// Checks the drafts that await review, apart from what is in force, so that they can never change the verdict.

import { messageOf } from '../../platform/errors.ts';
import type { ChangeSpec } from '../../schema/changespec.ts';
import type { SpecSummary } from '../../schema/resources/review.ts';
import type { Impact } from '../../schema/vocabulary.ts';
import type { LocalRepository } from '../../verify/run/plan.ts';
import { type Assessment, type AssessOptions, assess } from './assess.ts';
import type { JudgedDraft } from './findings.ts';
import { namedSpec } from './titles.ts';
import { typeBudget } from './type-budget.ts';

export interface DraftCheck {
  pending: JudgedDraft[];
  /** The drafts that were checked. */
  specs: ChangeSpec[];
  warnings: string[];
}

function impactOn({ findings, unchecked }: Assessment, specId: string): Impact {
  const breaking = findings
    .flatMap(({ sites }) => sites)
    .filter(({ standing }) => standing !== 'noted' && standing !== 'passed');
  if (breaking.some((site) => site.specId === specId || site.alsoIn.includes(specId))) return 'touches';
  const hasGap = findings.some(
    ({ spec, standing }) => spec.id === specId && standing !== 'noted' && standing !== 'passed',
  );
  return hasGap || unchecked.some(({ spec, blocking }) => blocking && spec.id === specId) ? 'unchecked' : 'clear';
}

function pendingOf(draft: SpecSummary, assessment?: Assessment): JudgedDraft {
  const { id, counts, createdAt } = draft;
  const sites = assessment?.findings.find(({ spec }) => spec.id === id)?.sites ?? [];
  return {
    ...namedSpec(draft),
    breaking: counts.breaking,
    risky: counts.risky,
    createdAt,
    impact: assessment ? impactOn(assessment, id) : 'unchecked',
    sites: sites.filter(({ standing }) => standing !== 'passed'),
  };
}

/** Scans once for all of `waiting` that are among `offered`, and runs none of the repository's code. */
export async function checkDrafts(
  repository: LocalRepository,
  waiting: readonly SpecSummary[],
  offered: readonly ChangeSpec[],
  options: AssessOptions,
): Promise<DraftCheck> {
  const isSame = (draft: SpecSummary, spec: ChangeSpec) => draft.id === spec.id && draft.digest === spec.digest;
  // Oldest first, so that the time for compiling goes to the upgrades that are nearest.
  const specs = offered
    .filter((spec) => waiting.some((draft) => isSame(draft, spec)))
    .sort((a, b) => (a.releasedOn ?? '').localeCompare(b.releasedOn ?? ''));
  const unchecked = { pending: waiting.map((draft) => pendingOf(draft)), specs: [], warnings: [] };
  if (specs.length === 0) return unchecked;
  try {
    const { skipsProof, unproven } = typeBudget(repository.inventory);
    const assessment = await assess(repository, specs, { ...options, skipsProof, scanOnly: true, allowDraft: true });
    const wasChecked = (draft: SpecSummary) => specs.some((spec) => isSame(draft, spec));
    const pending = waiting.map((draft) => pendingOf(draft, wasChecked(draft) ? assessment : undefined));
    for (const draft of pending) if (draft.impact === 'clear' && unproven.has(draft.id)) draft.impact = 'unchecked';
    return { pending, specs, warnings: [] };
  } catch (error) {
    // Nobody has reviewed these specs, so not even a fault in reading one may fail the build.
    return { ...unchecked, warnings: [`The drafts that await review could not be checked: ${messageOf(error)}`] };
  }
}
