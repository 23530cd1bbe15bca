import { and, count, eq, gt, inArray, lte, min } from 'drizzle-orm';
import type { Subscription } from '../../schema/resources/subscriptions.ts';
import { severityRank } from '../../specs/severity.ts';
import type { StoreContext } from '../database/database.ts';

export interface Lag {
  /** Events in its feed that it has not read. */
  unread: number;
  /** The time of the oldest. */
  since: string | null;
}

export function lagStore({ tables: { events, subscriptions }, read }: StoreContext) {
  return async function lagOf({ id, providers, includeDrafts, minSeverity }: Subscription): Promise<Lag> {
    const [mark] = await read
      .select({ position: subscriptions.readPosition })
      .from(subscriptions)
      .where(eq(subscriptions.id, id));
    const [lag] = await read
      .select({ unread: count(), first: min(events.position) })
      .from(events)
      .where(
        and(
          inArray(events.provider, providers),
          gt(events.position, mark?.position ?? 0),
          lte(includeDrafts ? events.draftRank : events.verifiedRank, severityRank(minSeverity)),
        ),
      );
    if (!lag?.first) return { unread: 0, since: null };
    // Asked apart, so that counting reads only the index.
    const [oldest] = await read.select({ at: events.at }).from(events).where(eq(events.position, lag.first));
    return { unread: lag.unread, since: oldest?.at ?? null };
  };
}
