import { and, asc, eq, inArray } from 'drizzle-orm';
import type { StoreContext, Transaction } from '../database/database.ts';

/**
 * Rejecting an edit leaves the spec as it was before: its last promoted revision is its `latest` again, so that it
 * shows as that, and the next edit starts from it. The caller holds the `feed` lock.
 */
export async function setAsideRejectedEdits(
  { tables: { revisions } }: StoreContext,
  transaction: Transaction,
  only?: string,
): Promise<void> {
  const { specId, position, status, latest } = revisions;
  const rejected = transaction
    .select({ specId })
    .from(revisions)
    .where(and(only ? eq(specId, only) : undefined, eq(latest, true), eq(status, 'rejected')));
  const promoted = await transaction
    .select({ specId, position })
    .from(revisions)
    .where(and(inArray(specId, rejected), inArray(status, ['verified', 'withdrawn'])))
    .orderBy(asc(position));
  for (const [id, last] of new Map(promoted.map((row) => [row.specId, row.position]))) {
    await transaction.update(revisions).set({ latest: false }).where(eq(specId, id));
    await transaction.update(revisions).set({ latest: true }).where(eq(position, last));
  }
}
