// What git and CI say about a checkout. A folder with no git is a repository too.
import { realpathSync } from 'node:fs';
import path from 'node:path';
import type { Findings } from '../schema/findings.ts';
import { decodeText } from '../text/decode.ts';
import { git } from './git.ts';

/** What a git command prints, or undefined where it fails. */
export function askGit(dir: string, ...args: string[]): string | undefined {
  const result = git(dir, args);
  return 'output' in result ? decodeText(result.output).trim() : undefined;
}

export function commitAndFolderOf(dir: string): Pick<Findings, 'commit' | 'folder'> {
  const folder = askGit(dir, 'rev-parse', '--show-prefix')?.replace(/\/$/, '') || '.';
  return { commit: askGit(dir, 'rev-parse', '--verify', '--quiet', 'HEAD'), folder };
}

/** `OWNER/NAME` of the remote, without its host or credentials, and then the folder within it. */
export function remoteName(dir: string): string | undefined {
  const url = askGit(dir, 'remote', 'get-url', 'origin') ?? '';
  const name = /^(?:[\w+]+:\/\/[^/]+\/|[^/]+:(?!\/\/))([^?#]+?)(?:\.git)?\/?(?:[?#].*)?$/.exec(url)?.[1];
  return name && path.posix.join(name, commitAndFolderOf(dir).folder);
}

export function folderName(dir: string): string {
  return path.basename(realpathSync(dir));
}

/** Whether this checkout speaks for the repository. A pull request or a feature branch does not. */
export function isDefaultBranch(dir: string, env: NodeJS.ProcessEnv): boolean {
  // GitHub runs these events on the default branch only.
  if (['schedule', 'repository_dispatch'].includes(env.GITHUB_EVENT_NAME ?? '')) return true;
  if (env.GITHUB_HEAD_REF || env.CI_MERGE_REQUEST_IID) return false;
  if (env.CI_DEFAULT_BRANCH) return env.CI_COMMIT_BRANCH === env.CI_DEFAULT_BRANCH;
  const head = askGit(dir, 'rev-parse', '--verify', '--quiet', 'HEAD');
  if (!head) return true;
  const stated = askGit(dir, 'symbolic-ref', '--short', 'refs/remotes/origin/HEAD')?.replace('origin/', '');
  const defaults = stated ? [stated] : ['main', 'master'];
  const branch = askGit(dir, 'symbolic-ref', '--short', 'HEAD');
  if (branch) return defaults.includes(branch);
  return defaults.some(
    (name) => askGit(dir, 'rev-parse', '--verify', '--quiet', `refs/remotes/origin/${name}`) === head,
  );
}
