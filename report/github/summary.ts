import type { Results } from '../../schema/results.ts';
import { findingsMarkdown } from '../findings-markdown.ts';
import { collapsible, fenced, markdownProse } from './blocks.ts';
import type { BumpFixOutcome } from './bump-fix.ts';
import { cautionsOf } from './draft-text.ts';

const WHERE_FIX_IS: Record<BumpFixOutcome['state'], string> = {
  committed: 'The patches below are committed to this branch. The findings above are from before that commit.',
  suggested: 'The patches below are also suggested changes, in a review of this pull request.',
  shown: 'To take the patches below, check out this branch and give them to `git apply`.',
  rejected: 'The patches below were not offered on this branch.',
};

/** For a job summary, a check run and a comment alike: the findings, then each verified fix as a diff. */
export function resultsMarkdown(results: Results, offer?: BumpFixOutcome): string {
  const fixes = results.repairs
    .filter(({ repairs }) => repairs.length > 0)
    .map((report) => {
      const { provider, to } = report.verification.spec;
      const diff = collapsible('Patch', fenced('diff', report.repairs.map(({ patch }) => patch).join('')));
      // One block, so that a patch never shows without its cautions.
      const blocks = [
        `### Verified fix: ${markdownProse(`${provider} ${to}`)}`,
        markdownProse(report.reason),
        ...cautionsOf(report),
        diff,
      ];
      return blocks.filter(Boolean).join('\n\n');
    });
  const where = offer ? [`${WHERE_FIX_IS[offer.state]} ${markdownProse(offer.reason ?? '')}`.trim()] : [];
  return findingsMarkdown(results, [...where, ...fixes]);
}
