// The days on which an entry says that something is deprecated, or stops.
import { type DateOrder, findDates, findYearlessDates } from '../model/dates.ts';
import type { NoteEntry } from '../model/notes.ts';

/** What it takes to read a release's dates. */
export interface Calendar {
  order: DateOrder;
  /** The release's own day, which gives "November 12" its year. */
  releasedOn: string | null;
}

export type Deadlines = Pick<NoteEntry, 'sunsetOn' | 'deprecatedOn'>;

const ENDING =
  /\b(?:remov|retir|sunset|shut(?:ting)? ?(?:down|off)|discontinu|decommission|turned off|disabled|end.of.(?:life|support)|stop (?:work|accept|support|respond|serv|return)|no longer|(?:supported|available|work|function) (?:until|through))/i;
const DEPRECATING = /\bdeprecat/i;
const DENIED = /\b(?:not|never|won['’]t) be (?!avail|support|access)/;
const PREPOSITION =
  /(?:\b(?:on|after|by|until|through|for|starting|effective|beginning|coming|as of|from|to|is)|date:?),? (?:\w+day,? )?(?:the )?$/i;
/** What comes before or after the day of an announcement. */
const ANNOUNCED = /\b(?:announced|notified|released|introduced|launched|added) (?:\w+ )?$/i;
const ANNOUNCES = /^,? we (?:notified|announced|told)/i;

const datesIn = (text: string, { order, releasedOn }: Calendar) => [
  ...findDates(text, order),
  ...(releasedOn ? findYearlessDates(text, releasedOn) : []),
];

export function deadlinesOf(text: string, calendar: Calendar): Deadlines {
  if (!ENDING.test(text) && !DEPRECATING.test(text)) return {};
  const deadlines: Deadlines = {};
  for (const sentence of text.replace(/`[^`]*`/g, 'code').split(/(?<=[^. ]{5}[.!?]|\d[.!?]|code\.) (?=[A-Z])/)) {
    const ends = ENDING.test(sentence);
    if (!(ends || DEPRECATING.test(sentence)) || DENIED.test(sentence)) continue;
    for (const { date, start, end } of datesIn(sentence, calendar)) {
      const before = sentence.slice(Math.max(0, start - 40), start);
      if (!PREPOSITION.test(before) || ANNOUNCED.test(before) || ANNOUNCES.test(sentence.slice(end, end + 20)))
        continue;
      const deprecates = !ends || /\bdeprecated (?:\w+ ){1,2}$/i.test(before);
      const field = deprecates ? 'deprecatedOn' : 'sunsetOn';
      // A postponement names the old day too.
      if (date > (deadlines[field] ?? '')) deadlines[field] = date;
    }
  }
  return deadlines;
}

/** The day of a line such as "November 12:", which heads a list. */
export function dayAlone(text: string, calendar: Calendar): string | undefined {
  const [found] = text.length < 40 ? datesIn(text, calendar) : [];
  return found?.start === 0 && found.end >= text.length - 1 ? found.date : undefined;
}
