// Dates as people write them. `Date.parse` will not do: it guesses, and it depends on the time zone.

import { utcDay } from '../../../text/day.ts';
import { allMatches } from '../../../text/matches.ts';

/** How a document writes 01/02/2024. Undefined when none of its dates settles it. */
export type DateOrder = 'day-first' | 'month-first' | undefined;

export interface FoundDate {
  /** YYYY-MM-DD. */
  date: string;
  start: number;
  end: number;
  /** Only the month is written. */
  wholeMonth?: boolean;
  /** It is written as "today". */
  implied?: boolean;
}

const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];
const MONTH =
  '(jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t(?:ember)?)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\\.?';
const DAY = '(\\d{1,2})(?:st|nd|rd|th)?';
const YEAR = '((?:19|20)\\d\\d)';
const DASH = '[-/\u2010-\u2015]';
const GAP = '[-, ]{1,3}';

const spelling = (pattern: string) => new RegExp(`(?<![\\w.])${pattern}(?![\\d_]|\\.\\w)`, 'gi');

const NUMERIC = spelling(`(?<!/)(\\d{1,2})${DASH}(\\d{1,2})${DASH}((?:19|20)\\d\\d|(?<=/\\d{1,2}/)\\d\\d(?!/))`);

/** Each spelling, with the order of its groups. `?` is a day or a month. */
const SPELLINGS: [RegExp, string][] = [
  [spelling(`${YEAR}${DASH}(\\d{1,2})${DASH}(\\d{1,2})`), 'ymd'],
  [spelling(`${MONTH}[- ](?:\\d{1,2} ?${DASH} ?)?${DAY}${GAP}${YEAR}`), 'mdy'],
  [spelling(`${DAY}(?: of |\\. |[- /])${MONTH}(?:/|${GAP})${YEAR}`), 'dmy'],
  [spelling(`${YEAR}${GAP}${MONTH}[- ]${DAY}`), 'ymd'],
  [spelling(`${YEAR} ?年 ?(\\d{1,2}) ?月 ?(\\d{1,2}) ?日`), 'ymd'],
  [spelling(`(\\d\\d)\\.(\\d\\d)\\.${YEAR}`), 'dmy'],
  [spelling(`(\\d{1,2})-${MONTH}-(\\d\\d)`), 'dmy'],
  [NUMERIC, '??y'],
];
const HAS_YEAR = /(?:19|20)\d\d|\d\/\d\d?\/\d\d|\d-[A-Za-z]{3}-\d\d/;
const WHOLE_MONTH = new RegExp(`^(?:${MONTH},? ${YEAR}|${YEAR}-(0[1-9]|1[0-2]))(?![\\w-])`, 'i');
const MONTH_AND_DAY = new RegExp(`\\b(?:${MONTH} ${DAY}|${DAY} (?:of )?${MONTH})\\b(?!${GAP}\\d)`, 'gi');
const MONTH_AND_YEAR = new RegExp(`\\b(end of )?${MONTH},? ${YEAR}\\b`, 'gi');
const YEARLESS = new RegExp(`^(?:${MONTH} ${DAY}|${DAY} ${MONTH})(?=$|:| [-–—])`, 'i');

/** Every date in the text, in the order written. */
export function findDates(text: string, order?: DateOrder): FoundDate[] {
  if (!HAS_YEAR.test(text)) return [];
  const found: FoundDate[] = [];
  for (const [pattern, groups] of SPELLINGS) {
    for (const match of allMatches(text, pattern)) {
      const fields = groups === '??y' ? numericFields(Number(match[1]), Number(match[2]), order) : groups;
      const field = (letter: string) => match[fields.indexOf(letter) + 1] ?? '';
      const date = fields && calendarDate(field('y'), field('m'), field('d'));
      if (date) found.push({ date, start: match.index, end: match.index + match[0].length });
    }
  }
  return found.sort((a, b) => a.start - b.start);
}

function numericFields(first: number, second: number, order: DateOrder): string {
  if (first > 12) return 'dmy';
  if (second > 12 || first === second) return 'mdy';
  if (!order) return '';
  return order === 'day-first' ? 'dmy' : 'mdy';
}

function monthNumber(month: string): number {
  return Number(month) || MONTHS.indexOf(month.slice(0, 3).toLowerCase()) + 1;
}

function calendarDate(year: string, month: string, day: string): string | undefined {
  const date = new Date(Date.UTC(Number(year.padStart(4, '20')), monthNumber(month) - 1, Number(day)));
  return year && date.getUTCMonth() + 1 === monthNumber(month) ? utcDay(date) : undefined;
}

/** "May 2026" at the start of the text, as 2026-05. */
export function leadingMonth(text: string): string | undefined {
  const [, name, yearAfter, yearBefore, number] = WHOLE_MONTH.exec(text) ?? [];
  return calendarDate(yearAfter ?? yearBefore ?? '', name ?? number ?? '', '1')?.slice(0, 7);
}

/** "May 6" at the start of the text, in a year that an earlier heading gave. */
export function leadingDay(text: string, year: string): string | undefined {
  const [, month, day, dayBefore, monthAfter] = YEARLESS.exec(text) ?? [];
  return calendarDate(year, month ?? monthAfter ?? '', day ?? dayBefore ?? '');
}

/** Dates such as "November 12th", each in the year that puts it soon after `near`, or shortly before. */
export function findYearlessDates(text: string, near: string): FoundDate[] {
  return allMatches(text, MONTH_AND_DAY).flatMap((match) => {
    const earliest = utcDay(Date.parse(near) - 60 * 86_400_000);
    const year = Number(earliest.slice(0, 4));
    const { 0: written, index: start } = match;
    const [month = '', day = ''] = match[1] ? [match[1], match[2]] : [match[4], match[3]];
    const candidates = [year, year + 1].map((candidate) => calendarDate(String(candidate), month, day));
    const date = candidates.find((candidate) => candidate !== undefined && candidate >= earliest);
    return date ? [{ date, start, end: start + written.length }] : [];
  });
}

/** Dates such as "October 2025", as the first of that month. "End of October 2025" is its last day. */
export function findMonths(text: string): FoundDate[] {
  return allMatches(text, MONTH_AND_YEAR).map(({ 0: written, 1: atEnd, 2: month = '', 3: year, index: start }) => {
    const day = Date.UTC(Number(year), monthNumber(month) - (atEnd ? 0 : 1), atEnd ? 0 : 1);
    return { date: utcDay(day), start, end: start + written.length, wholeMonth: true };
  });
}

/** Learns the order from dates such as 9/23/2024, and names the first date that stays ambiguous without it. */
export function dateOrderOf(texts: Iterable<string>): { order: DateOrder; ambiguous?: string } {
  const seen = new Set<string>();
  let ambiguous: string | undefined;
  for (const text of texts) {
    if (!HAS_YEAR.test(text)) continue;
    for (const [written, first, second] of allMatches(text, NUMERIC)) {
      if (first !== second) seen.add(numericFields(Number(first), Number(second), undefined));
      if (seen.has('')) ambiguous ??= written;
    }
  }
  if (seen.has('dmy') === seen.has('mdy')) return { order: undefined, ambiguous };
  return { order: seen.has('dmy') ? 'day-first' : 'month-first' };
}
