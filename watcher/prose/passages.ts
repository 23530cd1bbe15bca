// A guide cut into passages that fit a model's context, and the search for a quote in one.
import { decodeCited } from '../../text/decode.ts';

const LONGEST_PASSAGE = 12_000;

export interface PassageLine {
  text: string;
  /** In the artifact, from 1. */
  line: number;
}

export type Passage = PassageLine[];

/** A page is read as its visible text, which is also what its quotes are checked against. */
export async function linesOf(bytes: Uint8Array, isPage: boolean, charset?: string): Promise<PassageLine[]> {
  const text = decodeCited(bytes, charset).replace(/\r\n?/g, '\n');
  if (isPage) return (await import('../../diff/notes/formats/html.ts')).pageBlocks(text, undefined);
  return text.split('\n').map((text, index) => ({ text, line: index + 1 }));
}

/** A passage that is half full ends before the next heading, so that a section tends to stay whole. */
export function passagesOf(lines: readonly PassageLine[]): Passage[] {
  const passages: Passage[] = [];
  let length = Number.POSITIVE_INFINITY;
  for (const line of lines) {
    if (length + line.text.length > LONGEST_PASSAGE / (/^#{1,3} /.test(line.text) ? 2 : 1)) {
      passages.push([]);
      length = 0;
    }
    passages.at(-1)?.push(line);
    length += line.text.length + 1;
  }
  return passages;
}

export const passageText = (passage: Passage) => passage.map(({ text }) => text).join('\n');

/** The passage's own words and their line, if the quote is word for word in it. Only line wrapping may differ. */
export function findQuote(passage: Passage, quote: string): PassageLine | undefined {
  const words = quote
    .trim()
    .split(/\s+/)
    .map((word) => word.replace(/[^\w]/g, '\\$&'));
  const text = passageText(passage);
  const match = new RegExp(words.join('\\s+')).exec(text);
  if (!match) return undefined;
  let end = 0;
  const start = passage.find(({ text }) => {
    end += text.length + 1;
    return end > match.index;
  });
  return start && { text: match[0], line: start.line };
}
