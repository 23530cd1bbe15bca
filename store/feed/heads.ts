import type { StoreContext } from '../database/database.ts';
import type { FeedFilter } from './audience.ts';

/** Where the feed ended at one moment. */
export interface FeedHeads {
  /** Of the whole feed. */
  last: number;
  /** The provider's last event that a subscription with or without drafts could see, or 0. */
  of(provider: string, includeDrafts: boolean): number;
}

interface Waiter {
  filter: FeedFilter;
  after: number;
  wake(): void;
}

export function headFor(heads: FeedHeads, { providers, includeDrafts }: FeedFilter): number {
  return providers.reduce((head, provider) => Math.max(head, heads.of(provider, includeDrafts)), 0);
}

/** Keeps the heads in memory until the feed is signalled, so that polls with nothing new touch no database. */
export function feedHeads({ tables, read, signals }: StoreContext) {
  let known: Promise<FeedHeads> | undefined;
  const waiters = new Set<Waiter>();

  async function load(): Promise<FeedHeads> {
    const rows = await read.select().from(tables.feedHeads);
    const byProvider = new Map(rows.map((row) => [row.provider, row]));
    return {
      last: rows.reduce((last, { position }) => Math.max(last, position), 0),
      of: (provider, includeDrafts) => byProvider.get(provider)?.[includeDrafts ? 'position' : 'verifiedPosition'] ?? 0,
    };
  }

  function current(): Promise<FeedHeads> {
    known ??= load().catch((error) => {
      known = undefined;
      throw error;
    });
    return known;
  }

  function refresh(): Promise<FeedHeads> {
    known = undefined;
    return current();
  }

  /** If the database is away, waiters sleep on: its return is signalled. */
  async function wakePassed(candidates: Iterable<Waiter>): Promise<void> {
    const heads = await current().catch(() => undefined);
    for (const waiter of candidates) if (heads && headFor(heads, waiter.filter) > waiter.after) waiter.wake();
  }

  signals.on('feed', () => {
    known = undefined;
    if (waiters.size > 0) void wakePassed(waiters);
  });

  return {
    current,
    refresh,

    /** Calls `wake` when the filter's head has passed `after`, until the function that it gives is called. */
    watch(filter: FeedFilter, after: number, wake: () => void): () => void {
      const waiter = { filter, after, wake };
      waiters.add(waiter);
      void wakePassed([waiter]);
      return () => waiters.delete(waiter);
    },
  };
}
