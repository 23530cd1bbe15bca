// Patches as text, and how they move lines.
import { diffArrays, structuredPatch } from 'diff';
import { lineAt, offsetOf } from '../languages/code-text.ts';
import type { Place } from '../languages/places.ts';
import { offsetsBefore } from '../languages/rewriting/offsets.ts';

/** Texts are as the bytes have them, byte order mark included. A new file has no `before`. */
export interface FileChange {
  file: string;
  before?: string;
  after: string;
}

/** As git writes a name: quoted where it has special characters, and ended by a tab where it has a space. */
function headerName(name: string): string {
  const escaped = name.replace(/["\\]|[^ -\uffff]/g, (mark) => `\\${mark.charCodeAt(0).toString(8).padStart(3, '0')}`);
  if (escaped !== name) return `"${escaped}"`;
  return name.includes(' ') ? `${name}\t` : name;
}

/** There is no `diff --git` line: with one, `git apply` would skip the patch in a folder below a repository's top. */
export function unifiedDiff(changes: FileChange[]): string {
  const lines = changes.flatMap(({ file, before, after }) => [
    `--- ${before === undefined ? '/dev/null' : headerName(`a/${file}`)}`,
    `+++ ${headerName(`b/${file}`)}`,
    ...structuredPatch(file, file, before ?? '', after, '', '', { context: 3 }).hunks.flatMap((hunk) => {
      const range = (start: number, count: number) => `${count === 0 ? start - 1 : start},${count}`;
      return [`@@ -${range(hunk.oldStart, hunk.oldLines)} +${range(hunk.newStart, hunk.newLines)} @@`, ...hunk.lines];
    }),
  ]);
  return `${lines.join('\n')}\n`;
}

const runsOf = (before: string, after: string) => diffArrays(before.split('\n'), after.split('\n'));

export function changedLines(before: string, after: string): { removed: string[]; added: string[] } {
  const runs = runsOf(before, after);
  return {
    removed: runs.flatMap(({ removed, value }) => (removed ? value : [])),
    added: runs.flatMap(({ added, value }) => (added ? value : [])),
  };
}

function sharedStart(a: string, b: string): number {
  const differs = a.split('').findIndex((character, at) => character !== b[at]);
  return differs < 0 ? a.length : differs;
}

/** Where a line of `before` is in `after`. A rewritten line is the one in its place that starts most like it. */
export function lineAfter(before: string, after: string, line: number): number {
  if (before === after) return line;
  const runs = runsOf(before, after);
  let [from, to] = [1, 1];
  for (const [at, { added, removed, value }] of runs.entries()) {
    if (!added && line < from + value.length) {
      if (!removed) return to + line - from;
      const next = runs[at + 1];
      const likeness = (next?.added ? next.value : ['']).map((text) => sharedStart(value[line - from] ?? '', text));
      return to + likeness.indexOf(Math.max(...likeness));
    }
    if (!added) from += value.length;
    if (!removed) to += value.length;
  }
  return to;
}

export function placeBefore(before: string, after: string, { file, line, column }: Place): Place {
  const offset = offsetsBefore(before, after)(offsetOf(after, line, column));
  const former = lineAt(before, offset);
  return { file, line: former, column: offset - offsetOf(before, former, 1) + 1 };
}
