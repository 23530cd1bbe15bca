// Writes a message and its deliveries, within the transaction of whatever it tells of.
import { randomBytes } from 'node:crypto';
import { and, eq, gte, isNull, or, type SQL, sql } from 'drizzle-orm';
import type { ChannelTopic, Notice, SpecNews } from '../../schema/notice.ts';
import type { Row } from '../../schema/tables/tables.ts';
import type { EventType } from '../../schema/vocabulary.ts';
import { isAmong } from '../database/among.ts';
import type { StoreContext, Transaction } from '../database/database.ts';
import type { Audience } from '../feed/audience.ts';
import { deliveryId } from './claims.ts';
import { addMailings, MAILING_SIZE } from './mailings.ts';

/** Every write to webhooks and deliveries takes this lock, so none meets a webhook that is being removed or disabled. */
export function underDeliveriesLock<Result>(
  { write }: StoreContext,
  work: (transaction: Transaction) => Promise<Result>,
) {
  return write(async (transaction) => {
    await transaction.lock('deliveries');
    return work(transaction);
  });
}

const hex = (value: number, digits: number) => value.toString(16).padStart(digits, '0');
let made = 0;

/** Sorts before the id of every message and delivery made at this time or later. */
export const messageIdAt = (time: number) => `msg_${hex(time, 11)}`;

/** Gives the message's id. The count orders the messages of one millisecond. */
async function addMessage(context: StoreContext, transaction: Transaction, notice: Notice): Promise<string> {
  const at = context.now();
  made = (made + 1) % 0x1_00_00;
  const id = messageIdAt(at.getTime()) + hex(made, 4) + randomBytes(4).toString('hex');
  await transaction.insert(context.tables.messages).values({ id, at: at.toISOString(), notice });
  return id;
}

/** One statement, however many webhooks match. The caller holds the `deliveries` lock. */
export async function addDeliveries(
  { tables: { webhooks, deliveries } }: StoreContext,
  transaction: Transaction,
  { messageId, dueAt, lease }: { messageId: string; dueAt: string; lease?: string },
  recipients: SQL,
): Promise<void> {
  const enabled = isNull(webhooks.disabledAt);
  const rows = transaction
    .select({
      id: sql<string>`${deliveryId(messageId, '')} || ${webhooks.id}`.as('id'),
      messageId: sql<string>`${messageId}`.as('message_id'),
      webhookId: webhooks.id,
      state: sql`case when ${enabled} then 'pending' else 'held' end`.as('state'),
      dueAt: sql`case when ${enabled} then ${dueAt} end`.as('due_at'),
      lease: sql`${lease ?? null}`.as('lease'),
      failures: sql`0`.as('failures'),
      attempts: sql`''`.as('attempts'),
    })
    .from(webhooks)
    .where(recipients);
  await transaction.insert(deliveries).select(rows.getSQL());
}

/** Gives the message's id. The caller holds the `deliveries` lock. */
export async function sendTo(context: StoreContext, transaction: Transaction, notice: Notice, recipients: SQL) {
  const messageId = await addMessage(context, transaction, notice);
  await addDeliveries(context, transaction, { messageId, dueAt: context.now().toISOString() }, recipients);
  transaction.signal('deliveries');
  return messageId;
}

/** To the webhooks of exactly those subscriptions whose feed has the event. */
export async function sendEvent(
  context: StoreContext,
  transaction: Transaction,
  notice: { type: EventType; data: SpecNews },
  { draftRank, verifiedRank }: Audience,
): Promise<void> {
  const { interests, webhooks } = context.tables;
  const { provider, weakestRank, includeDrafts, webhookId } = interests;
  const severeEnough = or(gte(weakestRank, verifiedRank), and(eq(includeDrafts, true), gte(weakestRank, draftRank)));
  await transaction.lock('deliveries');
  // As one text, since thousands of rows cost more to receive than to find.
  const [interested] = await transaction
    .select({ ids: sql<string | null>`string_agg(${webhookId}, ' ')` })
    .from(interests)
    .where(and(eq(provider, notice.data.provider), severeEnough));
  const ids = interested?.ids?.split(' ') ?? [];
  if (ids.length > MAILING_SIZE) {
    await addMailings(context, transaction, await addMessage(context, transaction, notice), ids);
  } else if (ids.length > 0) {
    await sendTo(context, transaction, notice, isAmong(webhooks.id, ids));
  }
}

/** Whether a channel follows any of these providers. */
export function follows({ providers }: Pick<Row<'webhooks'>, 'providers'>, ...candidates: string[]): boolean {
  return providers.length === 0 || candidates.some((provider) => providers.includes(provider));
}

export async function channelsFor(
  { tables: { webhooks } }: StoreContext,
  transaction: Transaction,
  topic: ChannelTopic,
) {
  const channels = await transaction.select().from(webhooks).where(isNull(webhooks.subscriptionId));
  return channels.filter(({ topics }) => topics.includes(topic));
}
