// Where the parts of a patched text stood in the original.
import { diffArrays } from 'diff';

const tokensOf = (text: string) => text.match(/[\w$]+|\s+|./gs) ?? [];

/** Gives where an offset of `after` was in `before`. What was put in the place of other text is at that text's start. */
export function offsetsBefore(before: string, after: string): (offset: number) => number {
  if (before === after) return (offset) => offset;
  const stretches: { start: number; from: number; isKept: boolean }[] = [];
  let [from, start, keptUntil] = [0, 0, 0];
  for (const { added, removed, value } of diffArrays(tokensOf(before), tokensOf(after))) {
    const { length } = value.join('');
    if (!removed) stretches.push({ start, from: added ? keptUntil : from, isKept: !added });
    if (!added) from += length;
    if (!removed) start += length;
    if (!added && !removed) keptUntil = from;
  }
  return (offset) => {
    const stretch = stretches.findLast((each) => each.start <= offset);
    return stretch ? stretch.from + (stretch.isKept ? offset - stretch.start : 0) : 0;
  };
}
