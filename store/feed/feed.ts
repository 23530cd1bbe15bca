import { HeadwaterError } from '../../platform/errors.ts';
import { severityRank } from '../../specs/severity.ts';
import { decodePosition, encodeCursor } from '../cursor.ts';
import type { StoreContext } from '../database/database.ts';
import { type Contents, fitting } from '../revisions/contents.ts';
import type { FeedFilter } from './audience.ts';
import { type FeedHeads, feedHeads, headFor } from './heads.ts';
import { eventReader, positionFinder } from './page-queries.ts';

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

export function feedStore(context: StoreContext, contents: Contents) {
  const heads = feedHeads(context);
  const findPositions = positionFinder(context);
  const readEvents = eventReader(context);

  async function positionsAfter(filter: FeedFilter, after: number, limit: number, seen: FeedHeads): Promise<number[]> {
    const { includeDrafts, minSeverity } = filter;
    const providers = filter.providers.filter((provider) => seen.of(provider, includeDrafts) > after);
    if (providers.length === 0) return [];
    const upTo = headFor(seen, filter);
    return findPositions({ providers, after, upTo, includeDrafts, rank: severityRank(minSeverity), limit });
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
      const rows = positions.length > 0 ? await readEvents(positions.slice(0, limit)) : [];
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
