import { and, asc, eq, gt, lte } from 'drizzle-orm';
import { HeadwaterError } from '../../schema/errors.ts';
import { severityRank } from '../../schema/vocabulary.ts';
import { decodePosition, encodeCursor } from '../cursor.ts';
import type { StoreContext } from '../database/database.ts';
import { type Contents, fitting } from '../specs/contents.ts';
import type { FeedFilter } from './audience.ts';
import { feedHeads, type Heads, headFor } from './heads.ts';

const LIST = 'feed';

export interface FeedSlice {
  /** Each event as JSON. */
  events: string[];
  /** Everything up to here has been given or does not match. */
  position: number;
  more: boolean;
}

export const feedCursor = (position: number) => encodeCursor(LIST, position);
export const eventId = ({ specId, position }: { specId: string; position: number }) => `evt_${specId}_${position}`;

export function feedStore(context: StoreContext, texts: Contents) {
  const { events, contents } = context.tables;
  const heads = feedHeads(context);

  function providerEvents(provider: string, filter: FeedFilter, after: number, upTo: number, limit: number) {
    const rank = filter.includeDrafts ? events.draftRank : events.verifiedRank;
    const { position, type, specId, contentPosition, at, reason, head } = events;
    return context.read
      .select({ position, type, specId, contentPosition, at, reason, head, bytes: contents.bytes })
      .from(events)
      .innerJoin(contents, eq(contents.position, contentPosition))
      .where(
        and(
          eq(events.provider, provider),
          gt(position, after),
          lte(position, upTo),
          lte(rank, severityRank(filter.minSeverity)),
        ),
      )
      .orderBy(asc(position))
      .limit(limit);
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
        'The cursor lies beyond the end of the feed: it is from another installation, or from after the backup that ' +
          'this one was restored from. Read /v1/feed/current for a new one.',
      );
    },

    /** The events after a position, up to `seen`. Each provider is asked alone, so a rare one costs no more than a busy one. */
    async read(filter: FeedFilter, after: number, limit: number, seen: Heads): Promise<FeedSlice> {
      const head = Math.max(after, headFor(seen, filter));
      const active = filter.providers.filter((provider) => seen.of(provider, filter.includeDrafts) > after);
      const found = await Promise.all(
        active.map((provider) => providerEvents(provider, filter, after, head, limit + 1)),
      );
      const rows = found.flat().sort((a, b) => a.position - b.position);
      const page = rows.slice(0, fitting(rows, limit));
      const specs = await texts.specTexts(
        page.map(({ head, contentPosition }) => ({ head, position: contentPosition })),
      );
      const rendered = page.map((row, index) => {
        const event = { id: eventId(row), type: row.type, at: row.at, reason: row.reason ?? undefined };
        return `${JSON.stringify(event).slice(0, -1)},"spec":${specs[index]}}`;
      });
      const more = rows.length > page.length;
      return { events: rendered, position: more ? (page.at(-1)?.position ?? after) : head, more };
    },
  };
}
