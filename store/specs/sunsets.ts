import { and, asc, eq, inArray, isNotNull, or, type SQL } from 'drizzle-orm';
import { LRUCache } from 'lru-cache';
import type { Change } from '../../schema/changespec.ts';
import { severityRank } from '../../specs/severity.ts';
import { announcedSunset, historiesOf, latestSunsets, type Sunset, type SunsetMention } from '../../specs/sunsets.ts';
import { utcDay } from '../../text/day.ts';
import type { StoreContext } from '../database/database.ts';
import type { FeedFilter } from '../feed/audience.ts';
import type { Contents } from '../revisions/contents.ts';

const CACHED_SUNSETS = 20_000;

export interface UpcomingSunset extends Sunset {
  /** A later draft gives another date, or with null calls it off. */
  disputed?: { specId: string; on: string | null };
}

/** A draft cannot overrule a verified date: it stands beside it until it is promoted. */
function upcomingIn(history: SunsetMention[], today: string): UpcomingSunset[] {
  const latest = latestSunsets(history);
  const verified = latestSunsets(history.filter(({ head }) => head.status === 'verified')).filter(
    ({ on }) => on >= today,
  );
  const last = history.at(-1);
  if (!last || verified.length === 0) return latest.filter(({ on }) => on >= today);
  const disputed = { specId: last.head.id, on: latest[0]?.on ?? null };
  return verified.map((sunset) => (latest.some(({ on }) => on === sunset.on) ? sunset : { ...sunset, disputed }));
}

export function sunsetStore({ tables: { revisions }, read, now }: StoreContext, contents: Contents) {
  // Revisions never change, and their sunsets are a small part of them.
  const announced = new LRUCache<number, Change[]>({
    maxSize: CACHED_SUNSETS,
    sizeCalculation: ({ length }) => length + 1,
  });

  async function sunsetsAt(position: number): Promise<Change[]> {
    const changes = announced.get(position) ?? (await contents.changesOf(position)).filter(announcedSunset);
    announced.set(position, changes);
    return changes;
  }

  async function histories(which: SQL | undefined): Promise<SunsetMention[][]> {
    const rows = await read
      .select({ position: revisions.position, head: revisions.head, datedOn: revisions.datedOn })
      .from(revisions)
      .where(and(isNotNull(revisions.lastSunsetOn), which))
      .orderBy(asc(revisions.position));
    const mentions: SunsetMention[][] = [];
    for (const { position, head, datedOn } of rows) {
      mentions.push((await sunsetsAt(position)).map((change) => ({ head, datedOn, change })));
    }
    return historiesOf(mentions.flat());
  }

  return {
    /** What stops working today or later, soonest first, by verified specs and by drafts. */
    async upcoming(): Promise<UpcomingSunset[]> {
      const today = utcDay(now());
      const waiting = and(eq(revisions.latest, true), eq(revisions.status, 'draft'));
      return (await histories(or(eq(revisions.inForce, true), waiting)))
        .flatMap((history) => upcomingIn(history, today))
        .sort((a, b) => Date.parse(a.on) - Date.parse(b.on));
    },

    /** A subscription's verified dates. A postponement is harmless itself, so the strongest mention gives the severity. */
    async of({ providers, minSeverity }: FeedFilter): Promise<Sunset[]> {
      return (await histories(and(inArray(revisions.provider, providers), eq(revisions.inForce, true))))
        .filter((history) => history.some(({ change }) => severityRank(change.severity) <= severityRank(minSeverity)))
        .flatMap(latestSunsets);
    },
  };
}
