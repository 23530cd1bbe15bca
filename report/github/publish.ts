// Posts results to GitHub. It needs no checkout, and runs nothing of the repository's.
import type { Results } from '../../schema/results.ts';
import { type BumpFixOutcome, offerBumpFix } from './bump-fix.ts';
import { createCheckRun } from './check-run.ts';
import { type CommentOutcome, upsertComment } from './comment.ts';
import { type DraftOutcome, publishDrafts } from './draft.ts';
import { resultsMarkdown } from './summary.ts';
import type { GitHubTarget } from './target.ts';

export interface Published {
  /** `read-only` is what a pull request from a fork gets. */
  checkRun: { state: 'created' | 'read-only'; url?: string };
  comment?: CommentOutcome;
  /** For the pull request of a bump. */
  fix?: BumpFixOutcome;
  drafts: DraftOutcome[];
}

export async function publish(
  target: GitHubTarget,
  results: Results,
  { drafts = false, commitFixes = false } = {},
): Promise<Published> {
  const fix = await offerBumpFix(target, results, { asCommit: commitFixes });
  const text = resultsMarkdown(results, fix);
  const run = await createCheckRun(target, results, text);
  return {
    checkRun: run ? { state: 'created', ...run } : { state: 'read-only' },
    comment: target.issue === undefined ? undefined : await upsertComment(target, target.issue, results, text),
    fix,
    drafts: drafts ? await publishDrafts(target, results) : [],
  };
}
