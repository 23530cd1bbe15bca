// Reduces a text to sentences in which each name and each date is one character, so that plain patterns can read them.

import type { Retired } from '../../../specs/retired.ts';
import { allMatches } from '../../../text/matches.ts';
import { type DateOrder, type FoundDate, findDates, findMonths, findYearlessDates } from '../model/dates.ts';
import { type NameHints, nameSpansIn } from './things.ts';

/** What it takes to read a release's dates. */
export interface Calendar {
  order: DateOrder;
  /** The release's own day, which gives "November 12" its year. */
  releasedOn: string | null;
  /** Gives the year where the release has no day. */
  near?: string;
}

export interface NoticeSentence {
  /** In lower case. `§` stands for a thing that can be retired, `¢` for other code, and `¤` for a date. */
  shape: string;
  /** By their place in `shape`. */
  names: Map<number, { things: Retired[]; written: string }>;
  dates: Map<number, FoundDate>;
}

const LONGEST_READ = 20_000;
/** With the length of a text, this bounds the work done on it. */
const LONGEST_SENTENCE = 1500;
const SENTENCE_END = /(?<!\b(?:e\.g|i\.e|etc|vs|[A-Z]))[.!?] (?=[^a-z])/g;
const TODAY = /\btoday\b|\b(?<=effective )immediately\b/gi;

export function sentencesIn(whole: string, hints: NameHints, calendar: Calendar): NoticeSentence[] {
  const text = whole.slice(0, LONGEST_READ).replace(/[§¢¤]/g, ' ').replaceAll('’', "'");
  const names = nameSpansIn(text, hints);
  let prose = '';
  for (const { start, end } of names) prose += text.slice(prose.length, start) + '\n'.repeat(end - start);
  prose += text.slice(prose.length);
  const ends = allMatches(prose, SENTENCE_END).map(({ index }) => ({ start: index + 1, end: index + 2 }));
  const marks = [...datesIn(prose, calendar), ...names, ...ends].sort((a, b) => a.start - b.start);

  const sentences: NoticeSentence[] = [];
  let sentence: NoticeSentence = { shape: '', names: new Map(), dates: new Map() };
  let done = 0;
  for (const mark of [...marks, { start: text.length, end: text.length }]) {
    if (mark.start < done) continue;
    sentence.shape += text.slice(done, mark.start).toLowerCase();
    done = mark.end;
    const at = sentence.shape.length;
    if ('date' in mark) {
      sentence.dates.set(at, mark as FoundDate);
      sentence.shape += '¤';
    } else if ('things' in mark) {
      const { things } = mark as (typeof names)[number];
      sentence.names.set(at, { things, written: text.slice(mark.start, mark.end).replaceAll('`', '') });
      sentence.shape += things.length > 0 ? '§' : '¢';
    } else {
      if (at <= LONGEST_SENTENCE) sentences.push(sentence);
      sentence = { shape: '', names: new Map(), dates: new Map() };
    }
  }
  return sentences;
}

/** Fuller spellings come first, and win where two start together. */
function datesIn(text: string, { order, releasedOn, near }: Calendar): FoundDate[] {
  const full = findDates(text, order);
  const byline = full[0]?.start === 0 ? full[0].date : undefined;
  const yearFrom = byline ?? releasedOn ?? near;
  const today = byline ?? releasedOn;
  const todays = allMatches(text, TODAY).flatMap((match) =>
    today ? { date: today, start: match.index, end: match.index + match[0].length, implied: true } : [],
  );
  return [...full, ...(yearFrom ? findYearlessDates(text, yearFrom) : []), ...findMonths(text), ...todays];
}
