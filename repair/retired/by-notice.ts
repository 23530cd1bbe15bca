// Repairs what the `notice` proof failed. A swap whose effect is in doubt is only suggested.
import { groupsOf } from '../../platform/groups.ts';
import type { Attempt, Suggestion } from '../../schema/repair.ts';
import { checkOf, checkSyntax } from '../guards.ts';
import type { FileText } from '../hooks.ts';
import { unifiedDiff } from '../patch.ts';
import { passes, type RepairProgress } from '../progress.ts';
import type { VerificationWithGaps } from '../sites.ts';
import { fileChangesOf, withTexts } from '../worktree.ts';
import { doubtAbout, swapAt, swappedFiles, type ValueSwap } from './swaps.ts';

function openSwaps(progress: RepairProgress): ValueSwap[] {
  const { survey, spec, source } = progress;
  return survey.verdicts.flatMap(({ traced, proof, verdict }) => {
    const isOpen = traced && proof === 'notice' && verdict === 'FAIL' && progress.canPatch(traced.file);
    const swap = isOpen && swapAt(traced, spec, source);
    return typeof swap === 'object' ? swap : [];
  });
}

const stepsOfSwaps = (swaps: ValueSwap[]) => [...groupsOf(swaps, ({ from, to }) => `${from} with ${to}`)];

function titleOfSwaps(swaps: ValueSwap[], { spec }: RepairProgress): string {
  const steps = stepsOfSwaps(swaps).map(([step]) => step);
  return `Replace ${steps.length === 1 ? steps[0] : `${steps.length} retired values of ${spec.provider}`}`;
}

/** What the notice has against the swapped code: a parameter that a successor refuses, or a value that is still there. */
function objectionsTo(swaps: ValueSwap[], survey: VerificationWithGaps, files: FileText[], progress: RepairProgress) {
  const source = withTexts(progress.source, files);
  const unswapped = survey.verdicts.filter((site) => {
    const isHere = ({ site: { file, line, change } }: ValueSwap) =>
      file === site.file &&
      change === site.change &&
      progress.lineBefore({ file, line }) === progress.lineBefore(site, source);
    return site.verdict === 'FAIL' && swaps.some(isHere);
  });
  return [...progress.newBreaksIn(survey, files), ...unswapped];
}

interface CheckedSwaps {
  attempt: Attempt;
  swaps: ValueSwap[];
  files: FileText[];
  survey: VerificationWithGaps;
}

/** Leaves out the swaps in the files that the proof objects to, or all of them where it objects to another file. */
async function checkedSwaps(swaps: ValueSwap[], progress: RepairProgress): Promise<CheckedSwaps | undefined> {
  if (swaps.length === 0) return undefined;
  const { spec, source } = progress;
  const begin = (some: ValueSwap[]) =>
    progress.begin(
      titleOfSwaps(some, progress),
      'pattern',
      some.map(({ site }) => site),
    );
  const files = await swappedFiles(swaps, spec, source);
  const survey = await progress.surveyWith(files, progress.resourcesFor({ origin: 'pattern' }));
  const [objection] = objectionsTo(swaps, survey, files, progress);
  const inFile = swaps.filter(({ site }) => site.file === objection?.file);
  const judged = inFile.length > 0 ? inFile : swaps;
  const attempt = begin(judged);
  const shown = 'The retired value is gone from these lines, and the notice refuses nothing that is left there.';
  const why = objection && `With it, ${objection.file}:${objection.line} fails: ${objection.reason}`;
  if (passes(attempt, [await checkSyntax(source, files), checkOf('notice', why, shown)]))
    return { attempt, swaps, files, survey };
  progress.attempts.push(attempt);
  return checkedSwaps(
    swaps.filter((swap) => !judged.includes(swap)),
    progress,
  );
}

const notShownOf = (swaps: ValueSwap[]) =>
  stepsOfSwaps(swaps).flatMap(([, [swap]]) =>
    swap
      ? `\`${swap.to}\` works in this request as \`${swap.from}\` did. The provider names it as the successor; no run can show that this endpoint takes it, or its answers or price.`
      : [],
  );

export async function repairByNotice(progress: RepairProgress): Promise<void> {
  const certain = openSwaps(progress).filter((swap) => !doubtAbout(swap, progress.source));
  const checked = await checkedSwaps(certain, progress);
  if (!checked) return;
  const { attempt, swaps, files, survey } = checked;
  await progress.offer(attempt, { files, survey, assumptions: notShownOf(swaps), uncertain: [] });
  progress.attempts.push(attempt);
}

/** Comes last, since its patch applies after every repair. `files` has the texts that it writes. */
export async function suggestSwaps(
  progress: RepairProgress,
): Promise<{ suggestions: Suggestion[]; files: FileText[] }> {
  const { repository, source } = progress;
  const checked = await checkedSwaps(
    openSwaps(progress).filter((swap) => doubtAbout(swap, source)),
    progress,
  );
  if (!checked) return { suggestions: [], files: [] };
  const { attempt, swaps, files } = checked;
  const doubts = new Set(swaps.flatMap((swap) => doubtAbout(swap, source) ?? []));
  const suggestion: Suggestion = {
    verified: false,
    applied: false,
    title: attempt.title,
    patch: unifiedDiff(fileChangesOf(repository.root, source, files)),
    sites: attempt.sites,
    shown: ['The provider names the successor.', ...attempt.checks.map(({ detail }) => detail)],
    notShown: [...doubts, 'No request was made, so the answers and the price are unknown.'],
  };
  return { suggestions: [suggestion], files };
}
