// A disabled webhook's deliveries are held, not dropped. Callers hold the `deliveries` lock.
import { and, eq, inArray, isNotNull, isNull } from 'drizzle-orm';
import type { Row } from '../../schema/tables/tables.ts';
import { recordAudit } from '../audit.ts';
import type { Attribution, StoreContext, Transaction } from '../database/database.ts';

/** Holds what is pending for those of these webhooks that are disabled. */
export async function holdDeliveries({ tables }: StoreContext, transaction: Transaction, ids: string[]): Promise<void> {
  const { webhooks, deliveries } = tables;
  const disabled = transaction
    .select({ id: webhooks.id })
    .from(webhooks)
    .where(and(inArray(webhooks.id, ids), isNotNull(webhooks.disabledAt)));
  await transaction
    .update(deliveries)
    .set({ state: 'held', dueAt: null })
    .where(and(inArray(deliveries.webhookId, disabled), eq(deliveries.state, 'pending')));
}

/** Gives those that were enabled until now. */
export async function disableWebhooks(
  context: StoreContext,
  transaction: Transaction,
  ids: string[],
  act: Required<Attribution>,
): Promise<Row<'webhooks'>[]> {
  const { webhooks } = context.tables;
  const disabled = await transaction
    .update(webhooks)
    .set({ disabledAt: context.now().toISOString(), disabledReason: act.reason })
    .where(and(inArray(webhooks.id, ids), isNull(webhooks.disabledAt)))
    .returning();
  await holdDeliveries(context, transaction, ids);
  for (const { id, name } of disabled) await recordAudit(context, transaction, act, 'webhook.disabled', id, { name });
  return disabled;
}

/** Gives the webhook a fresh start: whatever waits for it is due now. */
export async function enableWebhook({ tables, now }: StoreContext, transaction: Transaction, id: string) {
  const { webhooks, deliveries } = tables;
  await transaction
    .update(webhooks)
    .set({ disabledAt: null, disabledReason: null, failingSince: null, quietUntil: null })
    .where(eq(webhooks.id, id));
  await transaction
    .update(deliveries)
    .set({ state: 'pending', dueAt: now().toISOString(), lease: null, failures: 0 })
    .where(and(eq(deliveries.webhookId, id), inArray(deliveries.state, ['held', 'pending'])));
  transaction.signal('deliveries');
}
