// What every format is reduced to (blocks), and what is read from them (releases and entries).
import type { Change, Replacement, Target } from '../../../schema/changespec.ts';
import type { Severity } from '../../../schema/vocabulary.ts';

export type NotesFormat = 'markdown' | 'rst' | 'html' | 'rss' | 'atom' | 'jsonfeed' | 'github';

/** A piece of a document, in reading order. Its text is plain, except that code stays in backticks. */
export interface NotesBlock {
  /** A `component` is a heading whose release runs to the next `end`, whatever headings it holds. */
  kind: 'heading' | 'component' | 'end' | 'item' | 'paragraph' | 'row';
  text: string;
  line: number;
  /** How many list items enclose it. An item does not count itself. */
  depth: number;
  /** A heading's rank, 1 being the highest. */
  level?: number;
  tags?: string[];
  cells?: TableCell[];
}

export interface TableCell {
  column: string;
  text: string;
}

/** The level of a line that only looks like a heading, such as one in bold. */
export const LABEL_LEVEL = 7;

/** What an entry says has happened to one thing. */
export interface NoteFact {
  action: Change['action'];
  target: Target;
  replacement?: Replacement;
  end?: NotedEnd;
}

/** What the notes say of when a thing stops working. */
export interface NotedEnd {
  /**
   * Where `on` comes from: a day `stated` for the shutdown, the first of its `month`, the day on which it was `reported`
   * as done, or the day of a `deprecation` that is followed by no other.
   */
  basis: 'stated' | 'month' | 'reported' | 'deprecation' | 'undated' | 'called-off';
  on?: string;
  deprecatedOn?: string;
  /** The date that is called off. */
  formerly?: string;
  /** It changes a date that was given before. */
  moves?: boolean;
  inTable?: boolean;
  /** The day of the post that says so, where that is not the release's. */
  saidOn?: string;
}

/** Whether an entry gives or calls off the day of an end, or says that something is gone. */
export function announcesEnd({ sunsetOn, deprecatedOn, facts }: NoteEntry): boolean {
  return Boolean(sunsetOn ?? deprecatedOn) || facts.some(({ end }) => end && end.basis !== 'undated');
}

export interface NoteEntry {
  text: string;
  line: number;
  markedBreaking: boolean;
  severity: Severity;
  action: Change['action'];
  facts: NoteFact[];
  deprecatedOn?: string;
  sunsetOn?: string;
}

export interface NotedRelease {
  /** Without any prefix. */
  version: string | null;
  date: string | null;
  title: string;
  line: number;
  /** YYYY-MM, where the heading names a month and no day. */
  month?: string;
  /** The name before the version, as in a monorepo's `name@1.2.3`. */
  package?: string;
  /** A feed's identifier for the item, which need not be unique. */
  id?: string;
  /** The JSON pointer of its text, in JSON formats. Lines then count within that text. */
  pointer?: string;
  /** The API version that the release moves to. */
  apiVersion?: string;
  stage?: 'unreleased' | 'prerelease' | 'yanked';
  entries: NoteEntry[];
}

export interface Notes {
  format: NotesFormat;
  releases: NotedRelease[];
  warnings: string[];
}

export const MAX_NOTES_BYTES = 32 * 1024 * 1024;
