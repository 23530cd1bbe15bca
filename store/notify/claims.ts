import { and, eq } from 'drizzle-orm';
import type { DeliveryAttempt } from '../../schema/resources/webhooks.ts';
import type { Row, Tables } from '../../schema/tables/tables.ts';
import { isAmong } from '../database/among.ts';

type Recipient = Pick<
  Row<'webhooks'>,
  'subscriptionId' | 'format' | 'url' | 'secret' | 'formerSecrets' | 'failingSince'
>;

/** A delivery, with all that sending it needs. */
export interface Claim extends Recipient, Pick<Row<'deliveries'>, 'id' | 'webhookId' | 'failures'> {
  lease: string;
  claimedAt: string;
  message: Row<'messages'>;
}

export interface AttemptOutcome extends Omit<DeliveryAttempt, 'at'> {
  claim: Claim;
  /** After an error. Without it, the delivery has failed for good. */
  retryInMs?: number;
  /** Nothing else goes to the webhook for this long. */
  quietMs?: number;
  /** Why the webhook is to be disabled. */
  disable?: string;
}

export const deliveryId = (messageId: string, webhookId: string) => `${messageId}_${webhookId}`;

/** Matches the deliveries of one lease, unless another process has taken them over. */
export function heldBy({ deliveries }: Tables, claims: readonly [Claim, ...Claim[]]) {
  const ids = claims.map(({ id }) => id);
  return and(isAmong(deliveries.id, ids), eq(deliveries.lease, claims[0].lease));
}
