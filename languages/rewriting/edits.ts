// Changes to a file's text that leave the rest of it as it was.
import type { Span } from '../places.ts';

/** `text` has `\n` line endings, whatever the file's are. */
export interface Edit extends Span {
  text: string;
}

export const insertion = (at: number, text: string): Edit => ({ start: at, end: at, text });
export const replacing = ({ start, end }: Span, text: string): Edit => ({ start, end, text });

export function withLineEndingsOf(original: string, text: string): string {
  return text.replace(/\r?\n/g, /\r?\n/.exec(original)?.[0] ?? '\n');
}

/** Insertions at one place keep their order. Undefined where two edits overlap. */
export function applyEdits(text: string, edits: Edit[]): string | undefined {
  let [result, done] = ['', 0];
  for (const edit of edits.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    if (edit.start < done) return undefined;
    result += text.slice(done, edit.start) + withLineEndingsOf(text, edit.text);
    done = edit.end;
  }
  return result + text.slice(done);
}

/** Adds an item after the last of a list, on a line of its own if that one has. */
export function appending(text: string, last: Span, item: string): Edit {
  const isOnOwnLine = text.slice(text.lastIndexOf('\n', last.start) + 1, last.start).trim() === '';
  return insertion(last.end, `,${isOnOwnLine ? `\n${indentAt(text, last.start)}` : ' '}${item}`);
}

/** The indentation of the line that holds an offset. */
export function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', offset - 1) + 1))?.[0] ?? '';
}

/** One level of the file's indentation, judged by the first block that it opens. */
export function indentUnit(text: string, otherwise: string): string {
  return /^[^\s/*#].*[{:]\s*?\n([ \t]+)\S/m.exec(text)?.[1] ?? otherwise;
}

/** The quotation mark that the file uses more. */
export function quoteOf(text: string): string {
  return text.split("'").length > text.split('"').length ? "'" : '"';
}

/** The first of `names` that no variable in `code` has, or else the last with a number. */
export function freshName(code: string, names: string[]): string {
  const words = new Set(code.match(/(?<![\w$.'"])[\w$]+/g));
  let name = names.find((candidate) => !words.has(candidate));
  for (let number = 2; name === undefined || words.has(name); number += 1) name = `${names.at(-1)}${number}`;
  return name;
}
