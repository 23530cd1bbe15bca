// A message to thousands of webhooks is stored with lists of its recipients, which are called mailings. The courier that
// takes a mailing writes its deliveries already leased. That saves one write of each, and sending starts before the
// last is written. A mailing is deleted in the transaction that writes its deliveries, so a crash loses none.
import { asc } from 'drizzle-orm';
import type { Row } from '../../schema/tables/tables.ts';
import { batches, type Queries, type StoreContext, type Transaction } from '../database/database.ts';
import { deliveryId } from './claims.ts';

/** A message with no more recipients than this gets its deliveries at once. */
export const MAILING_SIZE = 1000;

/** The caller holds the `deliveries` lock. */
export async function addMailings(
  { tables, now }: StoreContext,
  transaction: Transaction,
  messageId: string,
  recipients: readonly string[],
): Promise<void> {
  const dueAt = now().toISOString();
  const rows = [...batches(recipients.toSorted(), MAILING_SIZE)].map((webhookIds) => {
    const id = deliveryId(messageId, webhookIds[0] ?? '');
    return { id, messageId, dueAt, recipients: webhookIds.length, webhookIds };
  });
  await transaction.insert(tables.mailings).values(rows);
  transaction.signal('deliveries');
}

export async function oldestMailing(
  { tables: { mailings } }: StoreContext,
  queries: Queries,
): Promise<Row<'mailings'> | undefined> {
  const [mailing] = await queries.select().from(mailings).orderBy(asc(mailings.id)).limit(1);
  return mailing;
}
