// Finds the releases that are named by something other than a heading: a plain line, a list item or a table row.
import { type DateOrder, findDates } from './model/dates.ts';
import { readHeading } from './model/heading.ts';
import { LABEL_LEVEL, type NotesBlock } from './model/notes.ts';
import { isLifecycleRow } from './retirements/rows.ts';

const LONGEST_NAME = 80;
const PAGE_TITLE =
  /(?:change ?log|release notes|releases|history|what['’]s new)$|^(?:(?:product |latest )?updates|news|\d{4})$/i;

export function promoteLines(blocks: NotesBlock[], order: DateOrder): NotesBlock[] {
  const opensRelease = ({ kind, text, depth }: NotesBlock) =>
    kind === 'component' || (kind === 'heading' && depth === 0 && readHeading(text, order) !== undefined);
  const hasHeadings = blocks.some(opensRelease);
  const promoted: NotesBlock[] = [];
  let lifted = 0;
  let lastName = '';

  for (const [index, block] of blocks.entries()) {
    if (block.depth === 0) lifted = 0;
    const mayName = block.depth === 0 && (block.kind === 'paragraph' || (block.kind === 'item' && !hasHeadings));
    const name = mayName && block.text.length <= LONGEST_NAME ? readHeading(block.text, order) : undefined;
    const dated = hasHeadings || block.depth > 0 ? undefined : splitDated(block, order);
    if (name?.bare && (name.date ?? name.month ?? /^v|\..*\./i.test(block.text))) {
      const previous = promoted.at(-1);
      const label: NotesBlock = { ...block, kind: 'heading', level: LABEL_LEVEL };
      if (!name.version && previous && isTitleOf(previous, blocks[index + 1]) && !opensRelease(previous)) {
        promoted[promoted.length - 1] = {
          ...label,
          line: previous.line,
          text: `${name.date ?? name.month}: ${previous.text}`,
        };
      } else promoted.push(label);
      lifted = block.kind === 'item' ? 1 : 0;
    } else if (dated) {
      if (dated.name !== lastName) promoted.push({ ...block, kind: 'heading', level: LABEL_LEVEL, text: dated.name });
      promoted.push({ ...block, text: dated.text });
      lastName = dated.name;
    } else promoted.push(lifted ? { ...block, depth: block.depth - lifted } : block);
  }
  return promoted;
}

/** Blogs put the date either under a post's title or over it. */
function isTitleOf(previous: NotesBlock, next: NotesBlock | undefined): boolean {
  if (previous.kind !== 'heading' || PAGE_TITLE.test(previous.text)) return false;
  const level = previous.level ?? 0;
  return next?.kind !== 'heading' || (level > 1 && level < (next.level ?? 0));
}

/** "2024-05-01: Added exports", or a row of a history table. */
function splitDated(block: NotesBlock, order: DateOrder): { name: string; text: string } | undefined {
  if (block.cells) {
    const naming = block.cells.filter(({ column }) => /^(?:(?:release )?date|version|release)$/i.test(column));
    const describesChanges = block.cells.some(({ column }) => /change|description|notes|summary|details/i.test(column));
    const name = naming.map(({ text }) => text).join(' ');
    if (!describesChanges || isLifecycleRow(block.cells) || !readHeading(name, order)) return undefined;
    const told = block.cells.filter((cell) => cell.text && !naming.includes(cell));
    return { name, text: told.map(({ text }) => text).join('. ') };
  }
  if (block.kind !== 'item' && block.kind !== 'paragraph') return undefined;
  const [found] = findDates(block.text.slice(0, 30), order);
  const text = found && found.start <= 1 && /^\]? ?[-–—:] (.+)/.exec(block.text.slice(found.end))?.[1];
  return found && text ? { name: found.date, text } : undefined;
}
