// Reads what an entry says happened, and to what: "Remove `a` from `X`", "`a` was renamed to `b`".
import { type Phrase, readAdvice, readOwners, readPhrase, readPlainList } from './phrases.ts';
import { type WordToken, wordAt } from './tokens.ts';
import { findVerbs, type Verb } from './verbs.ts';
import {
  AUXILIARIES,
  type Noun,
  RETIRING,
  SENTENCE_ENDS,
  type StatedAction,
  targetNounOf,
  wordSet,
} from './vocabulary.ts';

export interface Statement {
  action: StatedAction;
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

const CONDITIONS = wordSet('when if where whether after once unless');
const PAPERWORK = wordSet(
  'documentation docs doc docstring docstrings example examples description descriptions test tests readme',
);
const LITERAL = /^(?:null|None|undefined|true|false|\d+)$/;
const FURTHEST_SUBJECT = 12;
export const ARROW = /^(?:->|=>|→)$/;

export function readStatements(tokens: WordToken[]): Statement[] {
  return findVerbs(tokens).flatMap((verb) => statementOf(tokens, verb) ?? []);
}

/** Reads an entry that only lists names, under a heading or a lead-in that says what happened to them. */
export function readListed(tokens: WordToken[], action: StatedAction): Statement | undefined {
  const statement = statementOf(tokens, { action, at: -1, subject: 0 });
  const next = wordAt(tokens, readPhrase(tokens, 0).end);
  const isList = statement?.subjects.length && !AUXILIARIES.has(next) && next !== 'now';
  return isList ? { ...statement, outward: true } : undefined;
}

function statementOf(tokens: WordToken[], verb: Verb): Statement | undefined {
  const passive = verb.subject < verb.at;
  const subject = readSubject(tokens, verb);
  const attached = readOwners(tokens, subject.end);
  const subjectEnd = attached?.end ?? subject.end;
  // In "`a` fails when the file is removed", the names are not the subject.
  if (passive && tokens.slice(subjectEnd, verb.at).some(({ word }) => CONDITIONS.has(word))) return undefined;

  const trailing = passive && !attached ? readOwners(tokens, verb.at + 1) : undefined;
  const after = trailing?.end ?? (passive ? verb.at + 1 : subjectEnd);
  const successor = readSuccessor(tokens, after, verb.action);
  const rest = tokens.slice(after);
  const sentenceEnd = rest.findIndex(({ word }) => SENTENCE_ENDS.has(word) || word === ',');
  const clause = sentenceEnd === -1 ? rest : rest.slice(0, sentenceEnd);
  if (isAboutPaperwork(clause)) return undefined;

  const action = actionOf(tokens, verb, clause);
  // "Rename `a` to `b` on `X`", "Mark `a` as nullable in `X`"
  const lateAt = successor?.end ?? (wordAt(tokens, after) === 'as' ? after + 2 : after);
  const owners = attached ?? trailing ?? readOwners(tokens, lateAt);
  const statement: Statement = {
    action,
    subjects:
      passive && verb.at - subjectEnd > FURTHEST_SUBJECT ? [] : subject.names.filter((name) => !LITERAL.test(name)),
    noun: subject.noun,
    owners: [...subject.holders, ...(owners?.names ?? [])],
    ownerNoun: owners?.noun,
    replacements: successor?.names ?? (action === 'added' || action === 'changed' ? [] : readAdvice(rest)),
    outward: isOutward(tokens, verb, subject),
    retiring: RETIRING.has(wordAt(tokens, verb.at)),
  };
  const origin = attached ? subject.end : verb.at + 1;
  return (attached ?? trailing) && wordAt(tokens, origin) === 'from' ? withOrigin(statement, successor) : statement;
}

/** Ordinary words are names too where a named owner follows: "index was removed from `Address`". */
function readSubject(tokens: WordToken[], { at, subject: start }: Verb): Phrase {
  const subject = readPhrase(tokens, start);
  const plain = readPlainList(tokens, start);
  if (plain.names.length <= subject.names.length) return subject;
  const ownersAt = start < at && AUXILIARIES.has(wordAt(tokens, plain.end)) ? at + 1 : plain.end;
  const owner = /^(?:from|on)$/.test(wordAt(tokens, ownersAt)) ? readOwners(tokens, ownersAt)?.names[0] : undefined;
  return owner && /^[A-Z][a-z]|^\//.test(owner) ? plain : subject;
}

function readSuccessor(tokens: WordToken[], at: number, action: StatedAction): Phrase | undefined {
  const word = wordAt(tokens, at);
  const follows = ARROW.test(word) || (action === 'moved' && /^(?:to|into|with|by|as)$/.test(word));
  const successor = follows ? readPhrase(tokens, at + 1) : undefined;
  return successor?.names.length ? successor : undefined;
}

/** "… from the documentation", "… in the webhook example", "… from required fields". */
function isAboutPaperwork(clause: WordToken[]): boolean {
  if (wordAt(clause, 0) === 'from' && wordAt(clause, 1) === 'required' && wordAt(clause, 2) !== 'to') return true;
  const end = clause.findIndex(({ word }) => /^(?:and|to|as|since|because|see|\()$/.test(word));
  return clause.slice(0, end === -1 ? 6 : Math.min(end, 6)).some(({ word }) => PAPERWORK.has(word));
}

/** "Mark as deprecated" and "will be removed" are both deprecations. */
function actionOf(tokens: WordToken[], { action, at }: Verb, clause: WordToken[]): StatedAction {
  const marks = clause.some(({ text }, index) => /^deprecated\b/.test(text) && clause[index - 1]?.word === 'as');
  const pending = tokens.slice(Math.max(0, at - 5), at).some(({ word }) => /^(?:will|we'll|scheduled)$/.test(word));
  return (action === 'changed' && marks) || (action === 'removed' && pending) ? 'deprecated' : action;
}

function isOutward(tokens: WordToken[], verb: Verb, subject: Phrase): boolean {
  const words = tokens.slice(verb.subject, Math.max(subject.end, verb.subject + 4));
  return wordAt(tokens, verb.at) === 'supported' || words.some(({ word }) => targetNounOf(word) !== undefined);
}

/** After "change" or "rename", "from" names what the subject was. After "move", it names where it was. */
function withOrigin(statement: Statement, successor: Phrase | undefined): Statement {
  const { action, subjects, owners } = statement;
  if (action === 'changed') return { ...statement, owners: [] };
  if (action !== 'moved' || !successor) return statement;
  if (subjects.length === 0) return { ...statement, subjects: owners, owners: [] };
  const [home = ''] = successor.names;
  if (subjects.some((name) => name.includes('.')))
    return { ...statement, action: 'changed', owners: [], replacements: [] };
  return { ...statement, replacements: subjects.map((name) => (home.endsWith(name) ? home : `${home}.${name}`)) };
}
