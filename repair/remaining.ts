// The sites that a repair leaves, each with why, and with what a person needs in order to finish.
import type { RemainingSite, Suggestion } from '../schema/repair.ts';
import type { SiteVerdict } from '../verify/proofs/proof.ts';
import { upgradeChecks } from '../verify/proofs/types.ts';
import type { Plan } from '../verify/run/plan.ts';
import { obstacleOf } from './obstacles.ts';
import { placeBefore } from './patch.ts';
import type { RepairProgress } from './progress.ts';
import { swapAt } from './retired/swaps.ts';
import { isUnsound, siteKeyOf, sitesWhere } from './sites.ts';
import { isLinked, isUtf8 } from './worktree.ts';

interface Outcome {
  suggestions: Suggestion[];
  /** Of the runs, if there were any. */
  plan?: Plan;
}

function whyLeft(site: SiteVerdict, progress: RepairProgress, { suggestions, plan }: Outcome): string {
  const { repository, spec, source, attempts } = progress;
  const { file, change, traced, verdict, proof } = site;
  const line = progress.lineBefore(site);
  const hasIt = ({ sites }: Pick<Suggestion, 'sites'>) =>
    sites.some((each) => each.file === file && each.line === line);
  if (suggestions.some(hasIt)) return 'A patch is suggested, and could not be verified.';
  const attempt = attempts.findLast((each) => each.outcome === 'rejected' && hasIt(each));
  if (attempt) return `A patch was rejected. ${attempt.reason}`;
  if (verdict === 'INDETERMINATE' && !traced) return site.reason;
  if (verdict === 'INDETERMINATE') return 'Nothing proved that it breaks, so nothing could verify a patch.';
  if (isLinked(repository, file)) return 'The file is a link, so it needs a change by hand.';
  if (!isUtf8(repository, file)) return 'The file is not UTF-8, so a patch would damage it.';
  const obstacle =
    traced && (proof === 'notice' ? swapAt(traced, spec, source) : plan && obstacleOf(traced, source, plan));
  if (typeof obstacle === 'string') return `${obstacle}, so it needs a change by hand.`;
  return change.replacement
    ? `No pattern fits this use. Its replacement is \`${change.replacement.path}\`.`
    : 'Nothing names what to use in its place, so it needs a change by hand.';
}

export async function remainingOf(progress: RepairProgress, outcome: Outcome): Promise<RemainingSite[]> {
  const { repository, spec, options, source, survey, first, comparisons } = progress;
  // A second verification does not ask a model again about what it judged sound.
  const decided = new Set(sitesWhere(first, (verdict) => verdict === 'PASS_REASONED').map(siteKeyOf));
  const checks = upgradeChecks(repository, spec, options);
  const remaining: RemainingSite[] = [];
  for (const [index, site] of survey.verdicts.entries()) {
    const { file, change, verdict, traced, proof } = site;
    if (!isUnsound(verdict) || (verdict === 'ESCALATE' && traced && decided.has(siteKeyOf(traced)))) continue;
    const place = placeBefore(repository.source.read(file) ?? '', source.read(file) ?? '', site);
    const check = proof === 'types' ? checks.find(({ files }) => files.includes(file)) : undefined;
    const declared = check && (await (await comparisons.of(check)).declarationsAt(place));
    remaining.push({
      file,
      line: progress.lineBefore(site),
      changeId: change.id,
      verdict,
      summary: change.summary,
      reason: whyLeft(site, progress, outcome),
      code: survey.report.sites[index]?.code ?? '',
      finding: site.reason,
      quotes: [...new Set(change.evidence.flatMap(({ quote }) => quote ?? []))],
      declarations: declared,
    });
  }
  return remaining;
}
