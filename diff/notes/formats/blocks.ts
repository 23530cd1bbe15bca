// What the Markdown and HTML readers share in making blocks.
import type { NotesBlock } from '../model/notes.ts';

/** One line, without the invisible characters that sites put in headings. */
export function tidy(text: string): string {
  return text
    .replace(/[\u00ad\u200b\u2060\ufeff¶]/g, '')
    .replace(/\s{2,}|[^\S ]/g, ' ')
    .trim();
}

export function rowBlock(columns: string[], texts: string[], place: Pick<NotesBlock, 'line' | 'depth'>): NotesBlock {
  const cells = texts.map((text, index) => ({ column: columns[index] ?? '', text }));
  return { kind: 'row', text: texts.filter(Boolean).join(' | '), cells, ...place };
}

/** Gives the line of each offset. Offsets in rising order cost one pass over the text in all. */
export function lineCounter(text: string): (offset: number) => number {
  let line = 1;
  let nextBreak = text.indexOf('\n');
  return (offset) => {
    for (; nextBreak !== -1 && nextBreak < offset; line += 1) nextBreak = text.indexOf('\n', nextBreak + 1);
    return line;
  };
}
