// Reads a release's blocks into entries, each in the light of the headings and list items above it.
import type { DateOrder } from '../dates.ts';
import { type Block, type Entry, LABEL_LEVEL } from '../model.ts';
import { readEntry, type Setting } from './entry.ts';
import { marksEntry, marksHeading, marksSection } from './marks.ts';
import { type Action, VERBS } from './vocabulary.ts';

/** A heading, lead-in or list item, for as long as what follows belongs to it. */
interface Scope extends Setting {
  /** The depth of the blocks that it governs. */
  depth: number;
  level: number;
  /** `all` calls each of its items breaking. Under `telling`, those that say nothing more are only detail. */
  marks?: 'all' | 'telling';
  /** A marked heading that nothing under it has answered for yet. */
  unanswered?: Entry[];
}

const LEAD_IN_LEVEL = LABEL_LEVEL + 1;
const ITEM_LEVEL = 0;
const HOUSEKEEPING =
  /^\W*(?:docs?|documentation|tests?|testing|ci|continuous integration|build system|styles?|internal(?: changes)?|dependenc\w+|new contributors)\W*$/i;
/** Furniture that changes by itself, or says nothing. */
const FURNITURE =
  /^\W*(?:full changelog\b.{0,200}|(?:last )?(?:updated|modified|edited)(?: on)?:? (?:\w+ \w+ ago|[\w ,/-]{0,12}\d{4}\b.{0,20})|(?:\w+ )?(?:\d+|an?) \w+ ago|\d+ min(?:ute)?s? read|(?:was|is) this (?:page )?helpful.{0,20}|edit this page|read more|on this page|back to top|none|n\/a|(?:©|copyright).{0,120})?\W*$/i;

export function readEntries(blocks: Block[], title: string, order: DateOrder): Entry[] {
  const entries: Entry[] = [];
  const root: Scope = { depth: 0, level: ITEM_LEVEL, aboutModels: /\bmodels?\b/i.test(title) };
  const scopes = [root];
  const current = () => scopes.at(-1) ?? root;
  const leaveWhile = (ended: (scope: Scope) => boolean) => {
    while (scopes.length > 1 && ended(current())) answer(scopes.pop()?.unanswered, current().unanswered);
  };

  for (const block of blocks) {
    const { kind, text, depth } = block;
    const level = levelOf(block);
    leaveWhile(
      (scope) =>
        scope.depth > depth ||
        (scope.depth === depth &&
          scope.level >= (level ?? (kind === 'paragraph' ? LEAD_IN_LEVEL : Number.POSITIVE_INFINITY))),
    );
    if (kind === 'end' || kind === 'component' || (text.length < 250 && !/[⚠💥]/u.test(text) && FURNITURE.test(text))) {
      if (/^\W*(?:none|n\/a)/i.test(text)) current().unanswered?.splice(0);
      continue;
    }
    const above = current();
    const isLabel = level !== undefined && isOnlyLabel(block);
    const marksBelow =
      level !== undefined &&
      (isLabel || kind === 'heading' ? marksHeading(text) : marksSection(text) || marksEntry(text));
    const own = marksEntry(text) && !(level !== undefined && marksSection(text));
    const inherited = above.marks === 'all' && kind !== 'paragraph' && kind !== 'heading' && !deniesAll(text);
    const entry = readEntry(block, own || inherited, above, order);
    if (above.marks && entry.severity !== 'info') Object.assign(entry, { markedBreaking: true, severity: 'breaking' });

    const isEntry = !isLabel || entry.facts.length > 0 || entry.sunsetOn !== undefined;
    if (isEntry) entries.push(entry);
    if (isEntry && !deniesAll(text)) above.unanswered?.push(entry);

    if (level !== undefined) {
      const marks = marksBelow || (above.marks && kind === 'heading' && level !== LABEL_LEVEL) ? 'all' : above.marks;
      scopes.push({
        ...settingUnder(block, entry, above),
        depth,
        level,
        marks,
        unanswered: marksBelow ? [] : above.unanswered,
      });
    } else if (kind === 'paragraph' && marksSection(text) && above !== root) above.marks = 'all';
    else if (kind === 'item') {
      // An item that is only a label, as in "Breaking changes:" or "Payments", passes the mark on to its own items.
      const passes = entry.markedBreaking && text.split(' ', 4).length <= 3 && !/^[\da-f]{7,}:$/.test(text);
      const marks = passes ? 'all' : entry.markedBreaking || above.marks ? 'telling' : undefined;
      scopes.push({ ...settingUnder(block, entry, above), depth: depth + 1, level: ITEM_LEVEL, marks });
    }
  }
  leaveWhile(() => true);
  return entries;
}

/** The entry that a release's title and tags make. Undefined when they give only a version and a date. */
export function readTitle(opening: Block, bare: boolean, order: DateOrder): Entry | undefined {
  const tagged = opening.tags?.some(marksHeading) ?? false;
  if (opening.text === '' || (bare && !tagged)) return undefined;
  const entry = readEntry(opening, tagged || marksHeading(opening.text), {}, order);
  const deprecates = entry.severity === 'info' && opening.tags?.some((tag) => /deprecat|sunset|retire/i.test(tag));
  return deprecates ? { ...entry, severity: 'risky', action: 'deprecated' } : entry;
}

/** Headings have a level, and so has a paragraph that introduces a list. */
function levelOf({ kind, text, level }: Block): number | undefined {
  if (kind === 'heading') return level;
  if (kind !== 'paragraph') return undefined;
  return text.endsWith(':') || /^\W*breaking changes?\W*$/i.test(text) ? LEAD_IN_LEVEL : undefined;
}

function isOnlyLabel({ kind, text }: Block): boolean {
  if (kind === 'heading' && /breaking changes/i.test(text)) return true;
  return text.split(' ', 7).length <= 6 && !text.includes('`');
}

const deniesAll = (text: string) => /^\W*(?:there (?:are|were) )?no (?:\w+ )?(?:breaking )?changes?\b/i.test(text);

/** Where a "Breaking changes" section is all prose, its first paragraph stands for it. */
function answer(entries: Entry[] | undefined, outer: Entry[] | undefined): void {
  const first = entries?.[0];
  if (!first || entries === outer || entries.some(({ markedBreaking }) => markedBreaking)) return;
  Object.assign(first, { markedBreaking: true, severity: 'breaking' });
}

function settingUnder({ kind, text }: Block, entry: Entry, above: Setting): Setting {
  const introduces = kind === 'heading' || text.endsWith(':') || /\bfollowing\b/.test(text);
  const action = introduces && entry.facts.length === 0 ? actionNamed(text, entry) : undefined;
  return {
    action: action ?? (kind === 'heading' ? above.action : undefined),
    sunsetOn: action ? entry.sunsetOn : undefined,
    aboutModels: above.aboutModels || (introduces && /\bmodels?\b/i.test(text)),
    housekeeping: above.housekeeping || (kind === 'heading' && HOUSEKEEPING.test(text)),
  };
}

/** "Removed", "Deprecations", or a lead-in that is itself a statement. */
function actionNamed(text: string, entry: Entry): Action | undefined {
  const words = text.toLowerCase().match(/[a-z]+/g) ?? [];
  const labelled = words.length <= 3 ? words.map((word) => VERBS.get(word.replace(/s$/, ''))) : [];
  const actions = entry.severity === 'info' ? labelled : [...labelled, entry.action];
  return actions.find((action) => action === 'removed' || action === 'deprecated' || action === 'moved');
}
