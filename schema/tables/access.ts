import type { PublicKey } from '../public-key.ts';
import type { Severity, TokenScope } from '../vocabulary.ts';
import type { Columns } from './columns.ts';

export function accessTables({ table, text, json, integer, boolean, index, uniqueIndex }: Columns) {
  const subscriptions = table(
    'subscriptions',
    {
      id: text().primaryKey(),
      repository: text().notNull(),
      providers: json().$type<string[]>().notNull(),
      minSeverity: text().$type<Severity>().notNull(),
      includeDrafts: boolean().notNull(),
      createdAt: text().notNull(),
      /** When it last read its feed, and how far. */
      readAt: text(),
      readPosition: integer(),
    },
    (row) => [index('subscriptions_by_repository').on(row.repository)],
  );

  const tokens = table(
    'tokens',
    {
      id: text().primaryKey(),
      hash: text().notNull(),
      name: text().notNull(),
      scope: text().$type<TokenScope>().notNull(),
      subscriptionId: text().references(() => subscriptions.id, { onDelete: 'cascade' }),
      createdAt: text().notNull(),
      revokedAt: text(),
    },
    (row) => [uniqueIndex('tokens_by_hash').on(row.hash), index('tokens_by_subscription').on(row.subscriptionId)],
  );

  const signingKeys = table('signing_keys', {
    generation: integer().primaryKey(),
    published: json().$type<PublicKey>().notNull(),
    privateKey: text().notNull(),
  });

  return { subscriptions, tokens, signingKeys };
}
