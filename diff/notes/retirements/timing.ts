// What a sentence says of an end: that it comes, that it has moved or that it is off, and which of its dates holds.
import { allMatches } from '../../../text/matches.ts';
import type { FoundDate } from '../model/dates.ts';
import type { NoticeSentence } from './sentences.ts';

const either = (...patterns: string[]) => new RegExp(patterns.join('|'), 'g');

const STOPS = String.raw`\b(?:remov(?:e|es|ed|ing|als?)\b|retir\w+|sunset\w*|shut(?:s|ting)? ?(?:\w+ )?(?:downs?|off)|discontinu\w+|decommission\w*|(?:turn|switch)\w* off|disabled?\b|terminat(?:ed|ion)\b|phas\w+ out|withdrawn|taken (?:offline|down)|go(?:es|ing)? (?:away|offline)|end.of.(?:life|support|service)|eol\b|expires?\b|expiration)`;
const ENDING = either(
  STOPS,
  String.raw`\b(?:stop|ceas)\w* (?:to |being )?(?:work|accept|support|respond|serv|return|function|operat|offer|avail)`,
  String.raw`\bno longer (?:be )?(?:avail|support|access|work|function|serv|accept|offer|respond|exist|usable|callable|able to (?:use|call|access))`,
  String.raw`\b(?:not|won't) (?:be (?:avail|support|access)\w+|work)(?= (?:after|from|beyond|past|starting|as of) )|\b(?:be|becomes?) (?:unavailable|unsupported|inaccessible)`,
  String.raw`\b(?:support|access|availability)\b[^.;]{0,40}? (?:ends?|ended)\b|\b(?:end|drop)\w* (?:of )?(?:support|access)\b`,
  String.raw`\b(?:will|to|and(?= start| begin)) (?:start |begin )?(?:to )?(?:fail|return(?:ing)? (?:an? )?(?:\S+ )?(?:errors?|4\d\d))|\bbe rejected|\b(?:last|final) day\b|\bdeadline|\bcut-?off date`,
  String.raw`\b(?:supported|available|accessible|work\w*|function\w*|served|usable|online|keep (?:using|calling|serving)|continue (?:to )?(?:us|serv|support)\w+|extend\w+ (?:\w+ )?(?:support|access|availability|life)|(?:support|access|availability)(?=[^.;]{0,40} extended))\b(?=[^.;]{0,50}?\b(?:until|through|till|to):? (?:\w+ ){0,3}¤)`,
  String.raw`\b(?:migrate|move|switch|upgrade)\b(?=[^.;]{0,20}\b(?:off|from) §[^.;]{0,40}\b(?:by|before) ¤)|\bhave until ¤ to (?:migrate|move|switch|upgrade)`,
);
const DEPRECATING = /\bdeprecat\w+/g;
const MOVING =
  /\b(?:postpon|delay|defer|extend|extension|reschedul|push\w* (?:\w+ ){0,5}(?:back|out|to)\b|(?:brought|bring\w*|pull\w+) (?:\S+ ){0,6}(?:forward|in)\b|accelerat|revised|slipped|(?:mov(?:ed|es|ing)|chang(?:ed|es|ing)|updat(?:ed|ing)|shifted)\b[^.;]{0,70}\bto (?:\w+,? )?¤|new (?:\w+ ){0,3}(?:date|deadline)|(?:will|is|are) now\b[^.;]{0,40}¤|now (?:retire|end|shut|stop)s|instead of|rather than|(?:previously|originally) (?:\w+ ){0,3}¤|(?:remain|stay)s? (?:\w+ ){1,2}(?:until|through))/;
const CALLED_OFF = new RegExp(
  [
    String.raw`(?:\b(?:not|no longer|never)|n't) (?:(?:be|being|going|planning|plans?|intend|scheduled|planned|due|set|slated|to|for|proceed\w*|with|the) ){0,5}(?:${STOPS}|deprecat)`,
    String.raw`\b(?:cancel\w*|call\w* off|revers\w+|rescind\w*|withdr[ae]w\w*|abandon\w*|paus\w+|suspend\w*|dropped (?=\w+ plan))(?: [\w']+){0,4} (?:${STOPS}|deprecat)`,
    String.raw`(?:${STOPS}|deprecation)[^.;]{0,70}\b(?:is|are|was|been) (?:now )?(?:cancel+ed|called off|reversed|rescinded|withdrawn|abandoned|paused|suspended|(?:put )?on hold|no longer (?:planned|happening))`,
    String.raw`(?:${STOPS}|deprecation)[^.;]{0,70}\b(?:will not|won't) (?:happen|go ahead|take place|proceed)`,
    String.raw`\b(?:postpon|delay|defer)\w+[^.;]{0,60}(?:indefinitely|until further notice)|\bdecided against (?:${STOPS})|\bno (?:longer (?:ha\w+ )?(?:any )?)?plans to (?:${STOPS})|\bun-?deprecat|\b(?:available|supported|online) (?:indefinitely|until further notice)`,
  ].join('|'),
);
/** An end for newcomers leaves running code alone. */
const NEWCOMERS =
  /\b(?:new|newly[- ]created)\b(?: \w+){0,2} (?:apps?|applications|customers|users|accounts|projects|integrations|organizations|deployments|sign-?ups)\b|\bonly existing\b|\bcreated after\b/;

/** A promise to keep something at least until a day is no shutdown. */
export const AT_LEAST = /\bno(?:t)? (?:sooner|earlier|before)|\bat (?:the )?least|\bearliest|\bor (?:later|after)\b/i;
const BEFORE_OLD_DATE =
  /\b(?:instead of|rather than|not|(?:earlier|later|sooner) than(?: the)?|(?:previous|original|former|initial)(?:ly)?(?: (?!now|announced,|will|is\b)[\w§]+){0,7}|(?:was|were|had been) (?:scheduled|planned|due|set|slated|going)(?: [\w§]+){0,5}|\(was|we (?:had )?(?:said|planned)(?: [\w§]+){0,7}):?(?: on| for)? $/;
const AFTER_OLD_DATE =
  /^(?: ?(?:→|->)? ?¤|,? as (?:previously|originally) \w+.*¤| (?:shutdown|retirement|sunset|deadline|removal|date)\b.*¤)/;
const BEFORE_OTHER_DATE =
  /\b(?:announced|notified|released|introduced|launched|added|published|posted|created|updated?|since|release date:?|launch date:?)(?: on| in)?[ (]+$/;
const AFTER_OTHER_DATE =
  /^(?: ?,? \w+ (?:\w+ )?(?:notified|announced|told|released|launched|introduced)|,? we(?: are|'re) announcing)/;
const INTRODUCES_DATE =
  /(?:\b(?:on|after|by|before|until|till|through|for|starting|effective|beginning|coming|as of|from|to|is|be|now|in|of|the|date|down|off|ends?|beyond|past)|ed|ing|res|sets?|[:(–—-]),? ?(?:\w+day,? )?(?:the )?(?:(?:early|mid|late|end of)[ -])?$/;

export interface TimedDate extends FoundDate {
  at: number;
  role: 'shutdown' | 'deprecation';
}

export interface EndTiming {
  /** The strongest thing that the sentence says. */
  says: 'called-off' | 'shutdown' | 'deprecation' | undefined;
  /** It changes a date that was given before. */
  moves: boolean;
  /** The dates that hold. */
  dates: TimedDate[];
  /** A date that no longer does. */
  formerly?: string;
}

export const speaksOfEnd = (shape: string) =>
  shape.search(ENDING) !== -1 || shape.includes('deprecat') || CALLED_OFF.test(shape);

export function endTimingOf({ shape, dates }: NoticeSentence): EndTiming {
  const verbs = [
    ...allMatches(shape, ENDING).map(({ index }) => ({ index, role: 'shutdown' as const })),
    // "The deprecated `x`" only describes it.
    ...allMatches(shape, DEPRECATING)
      .filter(
        ({ 0: word, index }) => word !== 'deprecated' || !/\b(?:the|these|all|use|of) $/.test(shape.slice(0, index)),
      )
      .map(({ index }) => ({ index, role: 'deprecation' as const })),
  ].sort((a, b) => a.index - b.index);
  const moves = MOVING.test(shape) && dates.size > 0;
  const calledOff = CALLED_OFF.exec(shape);
  const timing: EndTiming = { says: undefined, moves, dates: [] };
  if (verbs.length === 0 && !calledOff && !(moves && /\bdate\b|\bit\b|\bthis\b/.test(shape))) return timing;

  for (const [at, found] of dates) {
    const [before, after] = [shape.slice(0, at), shape.slice(at + 1)];
    const clause = before.split(/[;¤]|\bbut\b/).at(-1) ?? '';
    if (AT_LEAST.test(before.slice(-30).replace(/.*¤/, '')) || AT_LEAST.test(after.slice(0, 18))) continue;
    const denied =
      calledOff && at > calledOff.index && !/[;¤]|\b(?:but|until|before)\b/.test(before.slice(calledOff.index));
    const movedFrom = /\bfrom (?:\w+ ){0,4}$/.test(before) && (moves || /^ (?:to|until) ¤/.test(after));
    if (denied || movedFrom || BEFORE_OLD_DATE.test(clause) || AFTER_OLD_DATE.test(after)) {
      timing.formerly = found.date;
    } else if (datesAnEnd(before, after, found)) {
      const role = roleOf(at, shape, verbs);
      timing.dates.push({ ...found, at, role: moves ? 'shutdown' : role });
      if (moves && role === 'deprecation' && verbs.some((verb) => verb.role === 'shutdown')) timing.dates.pop();
    }
  }
  if (moves && timing.dates.length > 1) {
    const arrivals = timing.dates.filter(({ at }) =>
      /\b(?:to|until|till|through|now\b[^¤]*) (?:\w+,? )?$/.test(shape.slice(0, at)),
    );
    if (arrivals.length > 0) timing.dates = arrivals;
  }
  if (NEWCOMERS.test(shape) && !/\b(?:all|and) existing\b/.test(shape)) {
    // "…closed to new apps on one day, and shut down on another."
    const last = timing.dates.at(-1);
    const general =
      timing.dates.length > 1 &&
      last &&
      !NEWCOMERS.test(shape.slice(timing.dates.at(-2)?.at).replace(/^.*?(?:\band\b|;)/, ''));
    if (!general) return { ...timing, dates: [] };
    timing.dates = [last];
  }
  const comes = timing.dates.some(({ at }) => !calledOff || at > calledOff.index + calledOff[0].length);
  if (calledOff && !comes)
    return { ...timing, says: 'called-off', dates: [], formerly: timing.formerly ?? timing.dates[0]?.date };
  const ends = moves || verbs.some(({ role }) => role === 'shutdown');
  return { ...timing, moves: moves || timing.formerly !== undefined, says: ends ? 'shutdown' : 'deprecation' };
}

/** A date belongs to the verb before it, unless it opens its clause: "On one day it is deprecated, and on another removed". */
function roleOf(at: number, shape: string, verbs: { index: number; role: TimedDate['role'] }[]): TimedDate['role'] {
  const previous = verbs.findLast(({ index }) => index < at);
  const next = verbs.find(({ index }) => index > at);
  const opens = /(?:\band|;|\bthen),? (?:\w+ ){1,2}$/.test(shape.slice(0, at));
  if (previous && !(opens && next)) return previous.role;
  const clauseEnd = shape.indexOf('¤', at + 1);
  const ahead = verbs.filter(({ index }) => index > at && (clauseEnd === -1 || index < clauseEnd));
  const stops =
    ahead.some(({ role }) => role === 'shutdown') && !/\b(?:future|later|eventually)\b/.test(shape.slice(at));
  return stops ? 'shutdown' : (next?.role ?? 'shutdown');
}

/** As against the day of an announcement or a release, or a post's own date before its first word. */
function datesAnEnd(before: string, after: string, { implied }: FoundDate): boolean {
  if (BEFORE_OTHER_DATE.test(before) || AFTER_OTHER_DATE.test(after)) return false;
  if (before === '' && /^ ?[:–—-] /.test(after)) return true;
  if (/§ \((?:\w+ )?$/.test(before) && /^\) [a-z]/.test(after)) return false;
  if (/¤,? and $/.test(before)) return after.includes('respectively');
  return implied === true || INTRODUCES_DATE.test(before.slice(-40)) || /¤ ?(?:→|->)? ?$/.test(before);
}
