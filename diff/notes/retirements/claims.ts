// What the notes claim of one retired thing, and the fact that a claim becomes.
import { nameOfRetired, type Retired, targetOfRetired } from '../../../specs/retired.ts';
import type { FoundDate } from '../model/dates.ts';
import type { NoteFact } from '../model/notes.ts';
import type { EndTiming } from './timing.ts';

/** What a sentence, heading or row says, apart from the things that it says it of. */
export interface EndNotice {
  says?: EndTiming['says'];
  shutdown?: FoundDate;
  deprecation?: FoundDate;
  moves?: boolean;
  formerly?: string;
  /** It speaks of the present or the past, so that the day of the notes is the day of the end. */
  done?: boolean;
  /** It says that a shutdown is a later step, so that its deprecation is not one. */
  endsLater?: boolean;
}

export interface EndClaim extends EndNotice {
  thing: Retired;
  successor?: Retired;
  inTable?: boolean;
  /** The day on which it was written, if known. */
  saidOn?: string;
}

const STILL_TO_COME =
  /\b(?:will|would|may|might|soon|plan\w*|scheduled|upcoming|going to|to be|future|delayed|postponed|being|once|when|if)\b|'ll\b|(?:retir|sunsett|shutt|remov|discontinu)ing\b/;
const KEEPS_WORKING = new RegExp(
  [
    String.raw`\b(?:continues?|keeps?|still)(?: to| be)* (?:work|function|operat|succeed|run|serv|support|us[ei]|call|avail|access)\w*`,
    String.raw`(?:remains?|stays?) (?:\w+ly )?(?:available|supported|functional|operational|accessible|usable|online)`,
    String.raw`existing \w+ (?:\w+ ){0,3}(?:unaffected|not (?:be )?(?:affected|impacted))|nothing (?:will )?breaks?|(?:not|won't) break`,
  ].join('|'),
);
/** Where those words promise nothing: they are denied, end on the day, depend on a change or speak of something else. */
const NO_PROMISE =
  /(?:\b(?:not|no longer|to)|n't) (?:continue|keep|remain|stay)\b.*|^.*\buntil (?:then|(?:that|this) (?:date|day))|\b(?:ensure|make sure|so that|other)\b.*|(?<=deprecat.*)(?:[,;]|\b(?:while|but|whereas)\b)[^,;]*§[^,;]*/g;
const ENDS_LATER =
  /\b(?:no (?:\w+ )?(?:date|timeline)|(?:removed|retired|shut down|sunset) (?:in|at|after|later|soon)\b(?! ¤)|existing (?:users|customers)|announced the deprecation)/;

/** `dates` are those of the sentence that belong to the things in question. */
export function noticeOf({ says, moves, formerly }: EndTiming, dates: EndTiming['dates'], shape: string): EndNotice {
  const last = (role: string) => {
    const having = dates.filter((date) => date.role === role);
    return having.findLast(({ implied }) => !implied) ?? having[0];
  };
  const endsLater = ENDS_LATER.test(shape) || KEEPS_WORKING.test(shape.replace(NO_PROMISE, ''));
  const done =
    says === 'deprecation'
      ? !/\b(?:will|may|might|soon|upcoming|once|when|if)\b/.test(shape)
      : !STILL_TO_COME.test(shape);
  return { says, moves, formerly, shutdown: last('shutdown'), deprecation: last('deprecation'), done, endsLater };
}

/** The later word fills in and overrides the earlier. */
export function amended<Notice extends EndNotice>(earlier: Notice, later: EndNotice): Notice {
  if (later.says === 'called-off') {
    return { ...earlier, ...later, formerly: later.formerly ?? earlier.shutdown?.date };
  }
  const keeps = earlier.shutdown && !earlier.shutdown.implied && !later.moves;
  return {
    ...earlier,
    says: earlier.says === 'shutdown' ? 'shutdown' : (later.says ?? earlier.says),
    shutdown: keeps ? earlier.shutdown : (later.shutdown ?? earlier.shutdown),
    deprecation: later.deprecation ?? earlier.deprecation,
    moves: earlier.moves || later.moves,
    done: later.says ? later.done && (earlier.done ?? true) : earlier.done,
    endsLater: earlier.endsLater || later.endsLater,
  };
}

/**
 * `today` is the day of the notes, where what they say in the present tense happened on it.
 * `deprecationEnds` says that these notes use "deprecated" for the end itself.
 */
export function factOfClaim(
  claim: EndClaim,
  today: string | undefined,
  deprecationEnds: boolean,
): NoteFact | undefined {
  const { thing, says, successor, shutdown, deprecation, done, saidOn } = claim;
  const target = targetOfRetired(thing);
  const path = successor && nameOfRetired(successor);
  const replacement = path && path !== nameOfRetired(thing) ? { path, cardinality: 'one' as const } : undefined;
  const fact = { action: 'deprecated' as const, target, replacement };
  const word = { saidOn, moves: claim.moves || undefined, inTable: claim.inTable };
  if (says === 'called-off')
    return { action: 'changed', target, end: { ...word, basis: 'called-off', formerly: claim.formerly } };
  if (thing.what === 'model-parameter') return { ...fact, end: { ...word, basis: 'stated', on: shutdown?.date } };
  const deprecatedOn = deprecation?.date;
  if (shutdown) {
    const basis = shutdown.wholeMonth ? 'month' : shutdown.implied ? 'reported' : 'stated';
    return { ...fact, end: { ...word, basis, on: shutdown.date, deprecatedOn } };
  }
  if (says === 'shutdown' && done && !deprecation) {
    return { ...fact, action: today ? 'deprecated' : 'removed', end: { ...word, basis: 'reported', on: today } };
  }
  const on = deprecatedOn ?? (done ? today : undefined);
  const isEnd =
    says === 'deprecation' && !claim.endsLater && (deprecationEnds || (deprecation && !deprecation.implied));
  if (on && isEnd) return { ...fact, end: { ...word, basis: 'deprecation', on, deprecatedOn: on } };
  return says && { ...fact, end: { ...word, basis: 'undated', deprecatedOn } };
}
