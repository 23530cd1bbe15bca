// The delivery log.
import { and, asc, desc, eq, inArray, lt, ne, notExists, type SQL } from 'drizzle-orm';
import { HeadwaterError } from '../../platform/errors.ts';
import type { Notice } from '../../schema/notice.ts';
import type { Page } from '../../schema/resources/fields.ts';
import type { Delivery, DeliveryQuery } from '../../schema/resources/webhooks.ts';
import type { Row } from '../../schema/tables/tables.ts';
import { recordAudit } from '../audit.ts';
import { decodeCursor, firstPage } from '../cursor.ts';
import type { Attribution, StoreContext } from '../database/database.ts';
import { messageIdAt, underDeliveriesLock } from './fan-out.ts';
import { noSuchWebhook } from './webhooks.ts';

const LIST = 'delivery log';
const KEPT_MS = 30 * 86_400_000;
const TRIMMED_AT_ONCE = 2000;

type Logged = { row: Row<'deliveries'>; message: Row<'messages'>; webhookName: string };

function shownDelivery({ row, message, webhookName }: Logged): Delivery & Notice {
  const { id, webhookId, state, dueAt, lease } = row;
  const attempts = row.attempts.split('\n').flatMap((line) => (line ? JSON.parse(line) : []));
  const nextAttemptAt = lease ? null : dueAt;
  return { id, webhookId, webhookName, ...message.notice, state, createdAt: message.at, nextAttemptAt, attempts };
}

export function deliveryStore(context: StoreContext) {
  const { tables, read, now } = context;
  const { deliveries, messages, mailings, webhooks } = tables;

  const select = () =>
    read
      .select({ row: deliveries, message: messages, webhookName: webhooks.name })
      .from(deliveries)
      .innerJoin(webhooks, eq(webhooks.id, deliveries.webhookId))
      .innerJoin(messages, eq(messages.id, deliveries.messageId));

  async function get(id: string): Promise<Delivery> {
    const [found] = await select().where(eq(deliveries.id, id));
    if (!found) throw new HeadwaterError('not-found', `There is no delivery with the id ${id}.`);
    return shownDelivery(found);
  }

  /** Starts the retry schedule afresh for these deliveries of one webhook. Gives their number. */
  function replay(webhookId: string, which: SQL, act: Attribution): Promise<number> {
    return underDeliveriesLock(context, async (transaction) => {
      const [webhook] = await transaction.select().from(webhooks).where(eq(webhooks.id, webhookId));
      if (!webhook) throw noSuchWebhook(webhookId);
      if (webhook.disabledAt)
        throw new HeadwaterError('conflict', `Webhook ${webhookId} is disabled. Enable it first.`);
      const { length: count } = await transaction
        .update(deliveries)
        .set({ state: 'pending', dueAt: now().toISOString(), lease: null, failures: 0 })
        .where(and(eq(deliveries.webhookId, webhookId), which))
        .returning({ id: deliveries.id });
      await transaction.update(webhooks).set({ quietUntil: null }).where(eq(webhooks.id, webhookId));
      await recordAudit(context, transaction, act, 'webhook.replayed', webhookId, { count });
      transaction.signal('deliveries');
      return count;
    });
  }

  return {
    get,

    /** Newest first. */
    async list({ webhookId, subscriptionId, state, cursor, limit }: DeliveryQuery): Promise<Page<Delivery & Notice>> {
      const before = decodeCursor(LIST, cursor);
      const webhooksOf = (id: string) =>
        read.select({ id: webhooks.id }).from(webhooks).where(eq(webhooks.subscriptionId, id));
      const rows = await select()
        .where(
          and(
            before ? lt(deliveries.id, before) : undefined,
            webhookId ? eq(deliveries.webhookId, webhookId) : undefined,
            subscriptionId ? inArray(deliveries.webhookId, webhooksOf(subscriptionId)) : undefined,
            state && eq(deliveries.state, state),
          ),
        )
        .orderBy(desc(deliveries.id))
        .limit(limit + 1);
      return firstPage(LIST, rows.map(shownDelivery), limit, ({ id }) => id);
    },

    /** Sends one again, with the same id. */
    async replay(id: string, act: Attribution): Promise<Delivery> {
      await replay((await get(id)).webhookId, eq(deliveries.id, id), act);
      return get(id);
    },

    /** Sends at once all that a webhook has not received, whether it failed or awaits a retry. */
    replayMissed: (webhookId: string, act: Attribution) => replay(webhookId, ne(deliveries.state, 'delivered'), act),

    /** Forgets some old deliveries, but never a pending one. Gives whether more may be left. */
    async trim(): Promise<boolean> {
      const cutoff = messageIdAt(now().getTime() - KEPT_MS);
      const isOld = lt(messages.id, cutoff);
      if ((await read.select({ id: messages.id }).from(messages).where(isOld).limit(1)).length === 0) return false;
      return underDeliveriesLock(context, async (transaction) => {
        const ids = () => transaction.select({ id: deliveries.id }).from(deliveries);
        const old = ids()
          .where(and(lt(deliveries.id, cutoff), ne(deliveries.state, 'pending')))
          .orderBy(asc(deliveries.id))
          .limit(TRIMMED_AT_ONCE);
        const gone = await transaction
          .delete(deliveries)
          .where(inArray(deliveries.id, old))
          .returning({ id: deliveries.id });
        if (gone.length === TRIMMED_AT_ONCE) return true;
        const carriers = ids().where(and(lt(deliveries.id, cutoff), eq(deliveries.messageId, messages.id)));
        const unsent = transaction
          .select({ id: mailings.id })
          .from(mailings)
          .where(eq(mailings.messageId, messages.id));
        await transaction.delete(messages).where(and(isOld, notExists(carriers), notExists(unsent)));
        return false;
      });
    },
  };
}
