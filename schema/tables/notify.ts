import { sql } from 'drizzle-orm';
import type { ChannelTopic, DeliveryState, Notice, WebhookFormat } from '../notice.ts';
import type { Severity } from '../vocabulary.ts';
import type { accessTables } from './access.ts';
import type { Columns } from './columns.ts';

export function notifyTables(columns: Columns, { subscriptions }: ReturnType<typeof accessTables>) {
  const { table, text, json, integer, boolean, index, uniqueIndex, primaryKey } = columns;
  const subscriptionId = () => text().references(() => subscriptions.id, { onDelete: 'cascade' });

  const webhooks = table(
    'webhooks',
    {
      id: text().primaryKey(),
      /** Null for a team channel. */
      subscriptionId: subscriptionId(),
      name: text().notNull(),
      format: text().$type<WebhookFormat>().notNull(),
      /** As secret as `secret`: a chat service's URL is its credential. */
      url: text().notNull(),
      secret: text().notNull(),
      /** Rotated secrets that still sign, each until its own time. */
      formerSecrets: json().$type<{ secret: string; until: string }[]>().notNull(),
      /** A channel's filter. No providers means all. */
      topics: json().$type<ChannelTopic[]>().notNull(),
      providers: json().$type<string[]>().notNull(),
      minSeverity: text().$type<Severity>().notNull(),
      /** Counts the times that a channel's marks moved, so that two processes cannot tell it one thing twice. */
      turn: integer().notNull(),
      createdAt: text().notNull(),
      /** The first failed attempt since the last good one. */
      failingSince: text(),
      /** The receiver asked to be left alone until then. */
      quietUntil: text(),
      disabledAt: text(),
      disabledReason: text(),
    },
    (row) => [index('webhooks_by_subscription').on(row.subscriptionId, row.name)],
  );
  const webhookId = () =>
    text()
      .notNull()
      .references(() => webhooks.id, { onDelete: 'cascade' });

  /** The filter of each webhook's subscription, a row a provider, so that an event reads only those that it concerns. */
  const interests = table(
    'interests',
    {
      provider: text().notNull(),
      webhookId: webhookId(),
      weakestRank: integer().notNull(),
      includeDrafts: boolean().notNull(),
    },
    (row) => [primaryKey({ columns: [row.provider, row.webhookId] }), index('interests_by_webhook').on(row.webhookId)],
  );

  /** What a channel was last told about a subject. */
  const marks = table(
    'marks',
    { webhookId: webhookId(), subject: text().notNull(), value: text().notNull() },
    (row) => [primaryKey({ columns: [row.webhookId, row.subject] })],
  );

  /** Stored once, however many deliveries carry it. Ids sort by time. */
  const messages = table('messages', {
    id: text().primaryKey(),
    at: text().notNull(),
    notice: json().$type<Notice>().notNull(),
  });

  const deliveries = table(
    'deliveries',
    {
      /** Its message's id and then its webhook's. */
      id: text().primaryKey(),
      messageId: text().notNull(),
      webhookId: webhookId(),
      state: text().$type<DeliveryState>().notNull(),
      /** When it may next be claimed: while it is leased, the end of the lease. Null unless it is pending. */
      dueAt: text(),
      lease: text(),
      /** Its place in the retry schedule. */
      failures: integer().notNull(),
      /** A line of JSON for each, so that one statement can add to many deliveries. */
      attempts: text().notNull(),
    },
    (row) => [
      index('deliveries_due').on(row.dueAt, row.id).where(sql`due_at is not null`),
      index('deliveries_by_webhook').on(row.webhookId, row.id),
    ],
  );

  /** Recipients of a widely sent message whose deliveries are yet to be written; see `store/notify/mailings.ts`. */
  const mailings = table('mailings', {
    /** The id of its first delivery. */
    id: text().primaryKey(),
    messageId: text().notNull(),
    dueAt: text().notNull(),
    recipients: integer().notNull(),
    webhookIds: json().$type<string[]>().notNull(),
  });

  /** Opens a subscription's Atom feed and calendar, and nothing else. */
  const readKeys = table(
    'read_keys',
    { subscriptionId: subscriptionId().primaryKey(), hash: text().notNull(), createdAt: text().notNull() },
    (row) => [uniqueIndex('read_keys_by_hash').on(row.hash)],
  );

  /** What one process leaves for the others. */
  const settings = table('settings', { name: text().primaryKey(), value: text().notNull() });

  return { webhooks, interests, marks, messages, deliveries, mailings, readKeys, settings };
}
