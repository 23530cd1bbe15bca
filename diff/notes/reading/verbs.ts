// Finds the verbs of an entry that tell of a change, and where the subject of each begins.
import { type WordToken, wordAt } from './tokens.ts';
import {
  ADVERBS,
  AUXILIARIES,
  AVAILABILITY,
  CLAUSE_STARTS,
  NEGATIONS,
  SENTENCE_ENDS,
  type StatedAction,
  targetNounOf,
  VERBS,
} from './vocabulary.ts';

export interface Verb {
  action: StatedAction;
  at: number;
  /** Where the thing that it acts on is named: after an active verb, or before a passive one. */
  subject: number;
}

/** With the length of an entry, this bounds the work done on it. */
const MOST_VERBS = 40;
const PARTICIPLE = /ed$|^shut$|^sunset$|^shutdown$/;
const NOMINAL = /al$|tion$|ment$/;

export function findVerbs(tokens: WordToken[]): Verb[] {
  const verbs: Verb[] = [];
  let sentence = 0;
  for (let at = 0; at < tokens.length && verbs.length < MOST_VERBS; at += 1) {
    if (SENTENCE_ENDS.has(wordAt(tokens, at))) sentence = at + 1;
    const verb = predicateAt(tokens, at, sentence) ?? verbAt(tokens, at, sentence, verbs.at(-1));
    if (verb) verbs.push(verb);
  }
  return verbs;
}

/** "no longer supported" and "now required" have no verb of their own. */
function predicateAt(tokens: WordToken[], at: number, sentence: number): Verb | undefined {
  const word = wordAt(tokens, at);
  const phrase = () => `${wordAt(tokens, at - 2)} ${wordAt(tokens, at - 1)}`;
  const gone = AVAILABILITY.has(word) && /^no longer$|^longer (?:be|a)$/.test(phrase());
  const tightened = /^(?:required|nullable|mandatory)$/.test(word) && wordAt(tokens, at - 1) === 'now';
  if (!gone && !tightened) return undefined;
  return { action: gone ? 'removed' : 'changed', at, subject: subjectStart(tokens, sentence, at) };
}

function verbAt(tokens: WordToken[], at: number, sentence: number, previous: Verb | undefined): Verb | undefined {
  const word = wordAt(tokens, at);
  const action = VERBS.get(word);
  if (!action) return undefined;

  let lead = at - 1;
  let auxiliary = false;
  for (; AUXILIARIES.has(wordAt(tokens, lead)) || ADVERBS.has(wordAt(tokens, lead)); lead -= 1) {
    auxiliary ||= AUXILIARIES.has(wordAt(tokens, lead));
  }
  const before = wordAt(tokens, lead);
  const next = wordAt(tokens, at + 1);
  if (NEGATIONS.has(before) || wordAt(tokens, at - 2) === 'drag') return undefined;

  if (PARTICIPLE.test(word) && !/^we\b/.test(before)) {
    // "`a` is deprecated and will be removed"
    const shared = before === 'and' && previous && previous.subject >= sentence && previous.subject < previous.at;
    if (shared && (auxiliary || !namesAhead(tokens, at))) return { action, at, subject: previous.subject };
    // "`a` removed", as against "the deprecated `a`"
    const headline = lead >= sentence && !opensClause(before) && /^(?:[.,;(]|to|from|in|on)$/.test(next);
    if (auxiliary || (headline && (before === '' || targetNounOf(before) || next === '.'))) {
      return { action, at, subject: subjectStart(tokens, sentence, lead) };
    }
  }
  if (NOMINAL.test(word) || /^(?:shutdown|sunset)$/.test(word)) {
    if (next === 'of' || (next === 'for' && opensClause(before))) return { action, at, subject: at + 2 };
    if (NOMINAL.test(word)) return undefined;
  }
  if (!opensClause(before)) return undefined;
  // "Change the type of `a`"
  const ofType = action === 'changed' ? [2, 3].find((ahead) => wordAt(tokens, at + ahead) === 'of') : undefined;
  return { action, at, subject: at + 1 + (ofType ?? 0) };
}

const opensClause = (word: string) => CLAUSE_STARTS.has(word) || /^#\d|^[\da-f]{7,40}$/.test(word);
const namesAhead = (tokens: WordToken[], at: number) => wordAt(tokens, at + 1) === '';

/** The subject of a passive verb starts after the last colon, closing bracket or subordinating word before it. */
function subjectStart(tokens: WordToken[], sentence: number, last: number): number {
  // "`a`, which is deprecated"
  if (wordAt(tokens, last) === 'which') return last - (wordAt(tokens, last - 1) === ',' ? 2 : 1);
  for (let at = last - 1; at >= sentence; at -= 1) {
    const word = wordAt(tokens, at);
    // A comma after several words ends a clause. One after a name or a single word is part of a list.
    const inList = /^\)?$/.test(wordAt(tokens, at - 1)) || /^[.,]$/.test(wordAt(tokens, at - 2));
    if ((word === ',' && !inList) || /^(?:[:\]]|that|but|so|#\d+)$/.test(word)) return at + 1;
  }
  return sentence;
}
