// The branch of a draft. It only ever moves forward, so a commit that a person pushes at any moment is never lost.

import { unlessRefused } from '../../net/github/octokit.ts';
import { sha256 } from '../../platform/hash.ts';
import type { PatchedFile } from './patched-files.ts';
import type { GitHubTarget } from './target.ts';

/** The top of a branch. `own` is what its trailers say, unless a person has added to it or amended it. */
export interface Head {
  sha: string;
  own?: { base: string; fix: string };
}

export interface Fix {
  title: string;
  /** The tree of the verified commit. */
  root: string;
  files: PatchedFile[];
  /** Changes when the files do. */
  fingerprint: string;
}

const PREFIX = 'headwater-fix/';
const FOLDER_SUFFIX = /-[\da-f]{8}$/;

export function fixBranchOf(specId: string, folder: string): string {
  const name = specId.replace(/[^\w-]/g, '-').slice(0, 100);
  return `${PREFIX}${name}${folder === '.' ? '' : `-${sha256(folder).slice(0, 8)}`}`;
}

/** Undefined for any branch but a fix of this folder. */
export function specOfFixBranch(branch: string, folder: string): string | undefined {
  const spec = branch.slice(PREFIX.length).replace(FOLDER_SUFFIX, '');
  return fixBranchOf(spec, folder) === branch ? spec : undefined;
}

export async function commitOf({ octokit, repository }: GitHubTarget, commit_sha: string) {
  return (await octokit('GET /repos/{owner}/{repo}/git/commits/{commit_sha}', { ...repository, commit_sha })).data;
}

/** Whether `later`, a commit or a branch, is `earlier` or descends from it. */
export async function descends(
  { octokit, repository }: GitHubTarget,
  later: string,
  earlier: string,
): Promise<boolean> {
  const query = { ...repository, basehead: `${earlier}...${later}`, per_page: 1 };
  const comparison = await unlessRefused(octokit('GET /repos/{owner}/{repo}/compare/{basehead}', query), 404);
  return comparison?.status === 'identical' || comparison?.status === 'ahead';
}

export async function branchHeadOf(target: GitHubTarget, branch: string): Promise<Head | undefined> {
  const { octokit, repository } = target;
  const reading = octokit('GET /repos/{owner}/{repo}/git/ref/{ref}', { ...repository, ref: `heads/${branch}` });
  const ref = await unlessRefused(reading, 404);
  if (!ref) return undefined;
  const { sha, message, tree } = await commitOf(target, ref.object.sha);
  const [base, fix, written] = ['Base', 'Fix', 'Tree'].map(
    (name) => new RegExp(`^Headwater-${name}: (\\w+)$`, 'm').exec(message)?.[1],
  );
  return { sha, own: base && fix && written === tree.sha ? { base, fix } : undefined };
}

interface NewCommit extends Pick<Fix, 'root' | 'files'> {
  parents: string[];
  message(tree: string): string;
}

/** Gives the id of the commit, which is on no branch yet. */
export async function commitFiles({ octokit, repository }: GitHubTarget, { root, files, parents, message }: NewCommit) {
  const { data: tree } = await octokit('POST /repos/{owner}/{repo}/git/trees', {
    ...repository,
    base_tree: root,
    tree: files.map((file) => ({ ...file, type: 'blob' as const })),
  });
  const commit = { ...repository, message: message(tree.sha), tree: tree.sha, parents };
  return (await octokit('POST /repos/{owner}/{repo}/git/commits', commit)).data.sha;
}

/** Makes the branch hold the verified commit with the fix, and nothing else. */
export async function pushFix(target: GitHubTarget, branch: string, head: Head | undefined, fix: Fix): Promise<void> {
  const { octokit, repository, commit } = target;
  const trailers = `Headwater-Base: ${commit}\nHeadwater-Fix: ${fix.fingerprint}`;
  const sha = await commitFiles(target, {
    ...fix,
    parents: [...(head ? [head.sha] : []), ...(head?.own?.base === commit ? [] : [commit])],
    message: (tree) => `${fix.title}\n\n${trailers}\nHeadwater-Tree: ${tree}`,
  });
  const move = { ...repository, sha };
  if (head)
    await octokit('PATCH /repos/{owner}/{repo}/git/refs/{ref}', { ...move, ref: `heads/${branch}`, force: false });
  else await octokit('POST /repos/{owner}/{repo}/git/refs', { ...move, ref: `refs/heads/${branch}` });
}
