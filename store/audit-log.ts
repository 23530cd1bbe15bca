// Reads the audit log.

import { and, asc, desc, eq, inArray, lt } from 'drizzle-orm';
import type { Page } from '../schema/resources/fields.ts';
import type { AuditEntry } from '../schema/resources/review.ts';
import { stepTitle } from '../specs/step-title.ts';
import { decodePosition, firstPage } from './cursor.ts';
import type { StoreContext } from './database/database.ts';
import { shownLocation } from './watching/addresses.ts';

const LIST = 'audit log';

/** What people call the things that the log knows by id, including those that are gone. */
async function subjectNames({ tables, read }: StoreContext, ids: string[]): Promise<Map<string, string>> {
  const { audit, revisions, sources, pastAddresses, subscriptions, webhooks, tokens } = tables;
  const names = new Map<string, string>();

  // What is gone has the name that it was last recorded with. What is there then overrides it.
  const hasName = inArray(audit.action, [
    'subscription.removed',
    'webhook.created',
    'webhook.removed',
    'token.created',
  ]);
  const recorded = await read
    .select()
    .from(audit)
    .where(and(inArray(audit.subject, ids), hasName))
    .orderBy(asc(audit.id));
  for (const { subject, detail } of recorded) names.set(subject, String(detail.repository ?? detail.name));

  const addresses = [
    ...(await read
      .select()
      .from(pastAddresses)
      .where(inArray(pastAddresses.sourceId, ids))
      .orderBy(asc(pastAddresses.id))),
    ...(await read
      .select({ sourceId: sources.id, kind: sources.kind, location: sources.location })
      .from(sources)
      .where(inArray(sources.id, ids))),
  ];
  for (const { sourceId, kind, location } of addresses) names.set(sourceId, `${kind}:${shownLocation(location)}`);

  const specs = await read
    .select({ head: revisions.head })
    .from(revisions)
    .where(and(inArray(revisions.specId, ids), eq(revisions.latest, true)));
  for (const { head } of specs) names.set(head.id, stepTitle(head));

  const named = [
    [subscriptions, subscriptions.repository],
    [webhooks, webhooks.name],
    [tokens, tokens.name],
  ] as const;
  for (const [table, name] of named) {
    for (const row of await read.select({ id: table.id, name }).from(table).where(inArray(table.id, ids)))
      names.set(row.id, row.name);
  }
  return names;
}

export function auditStore(context: StoreContext) {
  const {
    tables: { audit },
    read,
  } = context;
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
      const names = await subjectNames(context, [...new Set(rows.map(({ subject }) => subject))]);
      const entries = rows.map((row) => ({ ...row, subjectName: names.get(row.subject) ?? null }));
      return firstPage(LIST, entries, query.limit, (row) => row.id);
    },
  };
}
