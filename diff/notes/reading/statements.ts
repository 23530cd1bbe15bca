// Finds what an entry says happened, and to what: "Remove `a` from `X`", "`a` was renamed to `b`".
import { type Phrase, readAdvice, readOwners, readPhrase } from './phrases.ts';
import type { Token } from './tokens.ts';
import {
  type Action,
  ADVERBS,
  AUXILIARIES,
  AVAILABILITY,
  CLAUSE_STARTS,
  NEGATIONS,
  type Noun,
  nounOf,
  RETIRING,
  SENTENCE_ENDS,
  VERBS,
} from './vocabulary.ts';

export interface Statement {
  action: Action;
  /** Empty when it names nothing, as in "Drop support for Node 18". */
  subjects: string[];
  noun: Noun | undefined;
  owners: string[];
  ownerNoun: Noun | undefined;
  replacements: string[];
  /** It speaks of an API's parts or of support, and not of the project's own housekeeping. */
  outward: boolean;
  retiring: boolean;
}

/** Each verb looks at this many tokens on either side, which keeps a long entry linear. */
const REACH = 400;
const MOST_STATEMENTS = 40;

export function readStatements(tokens: Token[]): Statement[] {
  const statements: Statement[] = [];
  let sentence = 0;
  let passiveSubject: number | undefined;

  for (const [at, { word }] of tokens.entries()) {
    if (SENTENCE_ENDS.has(word)) [sentence, passiveSubject] = [at + 1, undefined];
    const predicate = predicateAt(tokens, at);
    const action = predicate ?? VERBS.get(word);
    if (!action || statements.length >= MOST_STATEMENTS) continue;

    let lead = at - (predicate === 'removed' ? 3 : 1);
    let auxiliary = false;
    for (; AUXILIARIES.has(wordAt(tokens, lead)) || ADVERBS.has(wordAt(tokens, lead)); lead -= 1) {
      auxiliary ||= AUXILIARIES.has(wordAt(tokens, lead));
    }
    const before = lead < sentence ? '.' : wordAt(tokens, lead);
    if (NEGATIONS.has(before)) continue;

    const participle = /(?:ed|^shut|^sunset|^shutdown)$/.test(word);
    const continues = before === 'and' && passiveSubject !== undefined;
    const passive =
      predicate || (participle && !/^we\b/.test(before) && (auxiliary || continues || followsSubject(tokens, at)));
    if (passive) {
      passiveSubject = continues ? passiveSubject : subjectStart(tokens, Math.max(sentence, at - REACH), lead);
      statements.push(statementOf(tokens, action, at, passiveSubject ?? sentence, true));
    } else if (/(?:al|tion|ment|^shutdown|^sunset)$/.test(word) && wordAt(tokens, at + 1) === 'of') {
      statements.push(statementOf(tokens, action, at, at + 2, false));
    } else if (opensClause(before) && !/(?:al|tion|ment)$/.test(word)) {
      statements.push(
        statementOf(
          tokens,
          action,
          at,
          at + (/^(?:type|of)$/.test(wordAt(tokens, at + 2)) && action === 'changed' ? 3 : 1),
          false,
        ),
      );
    }
  }
  return statements;
}

/** Reads an entry that only lists names, under a heading or a lead-in that says what happened to them. */
export function readListed(tokens: Token[], action: Action): Statement | undefined {
  const statement = statementOf(tokens, action, -1, 0, false);
  const next = wordAt(tokens, readPhrase(tokens, 0).end);
  return statement.subjects.length > 0 && !AUXILIARIES.has(next) && next !== 'now' ? statement : undefined;
}

const wordAt = (tokens: Token[], at: number) => tokens[at]?.word ?? '.';
const opensClause = (word: string) => CLAUSE_STARTS.has(word) || /^#\d|^[\da-f]{7,40}$/.test(word);

/** "no longer supported" and "now required" have no verb of their own. */
function predicateAt(tokens: Token[], at: number): Action | undefined {
  const word = wordAt(tokens, at);
  if (AVAILABILITY.has(word) && wordAt(tokens, at - 1) === 'longer') return 'removed';
  return /^(?:required|nullable|mandatory)$/.test(word) && wordAt(tokens, at - 1) === 'now' ? 'changed' : undefined;
}

/** "`a` removed", as against "`a` deprecated option". */
function followsSubject(tokens: Token[], at: number): boolean {
  const before = wordAt(tokens, at - 1);
  return (before === '' || nounOf(before) !== undefined) && /^(?:[.,;(]|to|from|in|on)$/.test(wordAt(tokens, at + 1));
}

/** The subject of a passive verb starts after the last colon, closing bracket or subordinating word before it. */
function subjectStart(tokens: Token[], sentence: number, last: number): number {
  for (let at = last - 1; at >= sentence; at -= 1) {
    const word = wordAt(tokens, at);
    const afterProse = word === ',' && wordAt(tokens, at - 1) !== '' && wordAt(tokens, at - 1) !== ')';
    if (afterProse || /^(?:[:\]]|that|but|so|#\d+)$/.test(word)) return at + 1;
  }
  return sentence;
}

function statementOf(tokens: Token[], said: Action, verb: number, start: number, passive: boolean): Statement {
  const subject = readPhrase(tokens, start);
  const ownersBefore = readOwners(tokens, subject.end);
  const subjectEnd = ownersBefore?.end ?? subject.end;
  // In "`a` fails when the file is removed", the names are not the subject.
  const detached =
    passive &&
    tokens.slice(subjectEnd, verb).some(({ word }) => /^(?:when|if|where|whether|after|once|unless)$/.test(word));
  let after = passive ? verb + 1 : subjectEnd;
  let owners = ownersBefore ?? (passive ? readOwners(tokens, after) : undefined);
  if (passive && !ownersBefore && owners) after = owners.end;

  const successor =
    said === 'moved' || /^(?:->|=>|→)$/.test(wordAt(tokens, after)) ? readSuccessor(tokens, after) : undefined;
  if (successor) owners ??= readOwners(tokens, successor.end);
  const rest = tokens.slice(after, after + REACH);
  const sentenceEnd = rest.findIndex(({ word }) => SENTENCE_ENDS.has(word));
  const clause = [...tokens.slice(start, after), ...rest.slice(0, sentenceEnd === -1 ? undefined : sentenceEnd)];
  const deprecates =
    said === 'changed' && clause.some(({ text }, at) => /^deprecated\b/.test(text) && clause[at - 1]?.word === 'as');
  const pending =
    said === 'removed' &&
    tokens.slice(Math.max(0, verb - 5), verb).some(({ word }) => /^(?:will|we'll|scheduled)$/.test(word));
  const action = deprecates || pending ? 'deprecated' : said;

  return {
    action,
    subjects: detached ? [] : subject.names,
    noun: subject.noun,
    owners: owners?.names ?? [],
    ownerNoun: owners?.noun,
    replacements: successor?.names ?? (action === 'added' || action === 'changed' ? [] : readAdvice(rest, 0)),
    outward: !detached && tokens.slice(start, Math.max(subject.end, start + 4)).some(({ word }) => nounOf(word)),
    retiring: RETIRING.has(wordAt(tokens, verb)),
  };
}

function readSuccessor(tokens: Token[], at: number): Phrase | undefined {
  const successor = /^(?:to|with|by|as|->|=>|→)$/.test(wordAt(tokens, at)) ? readPhrase(tokens, at + 1) : undefined;
  return successor?.names.length ? successor : undefined;
}
