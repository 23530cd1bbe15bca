// The feed and the specs, read as channels and Atom feeds tell of them.

import { and, asc, desc, eq, gt, inArray, lt, lte, type SQL } from 'drizzle-orm';
import type { SpecNews } from '../../schema/notice.ts';
import type { SpecHead } from '../../schema/tables/specs.ts';
import type { Row } from '../../schema/tables/tables.ts';
import { type EventType, SEVERITIES, type Severity } from '../../schema/vocabulary.ts';
import { severityRank } from '../../specs/severity.ts';
import type { StoreContext } from '../database/database.ts';
import { type FeedFilter, NOBODY } from '../feed/audience.ts';
import { eventId } from '../feed/feed.ts';
import type { Contents } from '../revisions/contents.ts';
import { isStanding } from '../revisions/standing.ts';
import { type SummaryRow, selectSummaries, specSummaryOf } from '../revisions/summary.ts';

export interface FeedEntry {
  type: EventType;
  at: string;
  data: SpecNews;
}

/** A revision as it was at an event. */
export function specNews(
  revision: Row<'revisions'>,
  event: { position: number; head: SpecHead; reason?: string | null },
): SpecNews {
  const { position, head, reason } = event;
  const { releaseId: _, createdAt: __, ...summary } = specSummaryOf({ ...revision, head, releaseId: head.id });
  const severity = SEVERITIES[revision.rank] ?? 'info';
  return { ...summary, severity, reason: reason ?? undefined, eventId: eventId({ specId: head.id, position }) };
}

export function newsStore(context: StoreContext, { changesOf }: Contents) {
  const { tables, read } = context;
  const { events, revisions, specs } = tables;

  const severe = (minSeverity: Severity) => lte(revisions.rank, severityRank(minSeverity));
  const oldestFirst = (...conditions: (SQL | undefined)[]): Promise<SummaryRow[]> =>
    selectSummaries(context)
      .where(and(...conditions))
      .orderBy(asc(revisions.position));

  return {
    changesOf,

    /** The promotions and withdrawals after a position, oldest first. */
    decisions: (after: number, upTo: number) =>
      read
        .select({
          type: events.type,
          provider: events.provider,
          reason: events.reason,
          releaseId: specs.releaseId,
          revision: revisions,
        })
        .from(events)
        .innerJoin(specs, eq(specs.id, events.specId))
        .innerJoin(revisions, eq(revisions.position, events.contentPosition))
        .where(and(gt(events.position, after), lte(events.position, upTo), lt(events.verifiedRank, NOBODY)))
        .orderBy(asc(events.position)),

    /** Every revision of every spec in this one's release. */
    releaseOf: (specId: string) =>
      oldestFirst(
        inArray(specs.releaseId, read.select({ id: specs.releaseId }).from(specs).where(eq(specs.id, specId))),
      ),

    /** The drafts after a position that still await review. */
    drafts: (minSeverity: Severity, after = 0) =>
      oldestFirst(
        eq(revisions.status, 'draft'),
        gt(revisions.position, after),
        eq(revisions.latest, true),
        severe(minSeverity),
      ),

    /** The revisions after a position that are in force or await review. */
    standing: (minSeverity: Severity, after: number) =>
      oldestFirst(gt(revisions.position, after), isStanding(tables), severe(minSeverity)),

    /** A subscription's last events, newest first. Each provider is asked alone, as in the feed. */
    async latest({ providers, includeDrafts, minSeverity }: FeedFilter, limit: number): Promise<FeedEntry[]> {
      const visible = lte(includeDrafts ? events.draftRank : events.verifiedRank, severityRank(minSeverity));
      const positions: number[] = [];
      for (const provider of providers) {
        const rows = await read
          .select({ position: events.position })
          .from(events)
          .where(and(eq(events.provider, provider), visible))
          .orderBy(desc(events.position))
          .limit(limit);
        positions.push(...rows.map(({ position }) => position));
      }
      const rows = await read
        .select({ event: events, revision: revisions })
        .from(events)
        .innerJoin(revisions, eq(revisions.position, events.contentPosition))
        .where(inArray(events.position, positions.sort((a, b) => b - a).slice(0, limit)))
        .orderBy(desc(events.position));
      return rows.map(({ event, revision }) => ({ type: event.type, at: event.at, data: specNews(revision, event) }));
    },
  };
}
