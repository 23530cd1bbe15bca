import type { ProviderReport } from '../resources/fleet.ts';
import type { accessTables } from './access.ts';
import type { Columns } from './columns.ts';

export function fleetTables(
  { table, text, json, integer, boolean, index }: Columns,
  { subscriptions }: ReturnType<typeof accessTables>,
) {
  /** Each repository's last report. */
  const reports = table(
    'reports',
    {
      subscriptionId: text()
        .primaryKey()
        .references(() => subscriptions.id, { onDelete: 'cascade' }),
      reportedAt: text().notNull(),
      /** How far into the feed the repository had read. */
      position: integer().notNull(),
      providers: json().$type<ProviderReport[]>().notNull(),
      /** Channels have heard that no report has followed this one. */
      silenceTold: boolean().notNull(),
    },
    (row) => [index('reports_by_age').on(row.silenceTold, row.reportedAt)],
  );

  return { reports };
}
