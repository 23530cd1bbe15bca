// Reads a release's blocks into entries, each in the light of the headings and list items above it.
import type { NoteEntry, NoteFact, NotesBlock } from '../model/notes.ts';
import type { Calendar } from '../retirements/sentences.ts';
import { readEntry, withRetirements } from './entry.ts';
import { marksEntry, marksHeading, marksSection } from './marks.ts';
import { endsScope, type HeadingScope, isLabel, releaseScope, scopeUnder } from './scopes.ts';

/** What changes by itself on a page, or says nothing. */
const FURNITURE =
  /^\W{0,9}(?:full changelog\b.*|(?:last )?(?:updated|modified|edited)(?: on)?:? [\w ,/-]{0,12}\d{4}\b.{0,20}|(?:\w+:? ){0,3}(?:(?:\d+|an?) \w+ ago|yesterday|today|just now)|\d+ min(?:ute)?s? read|(?:was|is) this (?:page )?helpful.{0,20}|edit this page|read more|on this page|back to top|(?:©|copyright).{0,120})\W{0,9}$|^[^\p{L}\d]+$/iu;
const NOTHING = /^\W{0,9}(?:(?:none|n\/a)\W*$|(?:there (?:are|were) )?no (?:\w+ )?(?:breaking )?changes?\b)/i;

export function readEntries(
  blocks: NotesBlock[],
  title: string,
  calendar: Calendar,
  retirements: Map<NotesBlock, NoteFact[]>,
): NoteEntry[] {
  const entries: NoteEntry[] = [];
  const root = releaseScope(title);
  const scopes: HeadingScope[] = [];
  const sections = new Set<NoteEntry[] | undefined>();

  for (const [index, block] of blocks.entries()) {
    const { kind, text } = block;
    if (FURNITURE.test(text)) continue;
    scopes.length = scopes.findLastIndex((scope) => !endsScope(block, scope)) + 1;
    const above = scopes.at(-1) ?? root;
    const empty = NOTHING.test(text);
    const states = kind === 'heading' && text.split(' ', 3).length === 3 && !marksHeading(text);
    // Longer notes give each change a heading and prose, in place of an item.
    const isChange = kind === 'item' || kind === 'row' || (states && blocks[index + 1]?.kind === 'paragraph');
    const inherits = above.marks === 'all' && isChange && !empty;
    const read = readEntry(block, inherits || (marksEntry(text) && !marksSection(text)), above, calendar);
    const entry = withRetirements(read, retirements.get(block));
    if (above.marks) markUnlessInfo(entry);

    const tells = entry.facts.length > 0 || entry.sunsetOn !== undefined || (states && entry.severity !== 'info');
    // A heading with nothing under it is all that an index shows of a post.
    const alone = kind === 'heading' && index === blocks.length - 1 && entries.length === 0 && !marksHeading(text);
    if (!isLabel(block) || tells || alone) {
      entries.push(entry);
      if (!empty) above.section?.push(entry);
    }
    const scope = scopeUnder(block, entry, above, calendar);
    if (scope) scopes.push(scope);
    sections.add(scope?.section);
  }

  // Where a "Breaking changes" section is all prose, its first paragraph stands for it.
  for (const section of sections) {
    if (section?.[0] && !section.some(({ markedBreaking }) => markedBreaking)) mark(section[0]);
  }
  return entries;
}

/** The entry that a release's title and tags make. Undefined when they give only a version and a date. */
export function readTitle(
  opening: NotesBlock,
  bare: boolean,
  calendar: Calendar,
  retirements?: NoteFact[],
): NoteEntry | undefined {
  const tagged = opening.tags?.some(marksHeading) ?? false;
  if (opening.text === '' || (bare && !tagged)) return undefined;
  const entry = withRetirements(readEntry(opening, tagged || marksHeading(opening.text), {}, calendar), retirements);
  const deprecates = [opening.text, ...(opening.tags ?? [])].some((text) => /deprecat|sunset|retire/i.test(text));
  return deprecates && entry.severity === 'info' ? { ...entry, severity: 'risky', action: 'deprecated' } : entry;
}

/** A mark on a whole post or item does not make each of its sentences a breaking change. */
export function markUnlessInfo(entry: NoteEntry): void {
  if (entry.severity !== 'info') mark(entry);
}

function mark(entry: NoteEntry): void {
  entry.markedBreaking = true;
  entry.severity = 'breaking';
}
