// The queue of installations to compare with GitHub. It holds each once, however many events name it.
import { and, asc, eq, lte, sql } from 'drizzle-orm';
import type { Row } from '../../schema/tables/tables.ts';
import { batches, type StoreContext } from '../database/database.ts';

/** Renewed for each repository. A sync that a crash cut off starts again after this. */
const LEASE_MS = 120_000;

export type Sync = Row<'githubSyncs'>;

export function syncQueue({ tables: { githubSyncs: syncs }, read, write, now }: StoreContext) {
  const after = (milliseconds: number) => new Date(now().getTime() + milliseconds).toISOString();
  const isFor = ({ installationId }: Sync) => eq(syncs.installationId, installationId);

  return {
    request: (installationIds: readonly string[]) =>
      write(async (transaction) => {
        const dueAt = after(0);
        for (const batch of batches([...new Set(installationIds)].sort())) {
          await transaction
            .insert(syncs)
            .values(batch.map((installationId) => ({ installationId, dueAt, turn: 0, failures: 0, leasedUntil: '' })))
            .onConflictDoUpdate({ target: syncs.installationId, set: { dueAt, turn: sql`${syncs.turn} + 1` } });
        }
        transaction.signal('jobs');
      }),

    async claim(): Promise<Sync | undefined> {
      const isDue = and(lte(syncs.dueAt, after(0)), lte(syncs.leasedUntil, after(0)));
      const [next] = await read.select().from(syncs).where(isDue).orderBy(asc(syncs.dueAt)).limit(1);
      if (!next) return undefined;
      const [claimed] = await write(async (transaction) =>
        transaction
          .update(syncs)
          .set({ leasedUntil: after(LEASE_MS) })
          .where(and(isFor(next), isDue))
          .returning(),
      );
      return claimed;
    },

    renew: (sync: Sync) =>
      write(async (transaction) => {
        await transaction
          .update(syncs)
          .set({ leasedUntil: after(LEASE_MS) })
          .where(isFor(sync));
      }),

    /** With `retryInMs` it failed, and stays in the queue. */
    finish: (sync: Sync, retryInMs?: number) =>
      write(async (transaction) => {
        const unchanged = and(isFor(sync), eq(syncs.turn, sync.turn));
        if (retryInMs === undefined) await transaction.delete(syncs).where(unchanged);
        else {
          const retry = { dueAt: after(retryInMs), failures: sync.failures + 1 };
          await transaction.update(syncs).set(retry).where(unchanged);
        }
        await transaction.update(syncs).set({ leasedUntil: '' }).where(isFor(sync));
      }),
  };
}
