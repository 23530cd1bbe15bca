import type { Delivery } from '../schema/resources/webhooks.ts';
import type { Attribution } from '../store/database/database.ts';
import { attempt, type NotifyParts, recordOutcomes } from './attempt.ts';

/** Sends a test message from this process, and gives the delivery once the receiver has answered. It is not retried. */
export async function sendTest(
  parts: NotifyParts & { publicUrl: string },
  webhookId: string,
  act: Attribution,
): Promise<Delivery> {
  const claim = await parts.store.deliveryQueue.claimTest(webhookId, act);
  await recordOutcomes(parts, [await attempt(parts, claim, parts.publicUrl)]);
  return parts.store.deliveries.get(claim.id);
}
