import type { Change } from '../schema/changespec.ts';
import type { SpecHead } from '../schema/tables/specs.ts';

const MOST_WORDS = 8;

export function searchWords(query: string): string[] {
  return (query.toLowerCase().match(/[^\s`]+/g) ?? []).slice(0, MOST_WORDS);
}

/** The words that are not one of the release's versions or dates, or the start of one, as `18.0` and `2025-03` are. */
export function wordsBeyondRelease({ from, to, releasedOn, appliesTo }: SpecHead, words: readonly string[]): string[] {
  const labels = [from, to, releasedOn, appliesTo?.apiVersion?.from, appliesTo?.apiVersion?.to].join(' ').toLowerCase();
  const bare = (label: string) => label.replace(/^v(?=\d)/, '');
  const marks = (labels.match(/[\w.+-]+/g) ?? []).map(bare);
  const starts = (mark: string, word: string) => mark.startsWith(word) && !/^\d/.test(mark.slice(word.length));
  return words.filter((word) => !/\d/.test(word) || !marks.some((mark) => starts(mark, bare(word))));
}

/** Whether every word is somewhere in what a reader sees of the change, or is its id. */
export function mentions(change: Change, words: readonly string[]): boolean {
  if (words.length === 0) return true;
  const {
    id,
    summary,
    rule,
    target,
    before,
    after,
    replacement,
    sunsetOn,
    effectiveOn,
    operations = [],
    evidence,
  } = change;
  const members = (target.owners ?? []).map((owner) => `${owner}.${target.name ?? ''}`);
  const routes = [target, ...operations].map(({ method = '', path = '' }) => `${method} ${path}`);
  const quotes = evidence.map(({ quote }) => quote);
  const text = [
    summary,
    rule,
    target.name,
    before,
    after,
    replacement?.path,
    sunsetOn,
    effectiveOn,
    ...members,
    ...routes,
    ...quotes,
  ]
    .join('\n')
    .toLowerCase();
  return words.every((word) => text.includes(word) || word === id.toLowerCase());
}
