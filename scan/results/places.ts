import type { Place, Span } from '../../languages/places.ts';
import type { Repository } from '../modules/repository.ts';

/** Turns offsets into lines and columns. */
export class Places {
  readonly #starts = new Map<string, number[]>();

  constructor(private readonly repository: Repository) {}

  of({ file, span }: { file: string; span: Span }): Place {
    const starts = this.#starts.get(file) ?? [
      0,
      ...Array.from(this.repository.text(file).matchAll(/\r\n?|\n/g), ({ 0: end, index }) => index + end.length),
    ];
    this.#starts.set(file, starts);
    const index = starts.findLastIndex((start) => start <= span.start);
    return { file, line: index + 1, column: span.start - (starts[index] ?? 0) + 1 };
  }

  /** Source text on one line, with no arguments, as in `db.update().set`. */
  label({ file }: { file: string }, { start, end }: Span): string {
    let text = this.repository.text(file).slice(start, end);
    for (let shorter = ''; shorter !== text; ) [shorter, text] = [text, text.replace(/\([^()]*\)/g, '\0')];
    return text.replace(/\s+/g, '').replaceAll('\0', '()');
  }

  /** The span of a quoted name without its quotes. */
  unquoted({ file, span: { start, end } }: { file: string; span: Span }): Span {
    const quote = /^[a-z]?['"`]/.exec(this.repository.text(file).slice(start, Math.min(start + 2, end)))?.[0];
    return quote ? { start: start + quote.length, end: end - 1 } : { start, end };
  }
}
