// A name that a release has changed, known by its documentation: the comment usually stays as it was.
import type TypeScript from 'typescript';
import { folded, singularWordsOf, wordsOf } from '../../../../text/names.ts';
import { canKeepValue, onlyOf } from '../../../rewriting/fix.ts';
import { documentationOf } from '../declarations.ts';

type Members = ReadonlyMap<string, TypeScript.Symbol>;

/** A shorter comment, such as "The id.", fits too many things. */
const FEWEST_WORDS = 4;

function wordsAbout(symbol: TypeScript.Symbol | undefined): string[] {
  const [declaration] = symbol?.declarations ?? [];
  const [summary = ''] = ((declaration && documentationOf(declaration)) ?? '').split(/\.\s|\n\s*\n|(?:^|\n)\s*@/);
  return summary.toLowerCase().match(/[a-z\d]+/g) ?? [];
}

/** The one name that the release has added with the first sentence that only `name` had. */
export function documentedSuccessorOf(name: string, had: Members, has: Members) {
  const words = wordsAbout(had.get(name));
  if (words.length < FEWEST_WORDS) return undefined;
  const withSameWords = (members: Members) =>
    [...members].filter(([, symbol]) => wordsAbout(symbol).join() === words.join()).map(([key]) => key);
  const added = new Map([...has].filter(([key]) => !had.has(key)));
  const successor = onlyOf(withSameWords(added));
  if (!successor || !canKeepValue(name, successor) || withSameWords(had).length > 1) return undefined;
  // Generated code repeats comments, so the names must have something in common too.
  return singularWordsOf(successor).some((word) => singularWordsOf(name).includes(word)) ? successor : undefined;
}

const UNITS: Record<string, RegExp> = {
  ms: /\b(?:ms|milliseconds?)\b/i,
  millis: /\b(?:ms|milliseconds?)\b/i,
  seconds: /\bseconds?\b/i,
  bytes: /\bbytes?\b/i,
};

/** `timeout` for `timeoutMs`, where the new name's documentation gives the unit that the old name had in it. */
export function successorWithoutUnit(name: string, had: Members, has: Members): string | undefined {
  const words = wordsOf(name);
  const [, unit] = Object.entries(UNITS).find(([word]) => word === words.at(-1)) ?? [];
  const [key, member] = [...has].find(([key]) => !had.has(key) && folded(key) === words.slice(0, -1).join('')) ?? [];
  const [declaration] = member?.declarations ?? [];
  return declaration && unit?.test(documentationOf(declaration) ?? '') ? key : undefined;
}
