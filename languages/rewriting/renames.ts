// Whether a name of a new release is an old one spelled in another way. A name that is merely close is not: a checker
// would accept `workspaceId` for `projectSlug`, and the code would then mean something else.
import { folded, foldedSingular, methodKey, singularWordsOf } from '../../text/names.ts';
import { canKeepValue, onlyOf } from './fix.ts';

/** What these say of a name, its place in the package says too. */
const FILLER = /^(?:api|beta|experimental|unstable|preview|v\d+)$/;
/** The words before one of these say whose it is, so another word there makes it another thing. */
const IDENTIFIER = /^(?:id|key|name|url|token|secret)$/;

export const isFillerName = (name: string) => singularWordsOf(name).every((word) => FILLER.test(word));

/** With one word for each of the usual verbs, and without the words that the surroundings already say. */
export function tellingWordsOf(name: string, surroundings = ''): string[] {
  const known = singularWordsOf(surroundings);
  return singularWordsOf(name)
    .filter((word) => !FILLER.test(word) && !known.includes(word))
    .map(methodKey);
}

/** The same for the same telling words in any order. */
export function wordSetOf(path: string, surroundings = ''): string {
  return [...new Set(tellingWordsOf(path, surroundings))].sort().join(' ');
}

/** `thumb` is short for `thumbnail`. */
function isSpelledOut(short: string[], long: string[]): boolean {
  const starts = (word: string, index: number) =>
    word === long[index] || (word.length > 2 && long[index]?.startsWith(word));
  return short.length > 1 && short.length === long.length && short.every(starts);
}

/**
 * The one name that has the same words as `name`: `getItem` on `items` becomes `retrieve`. It must be among those that
 * the release has added, unless only case and separators differ. An old `fetch` beside an old `get` was another thing.
 */
export function respellingOf(
  name: string,
  { added, all = added }: { added: string[]; all?: string[] },
  surroundings = '',
): string | undefined {
  const words = tellingWordsOf(name, surroundings);
  const tests = [
    (other: string) => foldedSingular(other) === foldedSingular(name),
    (other: string) => words.length > 0 && tellingWordsOf(other, surroundings).join(' ') === words.join(' '),
    (other: string) => isSpelledOut(singularWordsOf(name), singularWordsOf(other)),
  ];
  const alike = all.filter((other) => folded(other) === folded(name));
  return onlyOf([alike, ...tests.map((fits) => added.filter(fits))].find((found) => found.length > 0) ?? []);
}

/** Where one name went and one came that end in the same noun, as `mimeType` and `mediaType` do. */
export function soleExchangeOf(name: string, removed: readonly string[], added: readonly string[]): string | undefined {
  const words = singularWordsOf(name);
  const noun = words.at(-1) ?? '';
  const withNoun = (names: readonly string[]) => names.filter((other) => singularWordsOf(other).at(-1) === noun);
  const successor = onlyOf(withNoun(removed)) === name ? onlyOf(withNoun(added)) : undefined;
  if (!successor || !canKeepValue(name, successor)) return undefined;
  const isShortened = singularWordsOf(successor).every((word) => words.includes(word));
  return isShortened || !IDENTIFIER.test(noun) ? successor : undefined;
}

export function exchangeAssumption(name: string, successor: string): string {
  return `\`${successor}\` means what \`${name}\` did. The release drops the one and adds the other in the same place, and does not say so.`;
}
