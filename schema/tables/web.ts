import type { Columns } from './columns.ts';

export function webTables({ table, text }: Columns) {
  /** Browser sessions, the one-time links that start them, and the forms that they have sent. */
  const passes = table('passes', {
    hash: text().primaryKey(),
    kind: text().$type<'link' | 'session' | 'form'>().notNull(),
    /** Ties it to the token that it was made with; see `api/sessions.ts`. */
    bond: text().notNull(),
    expiresAt: text().notNull(),
  });

  return { passes };
}
