// The queue of deliveries. They are leased and recorded in batches, and only a lease's holder can record.

import { and, asc, eq, inArray, isNull, lte, notInArray, or, type SQL } from 'drizzle-orm';
import { groupsOf } from '../../platform/groups.ts';
import { recordAudit } from '../audit.ts';
import type { Attribution, Queries, StoreContext, Transaction } from '../database/database.ts';
import { newId } from '../ids.ts';
import { type Claim, heldBy, isAmong } from './claims.ts';
import { sendTo, underDeliveriesLock } from './fan-out.ts';
import { outcomeRecorder } from './outcomes.ts';
import { noSuchWebhook } from './webhooks.ts';

/** Longer than an attempt may take. One that a crash cut off is made again after this. */
const LEASE_MS = 20_000;

export function deliveryQueue(context: StoreContext) {
  const { tables, read, now } = context;
  const { deliveries, webhooks, messages } = tables;
  const after = (milliseconds: number) => new Date(now().getTime() + milliseconds).toISOString();
  const { subscriptionId, format, url, secret, formerSecrets, failingSince } = webhooks;

  function select(queries: Queries, where: SQL | undefined) {
    const { id, webhookId, messageId, failures } = deliveries;
    return queries
      .select({ id, webhookId, messageId, failures, subscriptionId, format, url, secret, formerSecrets, failingSince })
      .from(deliveries)
      .innerJoin(webhooks, eq(webhooks.id, webhookId))
      .where(where)
      .orderBy(asc(deliveries.dueAt), asc(id));
  }

  async function leaseAll(transaction: Transaction, rows: Awaited<ReturnType<typeof select>>): Promise<Claim[]> {
    const [lease, claimedAt] = [newId('lease'), after(0)];
    await transaction
      .update(deliveries)
      .set({ lease, dueAt: after(LEASE_MS) })
      .where(isAmong(deliveries.id, rows));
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

  return {
    /**
     * Looks at up to `count` deliveries that are due, or whose lease has run out, and leases those that `choose` gives
     * back. `more` says that others may be due.
     */
    async claim(
      count: number,
      busyWebhooks: string[],
      choose: <Due extends Pick<Claim, 'webhookId' | 'format'>>(due: Due[]) => Due[],
    ) {
      const isDue = () =>
        and(
          lte(deliveries.dueAt, after(0)),
          notInArray(deliveries.webhookId, busyWebhooks),
          isNull(webhooks.disabledAt),
          or(isNull(webhooks.quietUntil), lte(webhooks.quietUntil, after(0))),
        );
      if ((await select(read, isDue()).limit(1)).length === 0) return { claims: [], more: false };
      return underDeliveriesLock(context, async (transaction) => {
        const due = await select(transaction, isDue()).limit(count);
        return { claims: await leaseAll(transaction, choose(due)), more: due.length === count };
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
        const [claim] = await leaseAll(transaction, await select(transaction, eq(deliveries.id, `${id}_${webhookId}`)));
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
