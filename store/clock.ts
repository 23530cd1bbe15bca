// Mends the times that were stored while a clock ran ahead. Without this, work would wait until they came again.
import { and, eq, gt, isNotNull, type SQL } from 'drizzle-orm';
import type { LockName, StoreContext } from './database/database.ts';
import { WEEK_MARK } from './notify/marks.ts';

const HOUR = 3_600_000;
/** More than any lease, and more than the clocks of one installation's machines should differ. */
const TOLERANCE_MS = HOUR / 12;
/** No retry waits longer, be it by its own schedule or by `Retry-After`. */
const LONGEST_RETRY_MS = 30 * HOUR;
const LONGEST_SESSION_MS = 7 * 24 * HOUR;

/** Gives the function that sets to the present each time that is further ahead than it can be, and counts them. */
export function clockMender({ tables, read, write, now }: StoreContext): () => Promise<number> {
  const { sources, jobs, deliveries, webhooks, githubSyncs, reports, marks, passes } = tables;
  type Table = (typeof tables)[keyof typeof tables];

  /** `field` is at most `aheadMs` in the future, in the rows that `only` matches. */
  function time<T extends Table>(lock: LockName, table: T, field: keyof T['$inferSelect'], aheadMs = 0, only?: SQL) {
    return { lock, table: table as Table, field: field as string, aheadMs, only };
  }

  const times = [
    time('jobs', sources, 'lastSuccessAt'),
    time('jobs', sources, 'lastErrorAt'),
    time('jobs', jobs, 'runAt', 0, isNotNull(jobs.attemptId)),
    time('jobs', jobs, 'runAt', LONGEST_RETRY_MS),
    time('jobs', githubSyncs, 'dueAt', LONGEST_RETRY_MS),
    time('jobs', githubSyncs, 'leasedUntil'),
    time('deliveries', deliveries, 'dueAt', 0, isNotNull(deliveries.lease)),
    time('deliveries', deliveries, 'dueAt', LONGEST_RETRY_MS),
    time('deliveries', webhooks, 'quietUntil', LONGEST_RETRY_MS),
    time('deliveries', marks, 'value', 0, eq(marks.subject, WEEK_MARK)),
    time('feed', reports, 'reportedAt'),
    time('access', passes, 'expiresAt', LONGEST_SESSION_MS),
  ];

  return async () => {
    let mended = 0;
    for (const { lock, table, field, aheadMs, only } of times) {
      const column = Reflect.get(table, field);
      const latest = new Date(now().getTime() + aheadMs + TOLERANCE_MS).toISOString();
      const isAhead = and(gt(column, latest), only);
      const found = await read.select({ column }).from(table).where(isAhead);
      if (found.length === 0) continue;
      mended += found.length;
      await write(async (transaction) => {
        await transaction.lock(lock);
        await transaction
          .update(table)
          .set({ [field]: now().toISOString() })
          .where(isAhead);
        if (table === reports) transaction.signal('fleet');
      });
    }
    return mended;
  };
}
