// Reads the rows of a table of retirements by the meaning of its columns.
import type { Retired } from '../../../specs/retired.ts';
import type { FoundDate } from '../model/dates.ts';
import { isModelId } from '../model/names.ts';
import type { TableCell } from '../model/notes.ts';
import { nameRunsIn } from './roles.ts';
import { type Calendar, sentencesIn } from './sentences.ts';
import { isVersionName, type NameHints, PLATFORM, withoutLabels } from './things.ts';
import { AT_LEAST } from './timing.ts';

type Role = 'replacement' | 'sunset' | 'deprecation' | 'status' | 'subject';

/** A column has the first role that its heading matches. */
const ROLES: [Role | undefined, RegExp][] = [
  ['sunset', /^(?:new|revised|updated) .*(?:date|deadline)|migrat\w+ (?:deadline|by)/i],
  [
    undefined,
    /price|cost|reason|notes?$|guide|provider|publisher|region|^(?:original|previous|old) .*date|(?:release|launch)(?:d| date)/i,
  ],
  [
    'replacement',
    /replace|successor|alternative|substitute|recommend|suggest|migrat\w+ (?:to|path|target)|upgrade|instead|redirect|^new\b|^use\b/i,
  ],
  [
    'subject',
    /^(?:retir|deprecat|remov|sunset|discontinu)\w* (?:model|endpoint|api|field|version|method|feature)s?(?: (?:id|name)s?)?$|^(?:model|endpoint|api|version)s? (?:being |to be )?(?:retir|deprecat|remov)ed$/i,
  ],
  [
    'sunset',
    /shut ?(?:down|off)|sunset|retire|\beol\b|end.of.(?:life|support|service)|remov|discontinu|decommission|expir|turn.?(?:down|off)|support(?:ed)? end|\b(?:until|through)\b|end date|last day|deadline/i,
  ],
  ['deprecation', /deprecat\w+(?: (?:date|on|since)\b.*)?$/i],
  ['status', /status|state$|stage|lifecycle$/i],
  [undefined, /date/i],
  [
    'subject',
    /model|system|endpoint|api|feature|name|version|\bid\b|field|parameter|method|resource|path|route|operation/i,
  ],
];
const SNAPSHOT = /^(?:(?:[a-z]+-)?\d{4}[\d-]*(?:-?preview)?|[a-z]+-preview|\d)$/;
/** A version that looks like a date, and what a cell goes on to say of an upgrade once it has given its own date. */
const NOT_THE_END = /\bversion:? [\w-]+|(?<=\d{4}\b.{0,200})\bupgrad\w+ to\b.*/gi;
const UNSURE = /tentative|estimated|expected|projected/i;

const roleOf = ({ column }: TableCell) => ROLES.find(([, pattern]) => pattern.test(column))?.[0];

export function isLifecycleRow(cells: TableCell[]): boolean {
  return cells.some((cell) => roleOf(cell) === 'sunset' || roleOf(cell) === 'deprecation');
}

export interface RetirementRow {
  things: Retired[];
  /** The words of the cells that say what the row is about. */
  label: string;
  successor?: Retired;
  shutdown?: FoundDate;
  deprecation?: FoundDate;
  /** The table has a column for shutdowns, so an empty cell there means that none is set. */
  tellsShutdowns: boolean;
  status?: 'active' | 'deprecated' | 'retired';
  /** The models whose snapshot this is, where the table gives the two in separate columns. */
  families: string[];
}

export function readRetirementRow(cells: TableCell[], hints: NameHints, calendar: Calendar): RetirementRow {
  const having = (role: Role) => cells.filter((cell) => roleOf(cell) === role);
  const status = statusOf(having('status')[0]?.text ?? '');
  const dayOf = (role: Role) =>
    having(role)
      .filter(({ column, text }) => !AT_LEAST.test(column) && !(status === 'active' && UNSURE.test(column + text)))
      .flatMap(({ text }) => datesOfCell(text, calendar))
      // Where regions differ, the first to lose it counts.
      .sort((a, b) => a.date.localeCompare(b.date))[0];

  const subjects = having('subject').length > 0 ? having('subject') : cells.filter((cell) => !roleOf(cell)).slice(0, 1);
  const ofModels = subjects.some(({ column }) => /model/i.test(column));
  const named = subjects.flatMap((cell) => thingsOfCell(cell, hints, calendar));
  const ids = named.filter(({ what }) => what === 'value');
  const others = named.filter(({ what }) => !(ofModels && what === 'api-version'));
  const version = subjects
    .find(({ column }) => /version/i.test(column) && !/\b(?:id|name)\b/i.test(column))
    ?.text.replaceAll('`', '');
  const hasSnapshot = version !== undefined && SNAPSHOT.test(version);
  const families = hasSnapshot ? ids.flatMap((id) => (id.what === 'value' && id.name !== version ? id.name : [])) : [];
  // A plain number is never part of an id.
  const snapshots = /^\d$/.test(version ?? '') ? [] : families.map((family) => `${family}-${version}`);
  const successors = having('replacement').flatMap((cell) =>
    thingsOfCell(cell, { ...hints, models: ofModels }, calendar),
  );
  const method = /^[A-Z]{3,6}$/.exec(
    subjects.find(({ column }) => /method/i.test(column))?.text.replaceAll('`', '') ?? '',
  )?.[0];
  const things = (ids.length > 0 ? ids : withoutLabels(others)).map((thing) =>
    thing.what === 'operation' ? { ...thing, method: thing.method ?? method } : thing,
  );
  return {
    things: families.length > 0 ? snapshots.map((name) => ({ what: 'value', name })) : things,
    label: subjects.map(({ text }) => text).join(' '),
    successor: successors.find(({ what }) => what === 'value') ?? successors[0],
    shutdown: dayOf('sunset'),
    deprecation: dayOf('deprecation'),
    tellsShutdowns: having('sunset').length > 0,
    status,
    families,
  };
}

function statusOf(text: string): RetirementRow['status'] {
  if (/retired|sunset|removed|shut ?down|discontinued|end.of.life/i.test(text)) return 'retired';
  if (/deprecat/i.test(text)) return 'deprecated';
  return /\b(?:active|current|stable|available|ga|supported|latest)\b/i.test(text) ? 'active' : undefined;
}

/** Without those that are struck out, only promised, or a remark in brackets. */
function datesOfCell(text: string, calendar: Calendar): FoundDate[] {
  const hints = { models: false, versioned: true, api: false };
  return sentencesIn(text.replaceAll('`', '').replace(NOT_THE_END, ''), hints, calendar).flatMap(({ shape, dates }) => {
    const held = [...dates].filter(([at]) => {
      const [before, after] = [shape.slice(0, at).replace(/.*¤/, ''), shape.slice(at + 1)];
      const remark = /¤.*\([^)]*$/.test(shape.slice(0, at)) && !/\b(?:to|until|now) $/.test(before);
      const replaced = /^\W*(?:(?:\w+ )?(?:to|until|now) )?¤/.test(after) && !/^ ?[,;/]/.test(after);
      return !(remark || replaced || AT_LEAST.test(before) || AT_LEAST.test(after.slice(0, 18)));
    });
    return held.map(([, found]) => found);
  });
}

function thingsOfCell({ column, text }: TableCell, around: NameHints, calendar: Calendar): Retired[] {
  if (/parameter|field|propert/i.test(column) || PLATFORM.test(column)) return [];
  const models = /model/i.test(column) || (around.models && !/version|endpoint|method|feature/i.test(column));
  const hints = { ...around, models };
  const inProse = (words: string) =>
    sentencesIn(words, hints, calendar)
      .flatMap(nameRunsIn)
      .filter(({ role }, index) => role === 'subject' || role === 'topic' || (role === 'successor' && index === 0))
      .flatMap(({ things }) => things.flat());
  const plain = text.replace(/\([^()]*\)|[`*†‡]/g, '').trim();
  if (/version|release/i.test(column) && plain.split(/, | and /).every(isVersionName)) {
    return plain.split(/, | and /).map((name) => ({ what: 'api-version', name, api: around.apiName }));
  }
  if (/version/i.test(column) && !models && /\d (?:and|or) (?:earlier|older|below)|\d ?(?:through|–) ?v?\d/.test(plain))
    return inProse(`API versions ${plain.replace(/^(?:API )?versions? /i, '')}`);
  const numbered = /version/i.test(column) ? /\((20\d{4})\)/.exec(text)?.[1] : undefined;
  if (numbered) return [{ what: 'api-version', name: numbered, api: around.apiName }];
  if (/endpoint|path|route/i.test(column) && /^\/?\w+(?:\/[\w{}:]+)+$|^\/\w+$/.test(plain)) {
    return inProse(`\`${plain.replace(/^\/?/, '/')}\``);
  }
  if (/method/i.test(column) && /^[a-z]\w*(?:\.[\w*]+)+$/.test(plain)) return [{ what: 'rpc-method', name: plain }];
  if (text.includes('`') || !models) return inProse(text.replace(/[*†‡]`/g, '`'));

  // "Atlas 2 (atlas-2-0301)"
  const bracketed = /\(([a-z][^\s()]*\d[^\s()]*)\)/.exec(text)?.[1];
  if (bracketed && isModelId(bracketed) && !isModelId(plain)) return [{ what: 'value', name: bracketed }];
  return plain.split(/ ?[,;|] ?(?:and |or )?| (?:and|or) /).flatMap((part): Retired[] => {
    const words = part.split(' ');
    if (/^(?:|none|n\/a|tb[ad]|-+|—|all)$/i.test(part)) return [];
    if (words.every(isModelId) || /^[a-z][\w.:/@]*$/.test(part)) return words.map((name) => ({ what: 'value', name }));
    const isName =
      /^[A-Z]/.test(part) && words.length <= 7 && !/API|: |\/|\b(?:on|for|of|with|the|in|to|guide|models)\b/.test(part);
    return isName && /model/i.test(column) ? [{ what: 'model-name', name: part }] : inProse(part);
  });
}
