import type { Node } from 'oxc-parser';

type Span = Pick<Node, 'start' | 'end'>;

interface Edit extends Span {
  text: string;
  /** Among edits at one offset: what closes comes first, inner before outer; then what opens, outer before inner. */
  order: number;
}

const FAR = 1e9;

/** Changes to a text, by offsets into the original. Of two edits of one span, the first is the outer, or wins. */
export class Edits {
  private readonly edits: Edit[] = [];

  constructor(readonly original: string) {}

  textOf({ start, end }: Span): string {
    return this.original.slice(start, end);
  }

  wrap({ start, end }: Span, before: string, after: string): void {
    const size = end - start - this.edits.length / FAR;
    this.edits.push({ start, end: start, text: before, order: -size });
    this.edits.push({ start: end, end, text: after, order: size - 2 * FAR });
  }

  /** For a statement or a class member, which nothing at that offset may enclose. */
  insert(offset: number, text: string): void {
    this.edits.push({ start: offset, end: offset, text, order: -FAR });
  }

  replace({ start, end }: Span, text: string): void {
    this.edits.push({ start, end, text, order: 0 });
  }

  toString(): string {
    let text = '';
    let copied = 0;
    for (const edit of this.edits.toSorted((a, b) => a.start - b.start || a.order - b.order)) {
      if (edit.start < copied) continue;
      text += this.original.slice(copied, edit.start) + edit.text;
      copied = edit.end;
    }
    return text + this.original.slice(copied);
  }
}
