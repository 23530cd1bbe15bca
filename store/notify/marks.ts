// What each channel has been told, so that it hears a thing once.
import { and, eq, inArray, max, sql } from 'drizzle-orm';
import type { ChannelTopic } from '../../schema/notice.ts';
import { batches, type Queries, type StoreContext, type Transaction } from '../database/database.ts';

/** By subject. */
export type ChannelMarks = Map<string, string>;

/** The subject under which a channel keeps how far it has followed the feed for a topic. */
export const positionMark = (topic: ChannelTopic) => `position ${topic}`;

/** The subject under which a channel keeps when its week began. */
export const WEEK_MARK = 'time digest';

export async function readChannelMarks(
  { tables: { marks } }: StoreContext,
  queries: Queries,
  webhookId: string,
  subjects: readonly string[],
): Promise<ChannelMarks> {
  const found: ChannelMarks = new Map();
  for (const batch of batches(subjects)) {
    const wanted = and(eq(marks.webhookId, webhookId), inArray(marks.subject, batch));
    for (const { subject, value } of await queries.select().from(marks).where(wanted)) found.set(subject, value);
  }
  return found;
}

export async function writeMarks(
  { tables: { marks } }: StoreContext,
  transaction: Transaction,
  webhookId: string,
  changed: Iterable<readonly [subject: string, value: string]>,
): Promise<void> {
  for (const batch of batches([...new Map(changed)])) {
    await transaction
      .insert(marks)
      .values(batch.map(([subject, value]) => ({ webhookId, subject, value })))
      .onConflictDoUpdate({ target: [marks.webhookId, marks.subject], set: { value: sql`excluded.value` } });
  }
}

/** A channel hears of a topic from the moment that it chooses it, and nothing of the past. */
export async function startTopics(
  context: StoreContext,
  transaction: Transaction,
  webhookId: string,
  topics: readonly ChannelTopic[],
): Promise<void> {
  const { events } = context.tables;
  const [last] = await transaction.select({ position: max(events.position) }).from(events);
  const positions = topics.map((topic) => [positionMark(topic), String(last?.position ?? 0)] as const);
  const week = topics.includes('digest') ? [[WEEK_MARK, context.now().toISOString()] as const] : [];
  await writeMarks(context, transaction, webhookId, [...positions, ...week]);
}
