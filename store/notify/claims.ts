import { and, eq, inArray } from 'drizzle-orm';
import type { DeliveryAttempt } from '../../schema/resources/webhooks.ts';
import type { Row, Tables } from '../../schema/tables/tables.ts';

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

export interface Outcome extends Omit<DeliveryAttempt, 'at'> {
  claim: Claim;
  /** After an error. Without it, the delivery has failed for good. */
  retryInMs?: number;
  /** Nothing else goes to the webhook for this long. */
  quietMs?: number;
  /** Why the webhook is to be disabled. */
  disable?: string;
}

/** Matches the deliveries of one lease, unless another process has taken them over. */
export function heldBy({ deliveries }: Tables, claims: readonly [Claim, ...Claim[]]) {
  const ids = claims.map(({ id }) => id);
  return and(inArray(deliveries.id, ids), eq(deliveries.lease, claims[0].lease));
}
