// What headings, lead-ins and list items say about the entries under them.
import { singular } from '../../../text/names.ts';
import { LABEL_LEVEL, type NoteEntry, type NotesBlock } from '../model/notes.ts';
import type { Calendar } from '../retirements/sentences.ts';
import { type Deadlines, dayAlone } from './deadlines.ts';
import { marksEntry, marksHeading, marksSection } from './marks.ts';
import { type StatedAction, VERBS } from './vocabulary.ts';

export interface HeadingMeaning extends Deadlines {
  /** As in "Removed", or "The following are deprecated:". */
  action?: StatedAction;
  /** Whether that action is a shutdown, and not only a deprecation. */
  ends?: boolean;
  aboutModels?: boolean;
  /** As in "Documentation" or "Tests". */
  housekeeping?: boolean;
}

export interface HeadingScope extends HeadingMeaning {
  /** The depth of the blocks that it governs. */
  depth: number;
  level: number;
  /** `all` calls each of its items breaking. Under `some`, those that say nothing more are only detail. */
  marks?: 'all' | 'some';
  /** Under a marked heading: the entries so far. */
  section?: NoteEntry[];
}

const ITEM_LEVEL = 0;
const LEAD_IN_LEVEL = LABEL_LEVEL + 1;
const HOUSEKEEPING =
  /^\W*(?:docs?|documentation|tests?|testing|ci|continuous integration|build system|styles?|internal(?: changes)?|dependenc\w+|new contributors)\W*$/i;

export const speaksOfModels = (text: string) => /\bmodels?\b/i.test(text);

export function releaseScope(title: string): HeadingScope {
  return { depth: 0, level: ITEM_LEVEL, aboutModels: speaksOfModels(title) };
}

/** Headings have a level, and so has a paragraph that introduces a list. */
function levelOf({ kind, text, level }: NotesBlock): number | undefined {
  if (kind !== 'paragraph') return kind === 'heading' ? level : undefined;
  return text.endsWith(':') || /^\W*breaking changes?\W*$/i.test(text) ? LEAD_IN_LEVEL : undefined;
}

/** A heading or lead-in with no news of its own, such as "Bug fixes". */
export function isLabel(block: NotesBlock): boolean {
  const { kind, text } = block;
  if (kind === 'heading' && /breaking changes/i.test(text)) return true;
  return levelOf(block) !== undefined && text.split(' ', 7).length <= 6 && !text.includes('`');
}

export function endsScope(block: NotesBlock, scope: HeadingScope): boolean {
  if (scope.depth !== block.depth) return scope.depth > block.depth;
  return (block.kind === 'heading' || block.kind === 'paragraph') && scope.level >= (levelOf(block) ?? LEAD_IN_LEVEL);
}

/** The scope that a block opens, if it opens one. `entry` is what was read from the block itself. */
export function scopeUnder(
  block: NotesBlock,
  entry: NoteEntry,
  above: HeadingScope,
  calendar: Calendar,
): HeadingScope | undefined {
  const { kind, text, depth } = block;
  const level = levelOf(block);
  if (kind === 'item') {
    // An item that is only a label, as in "Breaking changes:" or "Payments", passes the mark on to its own items.
    const passes = entry.markedBreaking && text.split(' ', 4).length <= 3 && !/^[\da-f]{7,}:$/.test(text);
    const marks = passes ? 'all' : entry.markedBreaking || above.marks ? 'some' : undefined;
    return { ...settingUnder(block, entry, above, calendar), depth: depth + 1, level: ITEM_LEVEL, marks };
  }
  if (level === undefined)
    return marksSection(text) ? { ...above, depth, level: LEAD_IN_LEVEL, marks: 'all' } : undefined;

  const marked = kind === 'heading' || isLabel(block) ? marksHeading(text) : marksSection(text) || marksEntry(text);
  const restarts = above.marks !== undefined && level < LABEL_LEVEL;
  return {
    ...settingUnder(block, entry, above, calendar),
    depth,
    level,
    marks: marked || restarts ? 'all' : above.marks,
    section: marked ? [] : above.section,
  };
}

function settingUnder(
  { kind, text }: NotesBlock,
  entry: NoteEntry,
  above: HeadingMeaning,
  calendar: Calendar,
): HeadingMeaning {
  const introduces = kind === 'heading' || text.endsWith(':') || /\bfollowing\b/.test(text);
  const general = {
    aboutModels: above.aboutModels || (introduces && speaksOfModels(text)),
    housekeeping: above.housekeeping || (kind === 'heading' && HOUSEKEEPING.test(text)),
  };
  const day = above.action && dayAlone(text, calendar);
  if (day) return { ...general, action: above.action, [above.ends ? 'sunsetOn' : 'deprecatedOn']: day };

  const action = introduces && entry.facts.length === 0 ? actionNamed(text, entry) : undefined;
  if (!action) return { ...general, action: kind === 'heading' ? above.action : undefined };
  const ends = /remov|retir|sunset|shut|discontinu/i.test(text);
  return { ...general, action, ends, sunsetOn: entry.sunsetOn, deprecatedOn: entry.deprecatedOn };
}

/** "Removed", "Deprecations", or a lead-in that is itself a statement. */
function actionNamed(text: string, entry: NoteEntry): StatedAction | undefined {
  const words = text.toLowerCase().match(/[a-z]+/g) ?? [];
  const labelled = words.length <= 3 ? words.map((word) => VERBS.get(singular(word))) : [];
  const actions = entry.severity === 'info' ? labelled : [...labelled, entry.action];
  // "Deprecations and removals" says no more than the milder of the two.
  return (['deprecated', 'removed', 'moved'] as const).find((action) => actions.includes(action));
}
