import { unlessRefused } from '../../net/github/octokit.ts';
import type { Findings } from '../../schema/findings.ts';
import type { Verdict } from '../../schema/vocabulary.ts';
import { oneLine } from '../../text/markdown.ts';
import { truncate } from '../../text/words.ts';
import { headlineOf } from '../sections.ts';
import { annotationsOf } from './annotations.ts';
import type { GitHubTarget } from './target.ts';

const ANNOTATIONS_A_REQUEST = 50;

/** `neutral` satisfies a required check, so it is no answer for what could not be decided. */
const BLOCKING: Partial<Record<Verdict, 'failure' | 'action_required'>> = {
  FAIL: 'failure',
  FAIL_REASONED: 'failure',
  ESCALATE: 'action_required',
  INDETERMINATE: 'action_required',
};

/** Gives the run's URL, or nothing where the token may not write one. */
export async function createCheckRun(target: GitHubTarget, findings: Findings, summary: string) {
  const { octokit, repository, commit, runUrl } = target;
  const { command, folder, verdict, state } = findings;
  const annotations = annotationsOf(findings).map(({ level, file, line, title, message }) => ({
    annotation_level: level === 'error' ? ('failure' as const) : level,
    path: file,
    start_line: line,
    end_line: line,
    title,
    message,
  }));
  const outputFrom = (start: number) => ({
    title: headlineOf(findings),
    summary,
    annotations: annotations.slice(start, start + ANNOTATIONS_A_REQUEST),
  });

  const creating = octokit('POST /repos/{owner}/{repo}/check-runs', {
    ...repository,
    name: truncate(oneLine(`Headwater ${command}${folder === '.' ? '' : ` (${folder})`}`), 200),
    head_sha: commit,
    details_url: runUrl,
    status: 'completed',
    conclusion: BLOCKING[verdict] ?? (state === 'clear' ? 'success' : 'neutral'),
    output: outputFrom(0),
  });
  const run = await unlessRefused(creating, 403);
  if (!run) return undefined;
  for (let start = ANNOTATIONS_A_REQUEST; start < annotations.length; start += ANNOTATIONS_A_REQUEST) {
    await octokit('PATCH /repos/{owner}/{repo}/check-runs/{check_run_id}', {
      ...repository,
      check_run_id: Number(run.id),
      output: outputFrom(start),
    });
  }
  return { url: run.html_url ?? run.url };
}
