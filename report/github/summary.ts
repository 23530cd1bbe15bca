import type { Results } from '../../schema/results.ts';
import { findingsMarkdown } from '../findings-markdown.ts';
import { collapsible, fenced, markdownProse } from './blocks.ts';
import { cautionsOf } from './draft-text.ts';

/** For a job summary, a check run and a comment alike: the findings, then each verified fix as a diff. */
export function resultsMarkdown(results: Results): string {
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
  return findingsMarkdown(results, fixes);
}
