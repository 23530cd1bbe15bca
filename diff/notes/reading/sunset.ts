import { type DateOrder, findDates } from '../dates.ts';

const ENDING =
  /\b(?:remov|retir|sunset|shut(?:ting)? ?down|discontinu|decommission|turned off|disabled|end.of.(?:life|support)|stop (?:work|accept|support|respond|serv|return)|no longer|(?:supported|available|work|function) (?:until|through))/i;
const PREPOSITION =
  /(?:\b(?:on|after|by|until|through|for|starting|effective|beginning|as of|from|is)|date:?),? (?:\w+day,? )?(?:the )?$/i;
/** The date of an announcement, or of a promise to wait. */
const OTHER_DAY = /\b(?:announced|notified|deprecated|released|introduced|launched|added) (?:\w+ )?$/i;

/** The day on which the entry says that something stops working. */
export function sunsetOf(text: string, order: DateOrder): string | undefined {
  if (!/20\d\d/.test(text) || !ENDING.test(text)) return undefined;
  const sentences = text.replace(/`[^`]*`/g, 'code').split(/(?<=[^.]{5}[.!?]) (?=[A-Z])/);
  const days = sentences.flatMap((sentence) => {
    if (!ENDING.test(sentence) || /\b(?:not|never|won['’]t) be\b(?! (?:avail|support|access))/.test(sentence))
      return [];
    return findDates(sentence, order).filter(({ start, end }) => {
      const before = sentence.slice(Math.max(0, start - 40), start);
      const announces = /^,? we (?:notified|announced|told)/i.test(sentence.slice(end, end + 20));
      return PREPOSITION.test(before) && !OTHER_DAY.test(before) && !announces;
    });
  });
  // A postponement names the old day too.
  return days
    .map(({ date }) => date)
    .sort()
    .at(-1);
}
