import { and, desc, eq, lt } from 'drizzle-orm';
import type { Page } from '../schema/resources/fields.ts';
import type { AuditEntry } from '../schema/resources/review.ts';
import { decodePosition, firstPage } from './cursor.ts';
import type { Attribution, StoreContext, Transaction } from './database/database.ts';

const LIST = 'audit log';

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

export function auditStore({ tables: { audit }, read }: StoreContext) {
  return {
    /** Newest first. */
    async list(query: { subject?: string; cursor?: string; limit: number }): Promise<Page<AuditEntry>> {
      const before = decodePosition(LIST, query.cursor);
      const rows = await read
        .select()
        .from(audit)
        .where(
          and(query.subject ? eq(audit.subject, query.subject) : undefined, before ? lt(audit.id, before) : undefined),
        )
        .orderBy(desc(audit.id))
        .limit(query.limit + 1);
      return firstPage(LIST, rows, query.limit, (row) => row.id);
    },
  };
}
