import type { Columns } from './columns.ts';

export function webTables({ table, text }: Columns) {
  /** Browser sessions, and the one-time links that start them. */
  const passes = table('passes', {
    hash: text().primaryKey(),
    kind: text().$type<'link' | 'session'>().notNull(),
    /** Ties it to the token that it was made with; see `api/web/sessions.ts`. */
    bond: text().notNull(),
    expiresAt: text().notNull(),
  });

  return { passes };
}
