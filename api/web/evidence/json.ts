// Follows a pointer through JSON text without parsing it, since only the text has lines.
import { type PointerPlace, STEPS_A_TURN, type TextSearch } from './search.ts';

function endOfString(text: string, start: number): number {
  for (let end = text.indexOf('"', start + 1); end !== -1; end = text.indexOf('"', end + 1)) {
    let escapes = 0;
    while (text[end - escapes - 1] === '\\') escapes += 1;
    if (escapes % 2 === 0) return end + 1;
  }
  return text.length;
}

function* tokens(text: string, from: number): Generator<{ token: string; offset: number }> {
  const pattern = /["{}[\],:]|[^\s"{}[\],:]+/g;
  pattern.lastIndex = from;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    if (match[0] === '"') pattern.lastIndex = endOfString(text, match.index);
    yield { token: text.slice(match.index, pattern.lastIndex), offset: match.index };
  }
}

const opens = (token: string) => token === '{' || token === '[';
const closes = (token: string) => token === '}' || token === ']';

function keyOf(token: string): string {
  try {
    return token.includes('\\') ? JSON.parse(token) : token.slice(1, -1);
  } catch {
    return token;
  }
}

export function* findInJson(text: string, keys: readonly string[]): TextSearch<PointerPlace> {
  let [offset, found, depth, steps] = [0, 0, 0, 0];
  /** In an array on the pointer's way, the item that comes next; in an object, undefined. */
  let index: number | undefined;
  let atEntry = false;
  for (const { token, offset: at } of found < keys.length ? tokens(text, 0) : []) {
    if (++steps % STEPS_A_TURN === 0) yield;
    if (depth === found && (closes(token) || token === ',')) break;
    if (atEntry && !closes(token) && (index === undefined ? keyOf(token) : String(index++)) === keys[found]) {
      [offset, found] = [at, found + 1];
      if (found === keys.length) break;
    }
    depth += Number(opens(token)) - Number(closes(token));
    const isOnTheWay = depth === found + 1;
    if (isOnTheWay && opens(token)) index = token === '[' ? 0 : undefined;
    atEntry = isOnTheWay && (opens(token) || token === ',');
  }
  return { offset, exact: found === keys.length };
}

/** The entry at this offset on lines of its own, for JSON that was published with none. */
export function indentJson(text: string, offset: number, mostLines: number): string[] {
  const lines: string[] = [];
  let [line, depth] = ['', 0];
  const breakLine = () => {
    if (line.trim()) lines.push(line);
    line = '  '.repeat(depth);
  };
  for (const { token } of tokens(text, offset)) {
    if (lines.length >= mostLines || (depth === 0 && (closes(token) || token === ','))) break;
    depth += Number(opens(token)) - Number(closes(token));
    if (closes(token)) breakLine();
    line += token === ':' ? ': ' : token;
    if (opens(token) || token === ',') breakLine();
  }
  breakLine();
  return lines;
}
