import { own } from '../../diff/graph/resolve.ts';
import type { Json } from '../../languages/protocol.ts';
import { isJsonObject } from './generate.ts';

/**
 * Each object that differs names its differing members under this key, on both sides. Wherever the object ends up,
 * the differ can tell a payload that was passed through from a value that the application read.
 */
export const CHANGED_MEMBERS = 'headwater_changed';
/** Precedes the name of a member that the new side lacks. */
export const GONE = '-';

export interface PayloadPair {
  old: Json;
  next: Json;
  /** The old body with the new members too, for code that has come to need some of each. */
  both: Json;
}

/** The members of `next` that `old` lacks, at any depth, added to `old`. */
function merged(old: Json, next: Json | undefined): Json {
  if (Array.isArray(old) && Array.isArray(next)) return old.map((item, at) => merged(item, next[at]));
  if (!isJsonObject(old) || !isJsonObject(next)) return old;
  const kept = Object.entries(old).map(([key, value]) => [key, merged(value, own(next, key))]);
  return { ...next, ...Object.fromEntries(kept) };
}

function outline(value: Json): Json {
  if (Array.isArray(value)) return value.map(outline);
  return isJsonObject(value) ? {} : value;
}

function marked(old: Json, next: Json | undefined, requested: string[]): [Json, Json | undefined] {
  if (Array.isArray(old) && Array.isArray(next) && old.length === next.length) {
    const pairs = old.map((item, at) => marked(item, next[at], requested));
    return [pairs.map(([item]) => item), pairs.map(([, item]) => item ?? null)];
  }
  if (!isJsonObject(old) || !isJsonObject(next)) return [old, next];
  const sides = [{ ...old }, { ...next }] as const;
  const differing = [...new Set([...Object.keys(old), ...Object.keys(next)])].filter((key) => {
    const [before, after] = [own(old, key), own(next, key)];
    if (!before || !after || typeof before !== 'object' || typeof after !== 'object') return before !== after;
    const [markedBefore, markedAfter = null] = marked(before, after, requested);
    Object.assign(sides[0], { [key]: markedBefore });
    Object.assign(sides[1], { [key]: markedAfter });
    // What differs without being an object has no place of its own for a mark.
    return JSON.stringify(outline(before)) !== JSON.stringify(outline(after));
  });
  const incidental = differing.filter((key) => !(requested.includes(key) && own(next, key) === undefined));
  const marks = incidental.map((key) => (own(next, key) === undefined ? GONE + key : key));
  if (differing.length > 0) for (const side of sides) Object.assign(side, { [CHANGED_MEMBERS]: marks });
  return [...sides];
}

/** Members that the application `requested` by name are missed wherever the payload goes, so they are not marked. */
export function pairOf(before: Json, after: Json, requested: string[] = []): PayloadPair {
  const [old, next = null] = marked(before, after, requested);
  return { old, next, both: merged(old, next) };
}
