import type { accessTables } from './access.ts';
import type { Columns } from './columns.ts';
import type { notifyTables } from './notify.ts';

export function githubTables(
  { table, text, integer, boolean, index }: Columns,
  { subscriptions }: ReturnType<typeof accessTables>,
  { webhooks }: ReturnType<typeof notifyTables>,
) {
  /** The App's installations that wait to be compared with what GitHub says of them. */
  const githubSyncs = table('github_syncs', {
    installationId: text().primaryKey(),
    dueAt: text().notNull(),
    /** Counts requests, so that one made during a sync is not lost when that sync ends. */
    turn: integer().notNull(),
    failures: integer().notNull(),
    leasedUntil: text().notNull(),
  });

  /** The repositories that the App is installed on, by GitHub's id, which outlasts a rename. */
  const githubRepositories = table(
    'github_repositories',
    {
      id: text().primaryKey(),
      installationId: text().notNull(),
      name: text().notNull(),
      /** The subscription that the App made. Null where the repository had its own, or an admin removed it. */
      subscriptionId: text().references(() => subscriptions.id, { onDelete: 'set null' }),
      needsToken: boolean().notNull(),
    },
    (row) => [index('github_repositories_by_installation').on(row.installationId)],
  );

  /** Only the App writes here, so no webhook that a user makes or changes can choose where a token goes. */
  const githubWebhooks = table(
    'github_webhooks',
    {
      webhookId: text()
        .primaryKey()
        .references(() => webhooks.id, { onDelete: 'cascade' }),
      repositoryId: text()
        .notNull()
        .references(() => githubRepositories.id, { onDelete: 'cascade' }),
    },
    (row) => [index('github_webhooks_by_repository').on(row.repositoryId)],
  );

  return { githubSyncs, githubRepositories, githubWebhooks };
}
