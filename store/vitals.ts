// What readiness and metrics ask of the database.
import { and, count, eq, gt, isNotNull, isNull, lte, min, or, type SQL, sum } from 'drizzle-orm';
import type { SQLiteTable } from 'drizzle-orm/sqlite-core';
import type { StoreContext } from './database/database.ts';

const EMPTY_QUEUE = { due: 0, since: null };

export function vitalStore({ tables: { jobs, deliveries, mailings, webhooks, feedHeads }, read, now }: StoreContext) {
  async function counted(table: SQLiteTable, where: SQL | undefined): Promise<number> {
    const [row] = await read.select({ rows: count() }).from(table).where(where);
    return row?.rows ?? 0;
  }

  return {
    ping: async (): Promise<unknown> => read.select({ position: feedHeads.position }).from(feedHeads).limit(1),

    /** How much is due, and since when. What waits for a receiver that asked for quiet is not late. */
    async queues() {
      const at = now().toISOString();
      const [captures = EMPTY_QUEUE] = await read
        .select({ due: count(), since: min(jobs.runAt) })
        .from(jobs)
        .where(lte(jobs.runAt, at));
      const [sendable = EMPTY_QUEUE] = await read
        .select({ due: count(), since: min(deliveries.dueAt) })
        .from(deliveries)
        .innerJoin(webhooks, eq(webhooks.id, deliveries.webhookId))
        .where(and(lte(deliveries.dueAt, at), or(isNull(webhooks.quietUntil), lte(webhooks.quietUntil, at))));
      const [unwritten] = await read
        .select({ due: sum(mailings.recipients), since: min(mailings.dueAt) })
        .from(mailings);
      const [since = null] = [sendable.since, unwritten?.since].flatMap((time) => time ?? []).sort();
      return { captures, deliveries: { due: sendable.due + Number(unwritten?.due ?? 0), since } };
    },

    webhooks: async () => ({
      retrying: await counted(deliveries, and(isNotNull(deliveries.dueAt), gt(deliveries.failures, 0))),
      failing: await counted(webhooks, and(isNotNull(webhooks.failingSince), isNull(webhooks.disabledAt))),
      disabled: await counted(webhooks, isNotNull(webhooks.disabledAt)),
    }),
  };
}
