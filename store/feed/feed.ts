import { and, asc, type Column, eq, gt, lte, sql } from 'drizzle-orm';
import { HeadwaterError } from '../../platform/errors.ts';
import { severityRank } from '../../specs/severity.ts';
import { decodePosition, encodeCursor } from '../cursor.ts';
import type { StoreContext } from '../database/database.ts';
import { type Contents, fitting, tailOf } from '../revisions/contents.ts';
import type { FeedFilter } from './audience.ts';
import { type FeedHeads, feedHeads, headFor } from './heads.ts';

const LIST = 'feed';
/** A smaller spec is read with its event. A larger one is read only if it fits the page, and is then kept in memory. */
const SMALL_SPEC_BYTES = 8192;

export interface FeedSlice {
  /** Each event as JSON. */
  events: string[];
  /** Everything up to here has been given or does not match. */
  position: number;
  more: boolean;
}

export const feedCursor = (position: number) => encodeCursor(LIST, position);
export const eventId = ({ specId, position }: { specId: string; position: number }) => `evt_${specId}_${position}`;

/** Building a query costs more than running it, so these are built once. */
function prepareQueries({ tables: { events, contents }, read, isListed }: StoreContext) {
  const { position, provider, type, specId, contentPosition, at, reason } = events;
  const given = sql.placeholder;
  const matching = (rank: Column) =>
    read
      .select({ position })
      .from(events)
      .where(
        and(
          eq(provider, given('provider')),
          gt(position, given('after')),
          lte(position, given('upTo')),
          lte(rank, given('rank')),
        ),
      )
      .orderBy(asc(position))
      .limit(given('limit'))
      .prepare();
  const head = sql<string>`${events.head}`;
  const tail = sql<string | null>`case when ${contents.bytes} <= ${SMALL_SPEC_BYTES} then ${tailOf(contents)} end`;
  return {
    withDrafts: matching(events.draftRank),
    withoutDrafts: matching(events.verifiedRank),
    listed: read
      .select({ position, type, specId, contentPosition, at, reason, head, tail, bytes: contents.bytes })
      .from(events)
      .innerJoin(contents, eq(contents.position, contentPosition))
      .where(isListed(position))
      .orderBy(asc(position))
      .prepare(),
  };
}

export function feedStore(context: StoreContext, contents: Contents) {
  const heads = feedHeads(context);
  const queries = prepareQueries(context);

  /** Each provider is asked alone, and only the index is read, so a rare one costs no more than a busy one. */
  async function positionsAfter(filter: FeedFilter, after: number, limit: number, seen: FeedHeads): Promise<number[]> {
    const query = filter.includeDrafts ? queries.withDrafts : queries.withoutDrafts;
    const bounds = { after, upTo: headFor(seen, filter), rank: severityRank(filter.minSeverity), limit };
    const active = filter.providers.filter((provider) => seen.of(provider, filter.includeDrafts) > after);
    const found = await Promise.all(active.map((provider) => query.execute({ provider, ...bounds })));
    return found.flatMap((rows) => rows.map(({ position }) => position)).sort((a, b) => a - b);
  }

  return {
    heads,

    /** The position that a cursor names. */
    async positionOf(cursor: string | undefined): Promise<number> {
      const position = decodePosition(LIST, cursor) ?? 0;
      // Another process may have given out the cursor before its signal arrived here.
      if (position <= (await heads.current()).last || position <= (await heads.refresh()).last) return position;
      throw new HeadwaterError(
        'input',
        'The cursor lies beyond the end of the feed: it is from another installation. Read /v1/feed/current for a new one.',
      );
    },

    /** The events after a position, up to `seen`. */
    async read(filter: FeedFilter, after: number, limit: number, seen: FeedHeads): Promise<FeedSlice> {
      const positions = await positionsAfter(filter, after, limit + 1, seen);
      const list = positions.slice(0, limit).join();
      const rows = list ? await queries.listed.execute({ list }) : [];
      const page = rows.slice(0, fitting(rows, limit));
      const tails = await contents.tailsOf(page.flatMap((row) => (row.tail ? [] : row.contentPosition)));
      const events = page.map((row) => {
        const event = JSON.stringify({ id: eventId(row), type: row.type, at: row.at, reason: row.reason ?? undefined });
        return `${event.slice(0, -1)},"spec":${row.head.slice(0, -1)}${row.tail ?? tails.get(row.contentPosition)}}`;
      });
      const more = positions.length > page.length;
      const end = more ? page.at(-1)?.position : headFor(seen, filter);
      return { events, position: Math.max(after, end ?? 0), more };
    },
  };
}
