import type { DateOrder } from '../model/dates.ts';
import type { Heading } from '../model/heading.ts';
import type { NotedRelease, NoteEntry, NotesBlock } from '../model/notes.ts';
import { readRetirements } from '../retirements/section.ts';
import { markUnlessInfo, readEntries, readTitle } from './entries.ts';

const API_VERSION =
  /\b(?:pin\w*|chang\w+|updat\w+|bump\w*|us(?:es?|ing)|mov\w+|upgrad\w+|switch\w*|new)\b[^.`]{0,30}\bAPI version\b(?: (?:from \S{1,40} )?to| is|:)? [`"']?(\d{4}-\d\d(?:-\d\d)?(?:\.[a-z]+)?)/i;

/** One release, from the line that opens it and the blocks that follow. */
export function readRelease(
  opening: NotesBlock,
  heading: Heading | undefined,
  blocks: NotesBlock[],
  order?: DateOrder,
): NotedRelease {
  const calendar = { order, releasedOn: heading?.date ?? null, near: heading?.month && `${heading.month}-15` };
  const retirements = readRetirements(opening, blocks, calendar, Boolean(heading?.version));
  const entries = readEntries(blocks, opening.text, calendar, retirements);
  const inTitle = retirements.get(opening);
  const isBare = heading?.bare === true && opening.kind !== 'component';
  const title = (heading ?? inTitle) && readTitle(opening, isBare, calendar, inTitle);
  if (title?.markedBreaking && heading?.stage !== 'yanked') entries.forEach(markUnlessInfo);
  // A title is an entry when it is news itself, or is all there is.
  const untitled = entries.length === 0 && !heading?.version;
  if (title && (title.severity !== 'info' || untitled)) entries.unshift(title);
  return {
    version: heading?.version ?? null,
    date: heading?.date ?? null,
    title: opening.text,
    line: Math.ceil(opening.line),
    month: heading?.month,
    package: heading?.package,
    apiVersion: heading?.apiVersion ?? (heading?.version ? apiVersionOf(entries) : undefined),
    stage: heading?.stage,
    entries,
  };
}

function apiVersionOf(entries: NoteEntry[]): string | undefined {
  for (const { text } of entries) {
    const match = text.includes('API') ? API_VERSION.exec(text) : null;
    if (match && !/\bsame\b/.test(match[0])) return match[1];
  }
  return undefined;
}
