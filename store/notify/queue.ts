// The queue of deliveries. They are leased and recorded in batches, and only a lease's holder can record.

import { and, asc, eq, inArray, isNull, lte, notInArray, or, type SQL, sql } from 'drizzle-orm';
import { groupsOf } from '../../platform/groups.ts';
import type { Row } from '../../schema/tables/tables.ts';
import { recordAudit } from '../audit.ts';
import { isAmong } from '../database/among.ts';
import type { Attribution, Queries, StoreContext, Transaction } from '../database/database.ts';
import { newId } from '../ids.ts';
import { type Claim, deliveryId, heldBy } from './claims.ts';
import { addDeliveries, sendTo, underDeliveriesLock } from './fan-out.ts';
import { oldestMailing } from './mailings.ts';
import { outcomeRecorder } from './outcomes.ts';
import { noSuchWebhook } from './webhooks.ts';

/** Longer than an attempt may take. One that a crash cut off is made again after this. */
const LEASE_MS = 20_000;

export function deliveryQueue(context: StoreContext) {
  const { tables, read, now } = context;
  const { deliveries, webhooks, messages, mailings } = tables;
  const after = (milliseconds: number) => new Date(now().getTime() + milliseconds).toISOString();
  const { subscriptionId, format, url, secret, formerSecrets, failingSince } = webhooks;
  const recipient = { subscriptionId, format, url, secret, formerSecrets, failingSince };

  function select(queries: Queries, where: SQL | undefined) {
    const { id, webhookId, messageId, failures } = deliveries;
    return queries
      .select({ id, webhookId, messageId, failures, ...recipient })
      .from(deliveries)
      .innerJoin(webhooks, eq(webhooks.id, webhookId))
      .where(where)
      .orderBy(asc(deliveries.dueAt), asc(id));
  }

  type Due = Awaited<ReturnType<typeof select>>[number];

  async function claimsOf(transaction: Transaction, rows: Due[], lease: string): Promise<Claim[]> {
    const claimedAt = after(0);
    const carriers = groupsOf(rows, ({ messageId }) => messageId);
    const carried = await transaction
      .select()
      .from(messages)
      .where(inArray(messages.id, [...carriers.keys()]));
    return carried
      .sort((a, b) => (a.id < b.id ? -1 : 1))
      .flatMap(
        (message) => carriers.get(message.id)?.map((row) => Object.assign(row, { lease, claimedAt, message })) ?? [],
      );
  }

  async function leaseAll(transaction: Transaction, rows: Due[]): Promise<Claim[]> {
    const [lease, ids] = [newId('lease'), rows.map(({ id }) => id)];
    await transaction
      .update(deliveries)
      .set({ lease, dueAt: after(LEASE_MS) })
      .where(isAmong(deliveries.id, ids));
    return claimsOf(transaction, rows, lease);
  }

  /** Writes a mailing's deliveries. Those that `choose` gives back are leased, and the others wait in the queue. */
  async function takeMailing(
    transaction: Transaction,
    { id, messageId, dueAt, webhookIds }: Row<'mailings'>,
    isReady: SQL | undefined,
    choose: (due: Due[]) => Due[],
  ): Promise<Claim[]> {
    const ready = await transaction
      .select({ webhookId: webhooks.id, ...recipient })
      .from(webhooks)
      .where(and(isAmong(webhooks.id, webhookIds), isReady));
    const chosen = choose(
      ready.map((row) => Object.assign(row, { id: deliveryId(messageId, row.webhookId), messageId, failures: 0 })),
    );
    const [lease, leased] = [newId('lease'), new Set(chosen.map(({ webhookId }) => webhookId))];
    const others = webhookIds.filter((webhookId) => !leased.has(webhookId));
    const leasedUntil = { messageId, lease, dueAt: after(LEASE_MS) };
    await addDeliveries(context, transaction, leasedUntil, isAmong(webhooks.id, [...leased]));
    if (others.length > 0)
      await addDeliveries(context, transaction, { messageId, dueAt }, isAmong(webhooks.id, others));
    await transaction.delete(mailings).where(eq(mailings.id, id));
    return claimsOf(transaction, chosen, lease);
  }

  /** A mailing keeps its place in the queue, so that a webhook's messages are taken in order. */
  const isAheadOf = ({ dueAt, messageId }: Row<'mailings'>) =>
    sql`(${deliveries.dueAt}, ${deliveries.id}) < (${dueAt}, ${messageId})`;

  return {
    /**
     * Looks at up to `count` deliveries that are due, or whose lease has run out, and leases those that `choose` gives
     * back. `more` says that others may be due.
     */
    async claim(
      count: number,
      busyWebhooks: string[],
      choose: <Offered extends Pick<Claim, 'webhookId' | 'format'>>(due: Offered[]) => Offered[],
    ) {
      const isReadyAt = (at: string) =>
        and(
          notInArray(webhooks.id, busyWebhooks),
          isNull(webhooks.disabledAt),
          or(isNull(webhooks.quietUntil), lte(webhooks.quietUntil, at)),
        );
      const isDueAt = (at: string) => and(lte(deliveries.dueAt, at), isReadyAt(at));
      const hasWork =
        (await read.select({ id: mailings.id }).from(mailings).limit(1)).length > 0 ||
        (await select(read, isDueAt(after(0))).limit(1)).length > 0;
      if (!hasWork) return { claims: [], more: false };
      return underDeliveriesLock(context, async (transaction) => {
        const [at, mailing] = [after(0), await oldestMailing(context, transaction)];
        const due = await select(transaction, and(isDueAt(at), mailing && isAheadOf(mailing))).limit(count);
        const claims =
          mailing && due.length === 0
            ? await takeMailing(transaction, mailing, isReadyAt(at), (ready) => choose(ready.slice(0, count)))
            : await leaseAll(transaction, choose(due));
        return { claims, more: due.length === count || mailing !== undefined };
      });
    },

    /** Makes a test delivery that is leased already, even to a disabled webhook. */
    claimTest: (webhookId: string, act: Attribution) =>
      underDeliveriesLock(context, async (transaction): Promise<Claim> => {
        const found = await transaction.select({ id: webhooks.id }).from(webhooks).where(eq(webhooks.id, webhookId));
        if (found.length === 0) throw noSuchWebhook(webhookId);
        const id = await sendTo(
          context,
          transaction,
          { type: 'webhook.test', data: { webhookId } },
          eq(webhooks.id, webhookId),
        );
        await recordAudit(context, transaction, act, 'webhook.tested', webhookId);
        const [claim] = await leaseAll(
          transaction,
          await select(transaction, eq(deliveries.id, deliveryId(id, webhookId))),
        );
        if (!claim) throw noSuchWebhook(webhookId);
        return claim;
      }),

    record: outcomeRecorder(context),

    /** Gives back unfinished deliveries, for any process to take at once. */
    release: (claims: readonly Claim[]) =>
      underDeliveriesLock(context, async (transaction) => {
        for (const sharing of groupsOf(claims, ({ lease }) => lease).values()) {
          await transaction
            .update(deliveries)
            .set({ lease: null, dueAt: after(0) })
            .where(and(heldBy(tables, sharing), eq(deliveries.state, 'pending')));
        }
        transaction.signal('deliveries');
      }),
  };
}
