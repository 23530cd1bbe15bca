// Reads lists of names out of a sentence: "the `a` and `b` fields on `X` and `Y`".
import { isModelId } from '../model/names.ts';
import { type WordToken, wordAt } from './tokens.ts';
import {
  AUXILIARIES,
  FILLERS,
  type Noun,
  OWNER_PREPOSITIONS,
  PHRASE_ENDS,
  targetNounOf,
  VERBS,
  wordSet,
} from './vocabulary.ts';

export interface Phrase {
  names: string[];
  /** The `X` of "`X` parameter `a`". */
  holders: string[];
  /** What the sentence calls the names. */
  noun: Noun | undefined;
  /** The index after the phrase. */
  end: number;
}

const JOINERS = wordSet(', and or / ( )');
/** Words after a name that leave it the subject, unlike those of "`x` usage" and "`x` warnings". */
const SEQUELS = wordSet(
  'no now instead since but entirely completely starting coming effective after use please also into',
);
const LONGEST_LEAD = 9;

const endsPhrase = (word: string) => PHRASE_ENDS.has(word) || AUXILIARIES.has(word) || VERBS.has(word);

/** The names that a phrase starting at `start` is about, or none if it is about something else. */
export function readPhrase(tokens: WordToken[], start: number, role: 'subject' | 'owner' = 'subject'): Phrase {
  const phrase: Phrase = { names: [], holders: [], noun: undefined, end: start };
  let lead = 0;
  // "check `x`" is not about `x`, but "the Large 2 model (`x`)" is.
  let described = false;

  for (let at = start; at < tokens.length && lead <= LONGEST_LEAD; at += 1) {
    const word = wordAt(tokens, at);
    const noun = targetNounOf(word);
    const listing = phrase.names.length > 0;
    if (word === '' || (!noun && !described && isProperName(tokens, at, role))) {
      if (described && !isGloss(tokens, at)) break;
      addName(phrase, tokens, at);
      [described, lead] = [false, 0];
    } else if (noun) {
      if (noun !== 'other' && (!phrase.noun || (!listing && phrase.noun !== 'event'))) phrase.noun = noun;
      if (word === 'support' && /^(?:for|of)$/.test(wordAt(tokens, at + 1))) at += 1;
      if (!listing || phrase.end >= at - 1) phrase.end = at + 1;
      described = false;
    } else if (word === '(' && listing && phrase.noun !== 'model') at = skipAside(phrase, tokens, at);
    else if (JOINERS.has(word) || FILLERS.has(word) || (!listing && isBridge(tokens, at, role))) {
      if (word === ')' && phrase.end === at) phrase.end += 1;
      lead += 1;
    } else if (endsPhrase(word)) break;
    else if (!listing || phrase.noun === 'model') [described, lead] = [true, lead + 1];
    else if (!targetNounOf(wordAt(tokens, at + 1))) {
      const qualifies = wordAt(tokens, at - 1) === '' && /^[a-z]/.test(word) && !SEQUELS.has(word);
      if (qualifies && role === 'subject') phrase.names = [];
      break;
    }
  }
  return phrase;
}

function addName(phrase: Phrase, tokens: WordToken[], at: number): void {
  const held =
    /^(?:parameter|property)$/.test(targetNounOf(wordAt(tokens, at - 1)) ?? '') && wordAt(tokens, at - 2) === '';
  if (held) phrase.holders = phrase.names.splice(0);
  phrase.names.push(tokens[at]?.text ?? '');
  phrase.end = at + 1;
}

/** Gives the index of the closing parenthesis. */
function skipAside(phrase: Phrase, tokens: WordToken[], opening: number): number {
  let at = opening;
  while (at < tokens.length && wordAt(tokens, at) !== ')') at += 1;
  if (phrase.end === opening) phrase.end = at + 1;
  return at;
}

/** The colon of "fields: `a`", and the "of" in "the response of `/path`". */
function isBridge(tokens: WordToken[], at: number, role: string): boolean {
  const word = wordAt(tokens, at);
  return word === ':' || (role === 'owner' && /^(?:of|for)$/.test(word) && FILLERS.has(wordAt(tokens, at - 1)));
}

/** An id in parentheses after the name that people use. */
function isGloss(tokens: WordToken[], at: number): boolean {
  return wordAt(tokens, at - 1) === '(' && isModelId(tokens[at]?.text ?? '');
}

/** A capitalised word is a name where the sentence treats it as one: "the Usage resource". */
function isProperName(tokens: WordToken[], at: number, role: string): boolean {
  const { text = '', word = '' } = tokens[at] ?? {};
  if (!/^[A-Z]\w+$/.test(text) || text === text.toUpperCase() || FILLERS.has(word) || endsPhrase(word)) return false;
  const next = wordAt(tokens, at + 1);
  if (role === 'owner' && (targetNounOf(next) === 'type' || (next === '.' && wordAt(tokens, at - 1) === 'from')))
    return true;
  const named = /^(?:type|property|parameter|method)$/.test(targetNounOf(next) ?? '');
  return /[a-z\d][A-Z][a-z]/.test(text) && (named || /^(?:[.,]|and|to|as|has|was)$/.test(next));
}

/** Single words and names with only commas and "and" between them. */
export function readPlainList(tokens: WordToken[], start: number): Phrase {
  const phrase: Phrase = { names: [], holders: [], noun: undefined, end: start };
  for (let at = start; at < tokens.length; at += 1) {
    const word = wordAt(tokens, at);
    if (word !== '' && (!/^[a-z]+$/.test(word) || FILLERS.has(word) || endsPhrase(word) || word === 'support')) break;
    addName(phrase, tokens, at);
    while (/^(?:,|and)$/.test(wordAt(tokens, at + 1))) at += 1;
    if (at < phrase.end) break;
  }
  return phrase;
}

/** The owners named by "on `X` and `Y`" at `start`, if that is what stands there. */
export function readOwners(tokens: WordToken[], start: number): Phrase | undefined {
  if (!OWNER_PREPOSITIONS.has(wordAt(tokens, start))) return undefined;
  const owners = readPhrase(tokens, start + 1, 'owner');
  return owners.names.length > 0 ? owners : undefined;
}

const ADVICE_ENDS = wordSet('use using prefer of by with to is :');
const ADVICE =
  /(?:^| )(?:use|using|prefer|favou?r of|(?:replaced|superseded) (?:by|with)|(?:migrat|upgrad|switch|mov|renam)(?:e|ed|ing)?(?: \S+){0,2} to|replacement (?:is|:))$/;
const NOT_ADVICE = /\b(?:you|you're|are|not|that|who|when|if) us\w+$/;

/** The names that the rest of an entry recommends in the subject's place. */
export function readAdvice(tokens: WordToken[]): string[] {
  for (const [at, { word }] of tokens.entries()) {
    if (!ADVICE_ENDS.has(word)) continue;
    const recent = tokens.slice(Math.max(0, at - 3), at + 1);
    const phrase = recent.map((token) => token.word || 'name').join(' ');
    const names = ADVICE.test(phrase) && !NOT_ADVICE.test(phrase) ? readPhrase(tokens, at + 1).names : [];
    if (names.length > 0) return names;
  }
  return [];
}
