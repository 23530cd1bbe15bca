// A revision's large parts, kept and served as JSON text.
import { eq, inArray } from 'drizzle-orm';
import { LRUCache } from 'lru-cache';
import type { Change } from '../../schema/changespec.ts';
import type { Row } from '../../schema/tables/tables.ts';
import type { StoreContext } from '../database/database.ts';

const PAGE_BYTES = 8 * 1024 * 1024;
const CACHED_CHARACTERS = 16 * 1024 * 1024;

type Located = Pick<Row<'revisions'>, 'position' | 'head'>;

/** How many of these rows make a page: at most `limit` and 8 MiB, but never none. */
export function fitting(rows: readonly { bytes: number }[], limit: number): number {
  let total = 0;
  const overflow = rows.findIndex(({ bytes }) => {
    total += bytes;
    return total > PAGE_BYTES;
  });
  return Math.min(limit, overflow === -1 ? rows.length : Math.max(overflow, 1));
}

export function contentStore({ tables: { contents }, read }: StoreContext) {
  const cache = new LRUCache<number, string>({ maxSize: CACHED_CHARACTERS, sizeCalculation: (text) => text.length });

  return {
    /** Each revision as the JSON of a whole ChangeSpec. */
    async specTexts(revisions: readonly Located[]): Promise<string[]> {
      const tails = new Map(revisions.map(({ position }) => [position, cache.get(position)]));
      const missing = [...tails].flatMap(([position, tail]) => (tail ? [] : position));
      const rows =
        missing.length > 0 ? await read.select().from(contents).where(inArray(contents.position, missing)) : [];
      for (const { position, changes, reach } of rows) {
        const tail = `,"changes":${changes}${reach ? `,"reach":${reach}` : ''}}`;
        cache.set(position, tail);
        tails.set(position, tail);
      }
      return revisions.map(({ head, position }) => JSON.stringify(head).slice(0, -1) + tails.get(position));
    },

    async changesOf(position: number): Promise<Change[]> {
      const rows = await read
        .select({ changes: contents.changes })
        .from(contents)
        .where(eq(contents.position, position));
      return rows.flatMap((row): Change[] => JSON.parse(row.changes));
    },
  };
}

export type Contents = ReturnType<typeof contentStore>;
