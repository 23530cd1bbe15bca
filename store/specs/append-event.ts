import { eq, max } from 'drizzle-orm';
import type { Row } from '../../schema/tables/tables.ts';
import type { EventType } from '../../schema/vocabulary.ts';
import type { Queries, StoreContext, Transaction } from '../database/database.ts';
import { audienceOf, NOBODY } from '../feed/audience.ts';
import { followSpec } from '../findings/follow-spec.ts';
import { sendEvent } from '../notify/fan-out.ts';
import { specNews } from '../notify/news.ts';

/** Where the next event will stand. Who takes it holds the `feed` lock: a sequence could commit 57 before 56. */
export async function nextPosition({ tables: { feedHeads } }: StoreContext, queries: Queries): Promise<number> {
  const [last] = await queries.select({ position: max(feedHeads.position) }).from(feedHeads);
  return (last?.position ?? 0) + 1;
}

/** Announces a revision, as it now stands in this transaction, to the feed and to webhooks. The caller holds the `feed` lock. */
export async function appendEvent(
  context: StoreContext,
  transaction: Transaction,
  type: EventType,
  revision: Row<'revisions'>,
  reason?: string,
): Promise<void> {
  const { events, feedHeads, revisions } = context.tables;
  const { position: contentPosition, specId, provider, head } = revision;
  const history = await transaction
    .select({ rank: revisions.rank, status: revisions.status })
    .from(revisions)
    .where(eq(revisions.specId, specId));
  const audience = audienceOf(type, history);
  const position = await nextPosition(context, transaction);
  const at = context.now().toISOString();
  await transaction
    .insert(events)
    .values({ position, type, provider, specId, contentPosition, ...audience, at, reason, head });

  const moved = audience.verifiedRank === NOBODY ? { position } : { position, verifiedPosition: position };
  await transaction
    .insert(feedHeads)
    .values({ provider, verifiedPosition: 0, ...moved })
    .onConflictDoUpdate({ target: feedHeads.provider, set: moved });
  transaction.signal('feed');
  await sendEvent(context, transaction, { type, data: specNews(revision, { position, head, reason }) }, audience);
  await followSpec(context, transaction, specId);
}
