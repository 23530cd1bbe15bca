// The days on which an entry says that something is deprecated, or stops, whatever that something is.
import type { NoteEntry, TableCell } from '../model/notes.ts';
import { noticeOf } from '../retirements/claims.ts';
import { readRetirementRow } from '../retirements/rows.ts';
import { type Calendar, sentencesIn } from '../retirements/sentences.ts';
import { endTimingOf, speaksOfEnd } from '../retirements/timing.ts';

export type Deadlines = Pick<NoteEntry, 'sunsetOn' | 'deprecatedOn'>;

const HINTS = { models: false, versioned: true, api: false };
const MAY_HAVE_DAY =
  /20\d\d|\d\/\d\d?\/\d\d|\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.? \d|\d(?:st|nd|rd|th)? [JFMASOND]/i;

export function deadlinesOf(text: string, calendar: Calendar): Deadlines {
  const deadlines: Deadlines = {};
  for (const sentence of MAY_HAVE_DAY.test(text) ? sentencesIn(text, HINTS, calendar) : []) {
    if (sentence.dates.size === 0 || !speaksOfEnd(sentence.shape)) continue;
    const timing = endTimingOf(sentence);
    const days = timing.dates.filter(({ implied, wholeMonth }) => !implied && !wholeMonth);
    const { shutdown, deprecation, moves, says } = noticeOf(timing, days, sentence.shape);
    if (says === 'called-off') deadlines.sunsetOn = undefined;
    if (shutdown && (moves || shutdown.date > (deadlines.sunsetOn ?? ''))) deadlines.sunsetOn = shutdown.date;
    deadlines.deprecatedOn ??= deprecation?.date;
  }
  return deadlines;
}

/** The days of a table's row, and the words for what they are about. Undefined if it gives no day. */
export function deadlinesOfRow(cells: TableCell[], calendar: Calendar): (Deadlines & { label: string }) | undefined {
  const { shutdown, deprecation, label } = readRetirementRow(cells, HINTS, calendar);
  return (shutdown ?? deprecation) && { sunsetOn: shutdown?.date, deprecatedOn: deprecation?.date, label };
}

/** The day of a line such as "November 12:", which heads a list. */
export function dayAlone(text: string, calendar: Calendar): string | undefined {
  const [sentence] = text.length < 40 ? sentencesIn(text, HINTS, calendar) : [];
  return sentence && /^¤.?$/.test(sentence.shape) ? sentence.dates.get(0)?.date : undefined;
}
