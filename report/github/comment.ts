// One comment for each command and folder, updated in place.
import { pagesOf, unlessRefused } from '../../net/github/octokit.ts';
import { sha256 } from '../../platform/hash.ts';
import type { Findings } from '../../schema/findings.ts';
import type { GitHubTarget } from './target.ts';

export interface CommentOutcome {
  state: 'created' | 'updated' | 'unchanged' | 'not-needed' | 'read-only';
  url?: string;
}

/** Anyone can copy the marker into a comment, so the author counts too. */
async function findComment({ octokit, repository }: GitHubTarget, issue_number: number, marker: string) {
  // A workflow's or an App's token is no user, and writes as a bot.
  const viewer = await unlessRefused(octokit('GET /user'), 403);
  const pages = pagesOf((paging) =>
    octokit('GET /repos/{owner}/{repo}/issues/{issue_number}/comments', { ...repository, issue_number, ...paging }),
  );
  for await (const comments of pages) {
    const own = comments.find(
      ({ body, user }) => body?.startsWith(marker) && (viewer ? user?.login === viewer.login : user?.type === 'Bot'),
    );
    if (own) return own;
  }
  return undefined;
}

export async function upsertComment(
  target: GitHubTarget,
  issue_number: number,
  { command, folder, state, bumps }: Findings,
  text: string,
): Promise<CommentOutcome> {
  const { octokit, repository } = target;
  const marker = `<!-- headwater ${command} ${sha256(folder).slice(0, 12)} -->`;
  const body = `${marker}\n\n${text}`;
  const earlier = await findComment(target, issue_number, marker);
  // The check run says that all is clear, and notifies no one. Whoever reviews a bot's bump wants to read it too.
  const isAwaited = target.botBranch && bumps.some(({ basis }) => basis !== 'ignored');
  if (!earlier && state === 'clear' && !isAwaited) return { state: 'not-needed' };
  if (earlier?.body === body) return { state: 'unchanged', url: earlier.html_url };

  const writing: Promise<{ data: { html_url: string } }> = earlier
    ? octokit('PATCH /repos/{owner}/{repo}/issues/comments/{comment_id}', {
        ...repository,
        comment_id: Number(earlier.id),
        body,
      })
    : octokit('POST /repos/{owner}/{repo}/issues/{issue_number}/comments', { ...repository, issue_number, body });
  const written = await unlessRefused(writing, 403);
  return written ? { state: earlier ? 'updated' : 'created', url: written.html_url } : { state: 'read-only' };
}
