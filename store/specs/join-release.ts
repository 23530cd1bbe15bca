import { isDeepStrictEqual } from 'node:util';
import { and, asc, eq, inArray, isNull, ne, or } from 'drizzle-orm';
import type { SpecHead } from '../../schema/tables/specs.ts';
import { isSameRelease } from '../../specs/correlation.ts';
import type { StoreContext, Transaction } from '../database/database.ts';

/** Puts a spec in one release with every other that tells of the same, merging releases that it bridges. */
export async function joinRelease(
  { tables: { clues, specs, revisions } }: StoreContext,
  transaction: Transaction,
  head: SpecHead,
  specClues: string[],
): Promise<void> {
  const { id, provider } = head;
  await transaction
    .insert(clues)
    .values(specClues.map((clue) => ({ provider, clue, specId: id })))
    .onConflictDoNothing();
  const [self] = await transaction.select({ sourceId: specs.sourceId }).from(specs).where(eq(specs.id, id));
  // A changelog may have thousands of releases of one day, so those of the same source are not even read.
  const mayBeRelated = self?.sourceId
    ? or(eq(specs.id, id), isNull(specs.sourceId), ne(specs.sourceId, self.sourceId))
    : undefined;
  const sharing = await transaction
    .select({
      clue: clues.clue,
      id: specs.id,
      sourceId: specs.sourceId,
      releaseId: specs.releaseId,
      head: revisions.head,
    })
    .from(clues)
    .innerJoin(specs, eq(specs.id, clues.specId))
    .innerJoin(revisions, and(eq(revisions.specId, specs.id), eq(revisions.latest, true)))
    .where(and(eq(clues.provider, provider), inArray(clues.clue, specClues), mayBeRelated))
    .orderBy(asc(revisions.position));

  // Two steps of one source are two releases, however alike. An imported spec is known only by the source that it names.
  const isSibling = (other: (typeof sharing)[number]) =>
    other.sourceId && self?.sourceId
      ? other.sourceId === self.sourceId
      : isDeepStrictEqual(other.head.source, head.source);
  const related = sharing.filter(
    (other) => other.id === id || (!isSibling(other) && isSameRelease(other.clue, head, other.head)),
  );
  const [oldest, ...merged] = new Set(related.map(({ releaseId }) => releaseId));
  if (merged.length > 0)
    await transaction.update(specs).set({ releaseId: oldest }).where(inArray(specs.releaseId, merged));
}
