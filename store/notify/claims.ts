import { and, type Column, eq, sql } from 'drizzle-orm';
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

export interface AttemptOutcome extends Omit<DeliveryAttempt, 'at'> {
  claim: Claim;
  /** After an error. Without it, the delivery has failed for good. */
  retryInMs?: number;
  /** Nothing else goes to the webhook for this long. */
  quietMs?: number;
  /** Why the webhook is to be disabled. */
  disable?: string;
}

/** `in`, with one parameter for all the ids: a thousand parameters cost more to bind than their rows do to change. */
export function isAmong(column: Column, rows: readonly { id: string }[]) {
  // The keys of an object are the one list that both databases read alike.
  const keys = `{${rows.map(({ id }) => `${JSON.stringify(id)}:0`).join()}}`;
  return sql`${column} in (select key from json_each(${keys}))`;
}

/** Matches the deliveries of one lease, unless another process has taken them over. */
export function heldBy({ deliveries }: Tables, claims: readonly [Claim, ...Claim[]]) {
  return and(isAmong(deliveries.id, claims), eq(deliveries.lease, claims[0].lease));
}
