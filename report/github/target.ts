import type { Octokit } from '../../net/github/octokit.ts';

/** Where results go. It comes from the user or the workflow's run, and never from the results. */
export interface GitHubTarget {
  octokit: Octokit;
  repository: { owner: string; repo: string };
  commit: string;
  /** The pull request or issue that gets the comment. */
  issue?: number;
  /** The pull request's branch, where Renovate or Dependabot made it in this repository. */
  botBranch?: string;
  runUrl?: string;
}
