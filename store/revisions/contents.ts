// A revision's large parts, kept and served as JSON text.
import { eq, sql } from 'drizzle-orm';
import { LRUCache } from 'lru-cache';
import type { Change } from '../../schema/changespec.ts';
import type { Row, Tables } from '../../schema/tables/tables.ts';
import type { Queries, StoreContext } from '../database/database.ts';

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

/** The JSON that takes the place of the closing brace of a revision's head. */
export function tailOf({ changes, reach }: Tables['contents']) {
  return sql<string>`',"changes":' || ${changes} || coalesce(',"reach":' || ${reach}, '') || '}'`;
}

export async function readChanges({ tables: { contents } }: StoreContext, queries: Queries, position: number) {
  const rows = await queries
    .select({ changes: contents.changes })
    .from(contents)
    .where(eq(contents.position, position));
  return rows.flatMap((row): Change[] => JSON.parse(row.changes));
}

export function contentStore(context: StoreContext) {
  const {
    tables: { contents },
    read,
    isListed,
  } = context;
  const cache = new LRUCache<number, string>({ maxSize: CACHED_CHARACTERS, sizeCalculation: (text) => text.length });
  const listed = read
    .select({ position: contents.position, tail: tailOf(contents) })
    .from(contents)
    .where(isListed(contents.position))
    .prepare();
  const changesAt = read
    .select({ changes: contents.changes })
    .from(contents)
    .where(eq(contents.position, sql.placeholder('position')))
    .prepare();

  async function tailsOf(positions: readonly number[]): Promise<Map<number, string | undefined>> {
    const tails = new Map(positions.map((position) => [position, cache.get(position)]));
    const list = positions.filter((position) => !tails.get(position)).join();
    for (const { position, tail } of list ? await listed.execute({ list }) : []) {
      cache.set(position, tail);
      tails.set(position, tail);
    }
    return tails;
  }

  return {
    tailsOf,

    /** Each revision as the JSON of a whole ChangeSpec. */
    async specTexts(revisions: readonly Located[]): Promise<string[]> {
      const tails = await tailsOf(revisions.map(({ position }) => position));
      return revisions.map(({ head, position }) => JSON.stringify(head).slice(0, -1) + tails.get(position));
    },

    changesOf: async (position: number) =>
      (await changesAt.execute({ position })).flatMap((row): Change[] => JSON.parse(row.changes)),
  };
}

export type Contents = ReturnType<typeof contentStore>;
