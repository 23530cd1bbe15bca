// A fix as suggested changes, which GitHub takes only on lines that the pull request's own diff shows.
import { structuredPatch } from 'diff';
import { pagesOf } from '../../net/github/octokit.ts';
import { sha256 } from '../../platform/hash.ts';
import { plain } from '../../text/markdown.ts';
import { fenceFor } from './blocks.ts';
import type { GitHubTarget } from './target.ts';

const MOST_SUGGESTIONS = 30;
const LONGEST_SUGGESTION = 10_000;

export interface FileRewrite {
  path: string;
  before: string;
  after: string;
}

/** `lines` replace those from `first` to `last`. */
interface Suggestion {
  path: string;
  first: number;
  last: number;
  lines: string[];
}

function suggestionsFor({ path, before, after }: FileRewrite): Suggestion[] {
  const [old = '', next = ''] = [before, after].map((text) => text.replaceAll('\r\n', '\n'));
  const oldLines = old.split('\n');
  const suggestions: Suggestion[] = [];
  for (const { oldStart, oldLines: count, lines } of structuredPatch('', '', old, next, '', '', { context: 0 }).hunks) {
    const added = lines.filter((line) => line.startsWith('+')).map((line) => line.slice(1));
    // A suggestion replaces at least one line, so an insertion takes in the line that follows it.
    const kept = count === 0 ? oldLines.slice(oldStart - 1, oldStart) : [];
    suggestions.push({ path, first: oldStart, last: oldStart + Math.max(count, 1) - 1, lines: [...added, ...kept] });
  }
  return suggestions;
}

/** By path, the first and the last line of each hunk of the pull request. */
async function shownLines({ octokit, repository }: GitHubTarget, pull_number: number) {
  const shown = new Map<string, [first: number, last: number][]>();
  const pages = pagesOf((paging) =>
    octokit('GET /repos/{owner}/{repo}/pulls/{pull_number}/files', { ...repository, pull_number, ...paging }),
  );
  for await (const files of pages) {
    for (const { filename, patch = '' } of files) {
      const hunks = [...patch.matchAll(/^@@ \S+ \+(\d+)(?:,(\d+))? @@/gm)];
      shown.set(
        filename,
        hunks.map(([, first, count = '1']) => [Number(first), Number(first) + Number(count) - 1]),
      );
    }
  }
  return shown;
}

async function hasReview({ octokit, repository }: GitHubTarget, pull_number: number, marker: string) {
  const pages = pagesOf((paging) =>
    octokit('GET /repos/{owner}/{repo}/pulls/{pull_number}/reviews', { ...repository, pull_number, ...paging }),
  );
  for await (const reviews of pages) if (reviews.some(({ body }) => body.startsWith(marker))) return true;
  return false;
}

/** Suggests the whole fix or none of it, since a part was never verified. Gives whether the suggestions are there. */
export async function suggestFix(target: GitHubTarget, pull_number: number, files: FileRewrite[]): Promise<boolean> {
  const suggestions = files.flatMap(suggestionsFor);
  const shown = await shownLines(target, pull_number);
  const fits = ({ path, first, last, lines }: Suggestion) => {
    const code = lines.join('\n');
    const isShown = shown.get(path)?.some(([from, to]) => from <= first && last <= to);
    return isShown && code.length <= LONGEST_SUGGESTION && plain(code) === code;
  };
  if (suggestions.length === 0 || suggestions.length > MOST_SUGGESTIONS || !suggestions.every(fits)) return false;

  const marker = `<!-- headwater suggestions ${sha256(JSON.stringify(suggestions)).slice(0, 16)} -->`;
  if (await hasReview(target, pull_number, marker)) return true;
  await target.octokit('POST /repos/{owner}/{repo}/pulls/{pull_number}/reviews', {
    ...target.repository,
    pull_number,
    commit_id: target.commit,
    event: 'COMMENT',
    body: `${marker}\n\nThese changes belong together. Apply them as one batch.`,
    comments: suggestions.map(({ path, first, last, lines }) => {
      const fence = fenceFor(lines.join('\n'));
      const range = first < last ? { start_line: first, start_side: 'RIGHT' } : {};
      return { path, line: last, side: 'RIGHT', ...range, body: [`${fence}suggestion`, ...lines, fence].join('\n') };
    }),
  });
  return true;
}
