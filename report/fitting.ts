// Keeps Markdown within what GitHub takes for a comment, a pull request or a check run's summary.

/** A summary may have 65,535 bytes of UTF-8, and a body as many characters. The rest is room for a marker. */
const MOST_BYTES = 65_000;
const CUT = '… and the rest in the JSON report';
const SEPARATOR = '\n\n';

const sizeOf = (block: string) => Buffer.byteLength(block) + SEPARATOR.length;

/** Gives out room to whole blocks, in the order asked: a cut could leave a fence open and let the text after it format. */
export class MarkdownRoom {
  #left = MOST_BYTES - sizeOf(CUT);
  #isCut = false;

  /** The block, if it fits. */
  take(block: string): string[] {
    const fits = sizeOf(block) <= this.#left;
    if (fits) this.#left -= sizeOf(block);
    else this.#isCut = true;
    return fits ? [block] : [];
  }

  /** The blocks that were given room, and a note if any was not. */
  join(blocks: readonly string[]): string {
    return [...blocks, ...(this.#isCut ? [CUT] : [])].join(SEPARATOR);
  }
}

/** Joins the blocks that fit. `ending` is given room first, and comes last. */
export function fitted(blocks: readonly string[], ending?: string): string {
  const room = new MarkdownRoom();
  const last = ending ? room.take(ending) : [];
  return room.join([...blocks.filter(Boolean).flatMap((block) => room.take(block)), ...last]);
}
