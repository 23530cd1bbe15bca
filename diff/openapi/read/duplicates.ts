// `JSON.parse` keeps the last of two equal keys in silence, so what the first one held would seem to be removed.

/** A larger file comes from a serialiser, which cannot repeat a key, and is spared the search. */
const LONGEST_BY_HAND = 1024 * 1024;
const KEY_END = /[^\\]"\s*:/g;
const TOKEN = /("[^"\\]*(?:\\.[^"\\]*)*")(\s*:)?|[{}]/g;

export function duplicateKeyWarning(line: number): string {
  return `has a duplicate key at line ${line}; the last value of each key is used`;
}

/** `keys` is how many were left once the text was parsed. */
export function duplicateInJson(text: string, keys: number): string | undefined {
  if (text.length > LONGEST_BY_HAND || (text.match(KEY_END)?.length ?? 0) <= keys) return undefined;
  const open: Set<string>[] = [];
  for (const { 0: token, 1: key = '', 2: colon, index } of text.matchAll(TOKEN)) {
    if (token === '{') open.push(new Set());
    else if (token === '}') open.pop();
    else if (colon && open.at(-1)?.has(key)) return duplicateKeyWarning(text.slice(0, index).split('\n').length);
    else if (colon) open.at(-1)?.add(key);
  }
  return undefined;
}
