// Follows a pointer through YAML text by its indentation. It stops at an alias or a flow collection.
import { lineFrom, lineStarts, type PointerPlace, STEPS_A_TURN, type TextSearch } from './search.ts';

const LONGEST_OPENING = 2000;
const KEY = /^(?:"((?:[^"\\]|\\.)*)"|'((?:[^']|'')*)'|(.*?)) ?:(?:\s|$)/;

/** What a line opens: a list item for each dash, and then perhaps a key. An item has no key. */
function entriesOf(line: string): { column: number; key?: string }[] {
  const [opening = ''] = /^ *(?:-(?: +|$))*/.exec(line) ?? [];
  const items = [...opening.matchAll(/-/g)].map(({ index }) => ({ column: index }));
  const rest = line.slice(opening.length);
  const match = rest.startsWith('#') ? null : KEY.exec(rest);
  const key = match?.[1]?.replace(/\\(.)/g, '$1') ?? match?.[2]?.replaceAll("''", "'") ?? match?.[3];
  return key === undefined ? items : [...items, { column: opening.length, key }];
}

export function* findInYaml(text: string, keys: readonly string[]): TextSearch<PointerPlace> {
  let [offset, found, steps, index] = [0, 0, 0, 0];
  let parent: { column: number; key?: string } = { column: -1 };
  let childColumn: number | undefined;
  for (const start of keys.length > 0 ? lineStarts(text) : []) {
    if (++steps % STEPS_A_TURN === 0) yield;
    for (const entry of entriesOf(lineFrom(text, start).slice(0, LONGEST_OPENING))) {
      // A key's list may stand at the key's own column.
      const isFlush = entry.column === parent.column && entry.key === undefined && parent.key !== undefined;
      if (entry.column <= parent.column && !isFlush) return { offset, exact: false };
      childColumn ??= entry.column;
      if (entry.column !== childColumn || (entry.key ?? String(index++)) !== keys[found]) continue;
      [offset, found, parent, childColumn, index] = [start + entry.column, found + 1, entry, undefined, 0];
      if (found === keys.length) return { offset, exact: true };
    }
  }
  return { offset, exact: keys.length === 0 };
}
