import type { Node } from 'oxc-parser';

type Span = Pick<Node, 'start' | 'end'>;

/** The order of edits at one offset. */
const PHASE = { close: 0, insert: 1, open: 2, replace: 3 };

interface Edit extends Span {
  text: string;
  phase: number;
  /** Within a phase: inner wrappers close first, and outer ones open first. */
  rank: number;
}

/** Changes to a text, by offsets into the original. Of two edits of one span, the first is the outer, or wins. */
export class Edits {
  private readonly edits: Edit[] = [];

  constructor(readonly original: string) {}

  textOf({ start, end }: Span): string {
    return this.original.slice(start, end);
  }

  wrap({ start, end }: Span, before: string, after: string): void {
    this.edits.push({ start, end: start, text: before, phase: PHASE.open, rank: start - end });
    // The sort is stable, so of two equal spans the later closes first.
    this.edits.unshift({ start: end, end, text: after, phase: PHASE.close, rank: end - start });
  }

  /** For a statement or a class member, which nothing at that offset may enclose. */
  insert(offset: number, text: string): void {
    this.edits.push({ start: offset, end: offset, text, phase: PHASE.insert, rank: 0 });
  }

  replace({ start, end }: Span, text: string): void {
    this.edits.push({ start, end, text, phase: PHASE.replace, rank: 0 });
  }

  toString(): string {
    let text = '';
    let copied = 0;
    for (const edit of this.edits.toSorted((a, b) => a.start - b.start || a.phase - b.phase || a.rank - b.rank)) {
      if (edit.start < copied) continue;
      text += this.original.slice(copied, edit.start) + edit.text;
      copied = edit.end;
    }
    return text + this.original.slice(copied);
  }
}
