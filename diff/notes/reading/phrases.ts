// Reads lists of names out of a sentence: "the `a` and `b` fields on `X` and `Y`".
import type { Token } from './tokens.ts';
import {
  AUXILIARIES,
  FILLERS,
  type Noun,
  nounOf,
  OWNER_PREPOSITIONS,
  PHRASE_ENDS,
  VERBS,
  wordSet,
} from './vocabulary.ts';

export interface Phrase {
  names: string[];
  /** What the sentence calls them. */
  noun: Noun | undefined;
  /** The index after the phrase. */
  end: number;
}

const JOINERS = wordSet(', and or / ( )');
const LONGEST_LEAD = 9;

/** The names that a phrase starting at `start` is about, or none if it is about something else. */
export function readPhrase(tokens: Token[], start: number, { owners = false } = {}): Phrase {
  const phrase: Phrase = { names: [], noun: undefined, end: start };
  let lead = 0;
  let described = false;
  let aside = false;

  for (let at = start; at < tokens.length && lead <= LONGEST_LEAD; at += 1) {
    const { word, text } = tokens[at] as Token;
    const noun = nounOf(word);
    const listing = phrase.names.length > 0;
    if (aside) aside = word !== ')';
    else if (word === '' || (!noun && !described && isProperName(tokens, at, owners))) {
      // "the flaky test of `x`" and "check `x`" are not about `x`; "the Large 2 model (`x`)" is.
      if (described) break;
      phrase.names.push(text);
      phrase.end = at + 1;
      lead = 0;
    } else if (noun) {
      if (noun !== 'other' && (!phrase.noun || (!listing && phrase.noun !== 'event'))) phrase.noun = noun;
      if (word === 'support' && /^(?:for|of)$/.test(tokens[at + 1]?.word ?? '')) at += 1;
      if (!listing || phrase.end === at) phrase.end = at + 1;
      described = false;
    } else if (word === '(' && listing && phrase.noun !== 'model') aside = true;
    else if (JOINERS.has(word) || FILLERS.has(word) || (word === ':' && !listing)) {
      if (word === ')' && phrase.end === at) phrase.end += 1;
      lead += 1;
    } else if (PHRASE_ENDS.has(word) || AUXILIARIES.has(word) || VERBS.has(word)) break;
    else if (listing && phrase.noun !== 'model') {
      // "`x` usage" and "`x` warnings" are not about `x` either.
      if (phrase.end === at && tokens[at - 1]?.word === '' && isPlainNoun(tokens, at)) phrase.names = [];
      break;
    } else [described, lead] = [true, lead + 1];
  }
  return phrase;
}

/** A capitalised word is a name where the sentence calls it one: "the Usage resource". */
function isProperName(tokens: Token[], at: number, owners: boolean): boolean {
  const { text, word } = tokens[at] as Token;
  if (!/^[A-Z]\w*[a-z]\w*$/.test(text) || FILLERS.has(word) || PHRASE_ENDS.has(word) || VERBS.has(word)) return false;
  const next = tokens[at + 1]?.word ?? '.';
  const humped = /[a-z\d][A-Z][a-z]/.test(text);
  if (owners) return nounOf(next) === 'type' || (humped && /^(?:[.,]|and)$/.test(next));
  return humped && (/^(?:type|property|parameter|method)$/.test(nounOf(next) ?? '') || next === 'has');
}

function isPlainNoun(tokens: Token[], at: number): boolean {
  const word = tokens[at]?.word ?? '';
  return (
    /^[a-z]/.test(word) &&
    !/^(?:no|now|instead|since|but|entirely|completely|starting|after|use|please|also)$/.test(word) &&
    !nounOf(tokens[at + 1]?.word ?? '')
  );
}

/** The owners named by "on `X` and `Y`" at `start`, if that is what stands there. */
export function readOwners(tokens: Token[], start: number): Phrase | undefined {
  if (!OWNER_PREPOSITIONS.has(tokens[start]?.word ?? '')) return undefined;
  const owners = readPhrase(tokens, start + 1, { owners: true });
  return owners.names.length > 0 ? owners : undefined;
}

const ADVICE =
  /(?:^| )(?:use|using|favou?r of|(?:replaced|superseded) (?:by|with)|(?:migrat|upgrad|switch|mov|renam)(?:e|ed|ing)?(?: \S+){0,2} to|replacement(?: is| :)?)$/;

/** The names that the text from `start` on recommends in the subject's place. */
export function readAdvice(tokens: Token[], start: number): string[] {
  for (let at = start; at < tokens.length; at += 1) {
    if (!/^(?:use|using|of|by|with|to|replacement|is|:)$/.test(tokens[at]?.word ?? '')) continue;
    const before = tokens.slice(Math.max(start, at - 3), at + 1).map(({ word }) => word || 'name');
    if (!ADVICE.test(before.join(' ')) || /(?:you|you're|are|not|that|who|when|if) us\w+$/.test(before.join(' ')))
      continue;
    const { names } = readPhrase(tokens, at + 1);
    if (names.length > 0) return names;
  }
  return [];
}
