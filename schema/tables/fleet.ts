import type { ReportedFinding } from '../resources/findings.ts';
import type { ProviderReport } from '../resources/fleet.ts';
import type { Exposure, Severity } from '../vocabulary.ts';
import type { accessTables } from './access.ts';
import type { Columns } from './columns.ts';

export function fleetTables(
  { table, text, json, integer, boolean, index, primaryKey }: Columns,
  { subscriptions }: ReturnType<typeof accessTables>,
) {
  const subscriptionId = () => text().references(() => subscriptions.id, { onDelete: 'cascade' });

  /** Each repository's last report. */
  const reports = table(
    'reports',
    {
      subscriptionId: subscriptionId().primaryKey(),
      reportedAt: text().notNull(),
      /** How far into the feed the repository had read. */
      position: integer().notNull(),
      providers: json().$type<ProviderReport[]>().notNull(),
      /** Channels have heard that no report has followed this one. */
      silenceTold: boolean().notNull(),
    },
    (row) => [index('reports_by_age').on(row.silenceTold, row.reportedAt)],
  );

  /** A repository has a row if its last report came from a client that checks drafts. */
  const draftChecks = table('draft_checks', {
    subscriptionId: subscriptionId().primaryKey(),
    /** The positions of the revisions that it checked in full, and that break none of its lines. */
    cleared: json().$type<number[]>().notNull(),
  });

  /** The changes that touch a repository and do not pass, of revisions that are in force or await review. */
  const findings = table(
    'findings',
    {
      subscriptionId: subscriptionId().notNull(),
      specId: text().notNull(),
      changeId: text().notNull(),
      provider: text().notNull(),
      /** Of the revision. */
      position: integer().notNull(),
      /** These two are the change's own, so that a list of findings need not read whole specs. */
      summary: text().notNull(),
      severity: text().$type<Severity>().notNull(),
      /** The name of what stops working, where the change is a sunset. */
      retired: text(),
      verdict: text().$type<ReportedFinding['verdict']>().notNull(),
      sites: integer().notNull(),
      due: text(),
      exposure: text().$type<Exposure>().notNull(),
      snoozed: boolean().notNull(),
      /** Empty unless the repository chose to send them. */
      places: json().$type<NonNullable<ReportedFinding['places']>>().notNull(),
      owners: json().$type<string[]>().notNull(),
      /** Sorts the most pressing first; see `urgencyOf`. */
      urgency: text().notNull(),
      /** When it appeared or last got worse, in milliseconds. It grows in the order of commits. */
      raisedAt: integer().notNull(),
    },
    (row) => [
      primaryKey({ columns: [row.subscriptionId, row.specId, row.changeId] }),
      index('findings_by_spec').on(row.specId, row.urgency),
      index('findings_by_provider').on(row.provider, row.raisedAt),
      index('findings_by_urgency').on(row.urgency),
      index('findings_by_age').on(row.raisedAt),
    ],
  );

  return { reports, draftChecks, findings };
}
