import type { SourceKind } from '../vocabulary.ts';
import type { Columns } from './columns.ts';

export function watchingTables({ table, text, json, integer, boolean, serial, index, uniqueIndex }: Columns) {
  const sources = table(
    'sources',
    {
      id: text().primaryKey(),
      provider: text().notNull(),
      kind: text().$type<SourceKind>().notNull(),
      location: text().notNull(),
      options: json().$type<Record<string, unknown>>().notNull(),
      schedule: text().notNull(),
      since: text(),
      installed: json().$type<string[]>().notNull(),
      paused: boolean().notNull(),
      createdAt: text().notNull(),
      nextRunAt: text().notNull(),
      lastSuccessAt: text(),
      lastError: text(),
      lastErrorAt: text(),
      /** Failed captures since the last good one. */
      failures: integer().notNull(),
      /** The latest days on which it had news, oldest first. */
      newsDays: json().$type<string[]>().notNull(),
    },
    (row) => [
      uniqueIndex('sources_identity').on(row.provider, row.kind, row.location),
      index('sources_due').on(row.nextRunAt),
    ],
  );
  const sourceId = () => text().references(() => sources.id, { onDelete: 'cascade' });

  /** Each address that a source was moved away from or removed at. A row outlives its source. */
  const pastAddresses = table('past_addresses', {
    id: serial(),
    sourceId: text().notNull(),
    provider: text().notNull(),
    kind: text().$type<SourceKind>().notNull(),
    location: text().notNull(),
  });

  /** What a collector remembers between captures. */
  const baselines = table('baselines', {
    sourceId: sourceId().primaryKey(),
    state: json(),
    artifacts: json().$type<string[]>().notNull(),
  });

  /** At most one a source, so a source is never captured twice at once. */
  const jobs = table(
    'jobs',
    {
      sourceId: sourceId().primaryKey(),
      /** When it may next be claimed: while it is leased, the end of the lease. */
      runAt: text().notNull(),
      queuedAt: text().notNull(),
      tries: integer().notNull(),
      /** The attempt that holds the lease. */
      attemptId: integer(),
      /** A capture was asked for while this one ran. */
      again: boolean().notNull(),
      activity: text(),
    },
    (row) => [index('jobs_due').on(row.runAt)],
  );

  const attempts = table(
    'attempts',
    {
      id: serial(),
      sourceId: sourceId().notNull(),
      startedAt: text().notNull(),
      finishedAt: text(),
      outcome: text().$type<'running' | 'succeeded' | 'failed' | 'interrupted'>().notNull(),
      error: text(),
      drafted: integer().notNull(),
    },
    (row) => [index('attempts_by_source').on(row.sourceId, row.id)],
  );

  const captures = table(
    'captures',
    {
      id: serial(),
      sourceId: text().notNull(),
      sha256: text().notNull(),
      url: text().notNull(),
      capturedAt: text().notNull(),
      etag: text(),
      lastModified: text(),
    },
    (row) => [index('captures_by_artifact').on(row.sha256), index('captures_by_source').on(row.sourceId, row.id)],
  );

  return { sources, pastAddresses, baselines, jobs, attempts, captures };
}
