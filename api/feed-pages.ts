// Pages of the feed, ready to send. When news lands, many subscriptions ask for the same page at once.
import { LRUCache } from 'lru-cache';
import { sha256 } from '../platform/hash.ts';
import type { FeedFilter } from '../store/feed/audience.ts';
import { type FeedSlice, feedCursor } from '../store/feed/feed.ts';
import type { FeedHeads } from '../store/feed/heads.ts';
import type { Store } from '../store/store.ts';
import { withList } from './route.ts';

const CACHED_BYTES = 16 * 1024 * 1024;
const CACHED_PAGES = 2000;

interface FeedPage {
  body: string | Uint8Array;
  position: number;
  hasEvents: boolean;
}

const filterTags = new WeakMap<FeedFilter, string>();

/** Everything that a page depends on, known without reading it. */
export function etagOf(filter: FeedFilter, after: number, limit: number, head: number): string {
  let tag = filterTags.get(filter);
  if (!tag) {
    tag = sha256(`${filter.providers} ${filter.minSeverity} ${filter.includeDrafts}`).slice(0, 24);
    filterTags.set(filter, tag);
  }
  return `"${tag}-${after}-${limit}-${head}"`;
}

const textOf = ({ events, position, more }: FeedSlice) =>
  withList('events', events, { cursor: feedCursor(position), more });

/** Events never change, so a page that is kept under its ETag is never stale. */
export function feedPages(feed: Store['feed']) {
  const kept = new LRUCache<string, FeedPage>({
    max: CACHED_PAGES,
    maxSize: CACHED_BYTES,
    sizeCalculation: ({ body }) => body.length,
  });
  const readOnce = new LRUCache<string, true>({ max: CACHED_PAGES });
  const reading = new Map<string, Promise<FeedPage>>();

  async function readAndKeep(etag: string, slice: Promise<FeedSlice>): Promise<FeedPage> {
    const read = await slice.finally(() => reading.delete(etag));
    const page = { body: textOf(read), position: read.position, hasEvents: read.events.length > 0 };
    // Most pages of the past are asked for once, and keeping those would only make work for the garbage collector.
    if (readOnce.has(etag)) kept.set(etag, { ...page, body: Buffer.from(page.body) });
    else readOnce.set(etag, true);
    return page;
  }

  return {
    /** The page, if it can be had without the database. */
    known(etag: string, after: number, head: number): FeedPage | undefined {
      if (head > after) return kept.get(etag);
      return { body: textOf({ events: [], position: after, more: false }), position: after, hasEvents: false };
    },

    read(etag: string, filter: FeedFilter, after: number, limit: number, heads: FeedHeads): Promise<FeedPage> {
      const page = reading.get(etag) ?? readAndKeep(etag, feed.read(filter, after, limit, heads));
      reading.set(etag, page);
      return page;
    },
  };
}
