// Reads a row of a deprecation table by the meaning of its columns.
import { type DateOrder, findDates } from '../model/dates.ts';
import type { NoteEntry, NoteFact, TableCell } from '../model/notes.ts';
import { operationOf } from './targets.ts';
import { isModelId } from './tokens.ts';

type Role = 'replacement' | 'sunset' | 'deprecation' | 'subject';

/** A column has the first role that its heading matches. */
const ROLES: [Role | undefined, RegExp][] = [
  ['replacement', /replace|successor|alternative|recommend|migrat|upgrade|instead|^new\b/i],
  [undefined, /price|cost|reason|notes?$/i],
  [
    'sunset',
    /shut ?down|sunset|retire|\beol\b|end.of.(?:life|support)|remov|discontinu|decommission|support(?:ed)? (?:ends|until)|(?:available|accessible) until|end date/i,
  ],
  ['deprecation', /deprecat\w+(?: (?:date|on|since)\b.*)?$/i],
  ['subject', /model|system|endpoint|api|feature|name|version|\bid\b|field|parameter|method|resource/i],
];
/** A promise to keep something at least until a day is no shutdown. */
const AT_LEAST = /no(?:t)? (?:sooner|earlier|before)|at (?:the )?(?:earliest|least)/i;

function roleOf({ column }: TableCell): Role | undefined {
  const role = ROLES.find(([, pattern]) => pattern.test(column))?.[0];
  // "Retired model" holds the model.
  return role === 'sunset' && /^\w+ (?:model|endpoint|api|field)s?$/i.test(column) ? 'subject' : role;
}

export function isLifecycleRow(cells: TableCell[]): boolean {
  return cells.some((cell) => roleOf(cell) === 'sunset' || roleOf(cell) === 'deprecation');
}

/** Undefined unless the row gives a day on which something is deprecated or stops. */
export function readRow(
  cells: TableCell[],
  order: DateOrder,
): Pick<NoteEntry, 'facts' | 'sunsetOn' | 'deprecatedOn'> | undefined {
  const having = (role: Role) => cells.filter((cell) => roleOf(cell) === role);
  const dayOf = (role: Role) => {
    const certain = having(role).filter(({ text }) => !AT_LEAST.test(text));
    // Where regions differ, the first to lose it counts.
    return certain.flatMap(({ text }) => findDates(text, order).map(({ date }) => date)).sort()[0];
  };
  const [sunsetOn, deprecatedOn] = [dayOf('sunset'), dayOf('deprecation')];
  if (!sunsetOn && !deprecatedOn) return undefined;

  const subjects = having('subject').length > 0 ? having('subject') : cells.filter((cell) => !roleOf(cell)).slice(0, 1);
  const successors = having('replacement');
  const [path] = successors.flatMap(({ text }) => namesIn(text));
  const replacement = path ? { path, cardinality: 'one' as const } : undefined;
  const fact = (target: NoteFact['target']): NoteFact => ({ action: 'deprecated', target, replacement });

  const facts = subjects.flatMap(({ column, text }) =>
    namesIn(text).map((name) => {
      const operation = operationOf(name);
      if (operation) return fact({ kind: 'operation', ...operation });
      // "New training on `x`" ends one use of `x`, and not `x`.
      const isValue = (isModelId(name) || /model/i.test(column)) && !/^[^`]*\w \w[^`(]*`/.test(text);
      return fact(isValue ? { kind: 'value', name } : { kind: 'other', name: text });
    }),
  );
  const label = subjects.map(({ text }) => text).join(' ');
  return { facts: facts.length > 0 || !label ? facts : [fact({ kind: 'other', name: label })], sunsetOn, deprecatedOn };
}

/** The code in a cell or, where there is none, its text if that is a list of ids or paths. */
function namesIn(text: string): string[] {
  const code = Array.from(text.matchAll(/`([^`]+)`/g), ([, name = '']) => name);
  const listed = code.length > 0 ? code : text.replace(/\([^()]*\)/g, '').split(/,|\b(?:and|or) /);
  const names = listed.map((name) => name.trim().replace(/[*†]$/, '')).filter(Boolean);
  const isName = (name: string) => operationOf(name) ?? (/^[a-z][\w.:/@-]*$/.test(name) || isModelId(name));
  const found = names.filter((name) => isName(name) && !/^(?:none|n\/a|tbd)$/.test(name));
  // "Atlas 2 (atlas-2-0301)"
  const bracketed = /\(([a-z][^\s()]*\d[^\s()]*)\)/.exec(text)?.[1];
  return found.length === 0 && bracketed && isModelId(bracketed) ? [bracketed] : found;
}
