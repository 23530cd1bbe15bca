// Reads one entry: what it says happened, and how much that matters to a consumer.
import type { Severity } from '../../../schema/vocabulary.ts';
import type { NoteEntry, NoteFact, NotesBlock } from '../model/notes.ts';
import { isLifecycleRow } from '../retirements/rows.ts';
import type { Calendar } from '../retirements/sentences.ts';
import { deadlinesOf, deadlinesOfRow } from './deadlines.ts';
import { type HeadingMeaning, speaksOfModels } from './scopes.ts';
import { ARROW, readListed, readStatements, type Statement } from './statements.ts';
import { noteFactsOf } from './targets.ts';
import { tokenize, wordAt } from './tokens.ts';
import type { StatedAction } from './vocabulary.ts';

/** Most entries add or fix something, and need no parsing. */
const SIGN_OF_BREAK =
  /remov|drop|delet|deprecat|renam|\bmov|replac|retir|sunset|discontinu|decommission|shut|no longer|required|nullable|mandatory|chang\w+ (?:the )?type/i;
const HOUSEKEEPING_SCOPE =
  /^\W*(?:\w+\()?(?:docs?|tests?|ci|build|style|internal|examples?|deps(?:-dev)?|dev deps|readme|lint|meta|actions)\b[^ ]{0,30}[:\])]/i;
const LONGEST_READ = 20_000;

export function readEntry(
  block: NotesBlock,
  markedBreaking: boolean,
  setting: HeadingMeaning,
  calendar: Calendar,
): NoteEntry {
  const entry: NoteEntry = {
    text: block.text,
    line: block.line,
    markedBreaking,
    severity: 'info',
    action: 'changed',
    facts: [],
  };
  if (block.cells && isLifecycleRow(block.cells)) {
    const { label, ...days } = deadlinesOfRow(block.cells, calendar) ?? {};
    if (label === undefined) return entry;
    const facts: NoteFact[] = label ? [{ action: 'deprecated', target: { kind: 'other', name: label } }] : [];
    const stops = markedBreaking || ('sunsetOn' in days && days.sunsetOn);
    return { ...entry, ...days, facts, action: 'deprecated', severity: stops ? 'breaking' : 'risky' };
  }

  const text = block.text.slice(0, LONGEST_READ);
  if (/^\W*(?:add|new\b|introduc)/i.test(text)) entry.action = 'added';
  if (!markedBreaking && (setting.housekeeping || HOUSEKEEPING_SCOPE.test(text))) return entry;
  const dated = deadlinesOf(text, calendar);
  if (!markedBreaking && !setting.action && !dated.sunsetOn && !SIGN_OF_BREAK.test(text)) return entry;

  const tokens = tokenize(text);
  const said = readStatements(tokens).filter((statement) => markedBreaking || isNews(statement, text));
  const mayList = said.length === 0 && entry.action !== 'added';
  const implied = setting.action ?? (markedBreaking && ARROW.test(wordAt(tokens, 1)) ? 'moved' : undefined);
  const listed = mayList && implied ? readListed(tokens, implied) : undefined;
  const statements = listed ? [listed] : said;
  const aboutModels = setting.aboutModels || speaksOfModels(text);
  const facts = distinct(statements.flatMap((statement) => noteFactsOf(statement, aboutModels)));
  const ends = statements.some(({ action }) => action === 'removed' || action === 'deprecated');
  const sunsetOn = dated.sunsetOn ?? (ends ? setting.sunsetOn : undefined);

  return {
    ...entry,
    severity: markedBreaking || sunsetOn ? 'breaking' : severityOf(statements, facts),
    action: facts[0]?.action ?? statements[0]?.action ?? (sunsetOn ? 'deprecated' : entry.action),
    facts: facts.map((fact) =>
      sunsetOn && fact.action !== 'added' && fact.action !== 'changed'
        ? { ...fact, end: { basis: 'stated', on: sunsetOn } }
        : fact,
    ),
    sunsetOn,
    deprecatedOn: ends ? (dated.deprecatedOn ?? setting.deprecatedOn) : undefined,
  };
}

/** The entry with what the reader of retirements found in it, which knows better whose date is whose. */
export function withRetirements(entry: NoteEntry, retirements: NoteFact[] = []): NoteEntry {
  // With no date, an entry that is already understood gains nothing.
  const adds = ({ end, target }: NoteFact) => end?.on || end?.basis === 'called-off' || target.models;
  const retiredValue = ({ kind, name }: NoteFact['target']) =>
    kind === 'value' && retirements.some(({ target }) => target.name === name);
  const isUnderstood = entry.facts.some(
    ({ target }) => !/^(?:other|symbol)$/.test(target.kind) && !retiredValue(target),
  );
  if (!retirements.some(adds) && (isUnderstood || retirements.length === 0)) return entry;
  const named = new Set(retirements.map(({ target }) => target.name));
  const members = entry.facts.filter(
    ({ target }) => /^(?:property|parameter|webhook)$/.test(target.kind) && !named.has(target.name),
  );
  const facts = distinct([...members, ...retirements]);
  const [sunsetOn] = facts.flatMap(({ end }) => end?.on ?? []).sort();
  const breaks = facts.some(({ action, target }) => action === 'removed' || target.models) || sunsetOn;
  const spared = facts.every(({ end }) => end?.basis === 'called-off');
  return {
    ...entry,
    facts,
    sunsetOn,
    deprecatedOn: retirements[0]?.end?.deprecatedOn,
    action: facts[0]?.action ?? entry.action,
    severity: breaks || entry.markedBreaking ? 'breaking' : spared ? 'info' : 'risky',
  };
}

/** Unmarked, an addition is no news, and a change is only if it tightens the contract. */
function isNews({ action, subjects, owners, outward, replacements, retiring }: Statement, text: string): boolean {
  if (action === 'added') return false;
  if (action === 'changed') {
    // A required member of a response type is only a firmer promise.
    const received = [...subjects, ...owners].some((name) => /^[A-Z].*\./.test(name)) && !/Params|Request/.test(text);
    const demands = /\b(?:required|mandatory)\b(?! to optional)/.test(text) && !received;
    return subjects.length > 0 && (demands || /\b(?:nullable|type of)\b/.test(text));
  }
  if (action === 'moved') return subjects.length > 0 ? replacements.length > 0 : outward && /renam/i.test(text);
  return subjects.length > 0 || outward || retiring || action === 'deprecated';
}

/** A bare "Remove `x`" may be about the project's insides, so it is only a risk. */
function severityOf(statements: Statement[], facts: NoteFact[]): Severity {
  const takesAway = ({ action }: { action: StatedAction }) => action === 'removed' || action === 'moved';
  const plainly = statements.some(
    (statement) => takesAway(statement) && statement.outward && statement.subjects.length > 0,
  );
  const placed = facts.some(
    (fact) => takesAway(fact) && (fact.target.owners || fact.target.path || fact.target.kind === 'value'),
  );
  if (plainly || placed) return 'breaking';
  return statements.length > 0 ? 'risky' : 'info';
}

/** "Deprecated and renamed" is one fact: the later verb, with any replacement that either gave. */
function distinct(facts: NoteFact[]): NoteFact[] {
  const byTarget = new Map<string, NoteFact>();
  for (const fact of facts) {
    const key = JSON.stringify(fact.target);
    const earlier = byTarget.get(key);
    const holds = earlier?.end?.on && !fact.end?.on && fact.end?.basis !== 'called-off' ? earlier : fact;
    byTarget.set(key, { ...holds, replacement: fact.replacement ?? earlier?.replacement });
  }
  return [...byTarget.values()];
}
