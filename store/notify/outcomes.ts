// What an attempt changes: its delivery, and its webhook's health.

import { and, inArray, isNull, lt, or, type SQL, sql } from 'drizzle-orm';
import { groupsOf } from '../../platform/groups.ts';
import type { Notice } from '../../schema/notice.ts';
import type { DeliveryAttempt } from '../../schema/resources/webhooks.ts';
import type { Row } from '../../schema/tables/tables.ts';
import type { StoreContext, Transaction } from '../database/database.ts';
import { type AttemptOutcome, heldBy } from './claims.ts';
import { noticeDigestOf } from './digest.ts';
import { channelsFor, sendTo, underDeliveriesLock } from './fan-out.ts';
import { disableWebhooks, holdDeliveries } from './holding.ts';
import { shownUrl } from './registration.ts';

const webhookIds = (outcomes: readonly AttemptOutcome[]) => outcomes.map(({ claim }) => claim.webhookId);

export function outcomeRecorder(context: StoreContext) {
  const { deliveries, webhooks } = context.tables;
  const after = (milliseconds: number) => new Date(context.now().getTime() + milliseconds).toISOString();

  /** Deliveries that ended alike take one statement together. */
  async function recordAttempts(transaction: Transaction, outcomes: readonly AttemptOutcome[]): Promise<void> {
    const alike = groupsOf(outcomes, (each) => `${each.claim.lease} ${each.status} ${each.retryInMs} ${each.error}`);
    for (const [{ claim, status, error, retryInMs }, ...others] of alike.values()) {
      const attempt: DeliveryAttempt = { at: claim.claimedAt, status, error };
      await transaction
        .update(deliveries)
        .set({
          state: error === null ? 'delivered' : retryInMs === undefined ? 'failed' : 'pending',
          dueAt: retryInMs === undefined ? null : after(retryInMs),
          lease: null,
          failures: error === null ? undefined : sql`${deliveries.failures} + 1`,
          attempts: sql`${deliveries.attempts} || ${`${JSON.stringify(attempt)}\n`}`,
        })
        .where(heldBy(context.tables, [claim, ...others.map((other) => other.claim)]));
    }
  }

  async function recordHealth(transaction: Transaction, outcomes: readonly AttemptOutcome[]): Promise<void> {
    const failed = outcomes.filter(({ error }) => error !== null);
    const good = outcomes.filter(({ error, claim }) => error === null && claim.failingSince !== null);
    const update = (values: Partial<Row<'webhooks'>>, which: readonly AttemptOutcome[], only?: SQL) =>
      transaction
        .update(webhooks)
        .set(values)
        .where(and(inArray(webhooks.id, webhookIds(which)), only));
    if (good.length > 0) await update({ failingSince: null }, good);
    if (failed.length === 0) return;
    await update({ failingSince: after(0) }, failed, isNull(webhooks.failingSince));
    for (const [quietMs, asking] of groupsOf(failed, (outcome) => outcome.quietMs)) {
      const quietUntil = after(quietMs);
      await update({ quietUntil }, asking, or(isNull(webhooks.quietUntil), lt(webhooks.quietUntil, quietUntil)));
    }
    await holdDeliveries(context, transaction, webhookIds(failed));
  }

  async function disable(transaction: Transaction, outcomes: readonly AttemptOutcome[]) {
    const disabled: Notice<'webhooks.disabled'>['data']['items'] = [];
    for (const [reason, ended] of groupsOf(outcomes, (outcome) => outcome.disable)) {
      const rows = await disableWebhooks(context, transaction, webhookIds(ended), { actor: 'headwater', reason });
      disabled.push(...rows.map(({ id, name, url }) => ({ id, name, url: shownUrl(url), reason })));
    }
    const channels = disabled.length > 0 ? await channelsFor(context, transaction, 'webhooks') : [];
    const listening = channels.flatMap(({ id, disabledAt }) => (disabledAt ? [] : id));
    const notice = { type: 'webhooks.disabled', data: noticeDigestOf(disabled) } as const;
    if (listening.length > 0) await sendTo(context, transaction, notice, inArray(webhooks.id, listening));
    return disabled;
  }

  /** An answer from a URL that the webhook no longer has says nothing about it. */
  async function stillCurrent(
    transaction: Transaction,
    outcomes: readonly AttemptOutcome[],
  ): Promise<AttemptOutcome[]> {
    const healthChanges = outcomes.filter(({ error, claim }) => error !== null || claim.failingSince !== null);
    if (healthChanges.length === 0) return [];
    const rows = await transaction
      .select({ id: webhooks.id, url: webhooks.url })
      .from(webhooks)
      .where(inArray(webhooks.id, webhookIds(healthChanges)));
    const urls = new Map(rows.map((row) => [row.id, row.url]));
    return healthChanges.filter(({ claim }) => urls.get(claim.webhookId) === claim.url);
  }

  /** Gives the webhooks that these outcomes disabled. */
  return (outcomes: readonly AttemptOutcome[]) =>
    underDeliveriesLock(context, async (transaction) => {
      await recordAttempts(transaction, outcomes);
      const current = await stillCurrent(transaction, outcomes);
      await recordHealth(transaction, current);
      return disable(transaction, current);
    });
}
