import { sql } from 'drizzle-orm';
import { batches, type StoreContext, type Transaction } from '../database/database.ts';

/**
 * Queues a capture of each source. One that was `asked` for cuts a back-off short, and follows a capture that is
 * running, which may have looked too early. A `scheduled` one yields to whatever is queued. The caller holds the `jobs` lock.
 */
export async function enqueue(
  { tables: { jobs }, now }: StoreContext,
  transaction: Transaction,
  sourceIds: readonly string[],
  why: 'asked' | 'scheduled',
): Promise<void> {
  const at = now().toISOString();
  const hurry = {
    runAt: sql`case when ${jobs.attemptId} is null then ${at} else ${jobs.runAt} end`,
    again: sql`${jobs.attemptId} is not null`,
  };
  for (const batch of batches(sourceIds)) {
    const insert = transaction
      .insert(jobs)
      .values(batch.map((sourceId) => ({ sourceId, runAt: at, queuedAt: at, tries: 0, again: false })));
    await (why === 'asked'
      ? insert.onConflictDoUpdate({ target: jobs.sourceId, set: hurry })
      : insert.onConflictDoNothing());
  }
  transaction.signal('jobs');
}
