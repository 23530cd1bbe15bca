// Closes the drafts that are no longer wanted: their spec was withdrawn, or the break was fixed another way.
import { pagesOf } from '../../net/github/octokit.ts';
import type { Results } from '../../schema/results.ts';
import { branchHeadOf, descends, fixBranchOf, specOfFixBranch } from './branch.ts';
import type { GitHubTarget } from './target.ts';

/** Starts the description of a draft that Headwater closed, which unlike a declined one may be followed by another. */
export const CLOSED_MARKER = '<!-- headwater closed -->';

export interface UnwantedDraft {
  spec: string;
  reason: string;
  pull: { number: number; html_url: string; body: string | null; draft?: boolean; head: { ref: string; sha: string } };
}

function whyUnwanted(spec: string, { inForce, unaffected, findings, folder }: Results): string | undefined {
  // Results name a spec by its id, and a branch by a form of it.
  const isIt = (id: string) => fixBranchOf(id, folder) === fixBranchOf(spec, folder);
  if (!inForce?.some(isIt)) return 'Its spec was withdrawn, or is no longer in force for this repository.';
  const passes = findings.some((finding) => isIt(finding.spec.id) && finding.standing === 'passed');
  return passes || unaffected.some(({ id }) => isIt(id)) ? 'Its spec no longer breaks the code.' : undefined;
}

/** None unless the results hold the whole list of specs in force. */
export async function unwantedDrafts(
  { octokit, repository }: GitHubTarget,
  results: Results,
): Promise<UnwantedDraft[]> {
  if (!results.inForce) return [];
  const unwanted: UnwantedDraft[] = [];
  const query = { ...repository, state: 'open' as const };
  for await (const pulls of pagesOf((paging) => octokit('GET /repos/{owner}/{repo}/pulls', { ...query, ...paging }))) {
    for (const pull of pulls) {
      const spec = specOfFixBranch(pull.head.ref, results.folder);
      const reason = spec && whyUnwanted(spec, results);
      if (spec && reason) unwanted.push({ spec, reason, pull });
    }
  }
  return unwanted;
}

/** One that a person has readied or pushed to is theirs to close. The branch stays. */
export async function closeDraft(target: GitHubTarget, { pull, reason }: UnwantedDraft) {
  const url = pull.html_url;
  const head = await branchHeadOf(target, pull.head.ref);
  // A fork may have a branch of the same name.
  if (!pull.draft || !head?.own || head.sha !== pull.head.sha)
    return { state: 'left' as const, url, reason: `${reason} A person has taken it over.` };
  if (!(await descends(target, target.commit, head.own.base)))
    return { state: 'skipped' as const, url, reason: 'The branch was made from a newer commit.' };
  await target.octokit('PATCH /repos/{owner}/{repo}/pulls/{pull_number}', {
    ...target.repository,
    pull_number: pull.number,
    state: 'closed',
    body: `${CLOSED_MARKER}\n\n**Closed by Headwater.** ${reason} The earlier description is in the edit history.`,
  });
  return { state: 'closed' as const, url, reason };
}
