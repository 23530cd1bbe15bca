// Changed names that SQL reads out of a stored JSON document.
import { escapePattern } from '../../languages/code-text.ts';
import type { Repository } from '../modules/repository.ts';
import type { Unexplained } from './unexplained.ts';

/** A query that a migration has run once is not run again. */
const QUERY_FILE = /^(?!.*migrat).*\.sql$/i;
/** What precedes the name in `raw->'order'->>'total'` and `json_extract(raw, '$.order.total')`. */
const JSON_PATH = /\w+(?:\s*->\s*'\w+')*\s*->>?\s*'$|\w+\W{1,5}\$\.[\w.[\]*]*$/;

export function mentionsInQueries(repository: Repository, names: readonly string[]): Unexplained[] {
  if (names.length === 0) return [];
  const anyName = new RegExp(`['.](${names.map(escapePattern).join('|')})(?=['.])`, 'g');
  const files = [...repository.files, ...repository.source.paths.filter((file) => QUERY_FILE.test(file))];
  return files.flatMap((file) => {
    const text = repository.text(file);
    const matches = /->>|'\$\./.test(text) ? [...text.matchAll(anyName)] : [];
    return matches.flatMap(({ 1: name = '', index }): Unexplained[] => {
      const span = { start: index + 1, end: index + 1 + name.length };
      const path = JSON_PATH.exec(text.slice(Math.max(0, index - 200), span.start))?.[0].match(/\w+/g);
      return path ? [{ name, at: { file, span, statement: span }, trails: [], path }] : [];
    });
  });
}
