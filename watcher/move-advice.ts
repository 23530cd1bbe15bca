import type { Source } from '../schema/resources/sources.ts';
import { WATCHED_ECOSYSTEMS } from '../schema/vocabulary.ts';

/** For someone who watches a document beside a like one that fails, which often means that it has moved. */
export function moveAdvice(added: readonly Source[], all: readonly Source[]): string | undefined {
  const documents = added.filter(({ kind }) => !WATCHED_ECOSYSTEMS.some((ecosystem) => ecosystem === kind));
  const former = all.find(
    ({ id, provider, kind, lastError, lastSuccessAt }) =>
      lastError &&
      lastSuccessAt &&
      !added.some((source) => source.id === id) &&
      documents.some((source) => source.provider === provider && source.kind === kind),
  );
  return (
    former &&
    `Source ${former.id} is failing. If it has moved here, remove the new source and change that one's address: only it can show what changed in the move.`
  );
}
