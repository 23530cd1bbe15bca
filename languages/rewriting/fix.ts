// What a type checker is asked when a break is to be repaired, and the candidates that it gives.
import { wordsOf } from '../../text/names.ts';
import type { Place } from '../places.ts';
import type { Edit } from './edits.ts';

export interface FixRequest {
  /** A break that `check(overlay)` found. */
  found: Place;
  overlay: ReadonlyMap<string, string>;
  /** Where an offset of the patched file was before any patch. */
  offsetBefore(offset: number): number;
  /** The paths that the spec gives in place of a name. They may belong to another type's member of that name. */
  successorsOf(name: string): string[];
  /** False for a candidate that has been tried and rejected. */
  isOpen(fix: CodeFix): boolean;
}

/** Edits to the file of a break. It is a candidate until the checker has seen the result. */
export interface CodeFix {
  /** The offset of what is at fault. Fixes with the same one are alternatives, the likeliest first. */
  at: number;
  /** One imperative line. */
  title: string;
  edits: Edit[];
  /** What must hold for it to be right, and no checker can show. */
  assumptions?: string[];
  /** The result is also right for the old release. */
  fitsOldRelease?: boolean;
}

const PATH = String.raw`[A-Za-z_$][\w$]*(?:[.#][A-Za-z_$][\w$]*|\[0?\])*`;
const ADVICE = new RegExp(
  String.raw`\b(?:use|renamed to|moved to|in favou?r of|replaced (?:by|with))\s+(?:the\s+)?(?:\{@link\s+|:\w+:|[\`'"[~]+)*(${PATH})`,
  'gi',
);

/** The names that a deprecation tells its reader to use. `Plans#archive` gives `Plans.archive` and `archive`. */
export function namesAdvisedIn(note = ''): string[] {
  return [...note.matchAll(ADVICE)].flatMap(([, path = '']) => {
    const parts = path.split(/[.#]/);
    return parts.map((_, index) => parts.slice(index).join('.'));
  });
}

const UNIT = /^(?:ms|millis(?:econds)?|s|secs?|seconds|minutes|hours|days|cents|percent|bytes|[kmg]b)$/;
const NEGATION = /^(?:no|not|non|disabled?|skip|excluded?|without|hide|hidden|ignore)$/;
const MODE = /^(?:stream|batch|bulk|many|raw)/;

/** False where the code would have to convert or negate a value, or ask for a mode, to mean the same by the new name. */
export function canKeepValue(name: string, successor: string): boolean {
  const [before, after] = [wordsOf(name), wordsOf(successor)];
  const unitOf = (words: string[]) => words.find((word) => UNIT.test(word));
  const isNegated = (words: string[]) => words.some((word) => NEGATION.test(word));
  const addsOrChangesUnit = unitOf(after) !== undefined && unitOf(after) !== unitOf(before);
  const losesMode = before.some((word) => MODE.test(word)) && !after.some((word) => MODE.test(word));
  return !addsOrChangesUnit && !losesMode && isNegated(before) === isNegated(after);
}

/** The item of a list that has exactly one. */
export function onlyOf<Item>(items: readonly Item[]): Item | undefined {
  return new Set(items).size === 1 ? items[0] : undefined;
}
