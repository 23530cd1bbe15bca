// Brings the verified patches for a dependency bump to its pull request: as a commit where permitted, or as suggestions.
import { isRefusal } from '../../net/github/octokit.ts';
import type { Results } from '../../schema/results.ts';
import { commitFiles, commitOf } from './branch.ts';
import { committedFileReader, type PatchedFile, patchedFiles, UnsafePatch } from './patched-files.ts';
import { suggestFix } from './suggestions.ts';
import type { GitHubTarget } from './target.ts';

export interface BumpFixOutcome {
  /** `shown` is as a diff in the comment, and nothing else. */
  state: 'committed' | 'suggested' | 'shown' | 'rejected';
  /** Why it is not a commit, although one was asked for, or why it is rejected. */
  reason?: string;
}

/** The last line lets Dependabot go on rebasing its branch. The next run then commits the fix again. */
const MESSAGE = 'Adapt the code to the upgraded packages\n\nHeadwater verified these patches.\n\n[dependabot skip]';

/** Gives why it was not committed. The branch only moves forward, so nothing that was pushed meanwhile is lost. */
async function commitToBranch(target: GitHubTarget, root: string, files: PatchedFile[]): Promise<string | undefined> {
  const { octokit, repository, commit, botBranch } = target;
  if (!botBranch) return 'Only a branch that Renovate or Dependabot made in this repository gets a commit.';
  try {
    const sha = await commitFiles(target, { root, files, parents: [commit], message: () => MESSAGE });
    const ref = `heads/${botBranch}`;
    await octokit('PATCH /repos/{owner}/{repo}/git/refs/{ref}', { ...repository, ref, sha, force: false });
    return undefined;
  } catch (error) {
    if (isRefusal(error, 403)) return 'A commit needs the permission "contents: write".';
    if (isRefusal(error, 404, 409, 422)) return `GitHub refused the commit: ${error.problem}.`;
    throw error;
  }
}

/** Undefined where there is no such fix, or no pull request at the commit that was checked. */
export async function offerBumpFix(target: GitHubTarget, results: Results, { asCommit = false }) {
  const { issue, commit } = target;
  const patches = results.repairs.flatMap(({ repairs }) => repairs).map(({ patch }) => patch);
  if (results.bumps.length === 0 || patches.length === 0 || issue === undefined || results.commit !== commit)
    return undefined;

  async function offer(pullNumber: number): Promise<BumpFixOutcome> {
    const root = (await commitOf(target, commit)).tree.sha;
    const files = await patchedFiles(target, root, results.folder, patches);
    const reason = asCommit ? await commitToBranch(target, root, files) : undefined;
    if (asCommit && !reason) return { state: 'committed' };
    const read = committedFileReader(target, root);
    const rewrites = [];
    for (const { path, content } of files)
      rewrites.push({ path, before: (await read(path))?.content ?? '', after: content });
    return { state: (await suggestFix(target, pullNumber, rewrites)) ? 'suggested' : 'shown', reason };
  }

  return offer(issue).catch((error): BumpFixOutcome => {
    if (error instanceof UnsafePatch) return { state: 'rejected', reason: error.message };
    if (isRefusal(error, 403, 404, 422)) return { state: 'shown' };
    throw error;
  });
}
