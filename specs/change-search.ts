import type { Change } from '../schema/changespec.ts';

const MOST_WORDS = 8;

export function searchWords(query: string): string[] {
  return (query.toLowerCase().match(/[^\s`]+/g) ?? []).slice(0, MOST_WORDS);
}

/** Whether every word is somewhere in what a reader sees of the change, or is its id. */
export function mentions(change: Change, words: readonly string[]): boolean {
  if (words.length === 0) return true;
  const { id, summary, rule, target, before, after, replacement, operations = [], evidence } = change;
  const members = (target.owners ?? []).map((owner) => `${owner}.${target.name ?? ''}`);
  const routes = [target, ...operations].map(({ method = '', path = '' }) => `${method} ${path}`);
  const quotes = evidence.map(({ quote }) => quote);
  const text = [summary, rule, target.name, before, after, replacement?.path, ...members, ...routes, ...quotes]
    .join('\n')
    .toLowerCase();
  return words.every((word) => text.includes(word) || word === id.toLowerCase());
}
