import type { Attribution, StoreContext, Transaction } from './database/database.ts';

/** The only write that the audit log knows. */
export async function recordAudit(
  { tables, now }: StoreContext,
  transaction: Transaction,
  { actor, reason }: Attribution,
  action: string,
  subject: string,
  detail: Record<string, unknown> = {},
): Promise<void> {
  await transaction.insert(tables.audit).values({ at: now().toISOString(), actor, action, subject, reason, detail });
}
