import { and, desc, eq, inArray, lt, sql } from 'drizzle-orm';
import type { Change } from '../../schema/changespec.ts';
import type { Page } from '../../schema/resources/fields.ts';
import type { SpecHead } from '../../schema/tables/specs.ts';
import { mentions, searchWords } from '../../specs/change-search.ts';
import { decodePosition, encodeCursor } from '../cursor.ts';
import type { StoreContext } from '../database/database.ts';
import { fitting } from '../revisions/contents.ts';

const LIST = 'search';
const SPECS_A_PAGE = 20;
const SCANNED_AT_ONCE = 200;

export interface Match {
  head: SpecHead;
  changes: Change[];
}

export function searchStore({ tables: { revisions, contents }, read }: StoreContext) {
  /** Only plain ASCII reads the same in stored JSON, and has one lower case on both databases. */
  const mayMention = (words: string[]) =>
    words
      .flatMap((word) => word.match(/\w+/g) ?? [])
      .map((part) => sql`lower(${contents.changes}) like ${`%${part}%`}`);

  async function matchesAmong(positions: number[], words: string[]) {
    const rows = await read
      .select({ position: contents.position, head: revisions.head, changes: contents.changes })
      .from(contents)
      .innerJoin(revisions, eq(revisions.position, contents.position))
      .where(and(inArray(contents.position, positions), ...mayMention(words)))
      .orderBy(desc(contents.position));
    return rows.flatMap((row) => {
      const changes = (JSON.parse(row.changes) as Change[]).filter((change) => mentions(change, words));
      return changes.length > 0 ? { ...row, changes } : [];
    });
  }

  /**
   * The changes that have every word, by spec, newest first.
   * It reads a few megabytes at a time, with other requests between.
   */
  return async function search(query: { text: string; provider?: string; cursor?: string }): Promise<Page<Match>> {
    const words = searchWords(query.text);
    const items: Match[] = [];
    let before = decodePosition(LIST, query.cursor);
    while (words.length > 0) {
      const candidates = await read
        .select({ position: revisions.position, bytes: contents.bytes })
        .from(revisions)
        .innerJoin(contents, eq(contents.position, revisions.position))
        .where(
          and(
            eq(revisions.latest, true),
            query.provider ? eq(revisions.provider, query.provider) : undefined,
            before ? lt(revisions.position, before) : undefined,
          ),
        )
        .orderBy(desc(revisions.position))
        .limit(SCANNED_AT_ONCE);
      const positions = candidates.slice(0, fitting(candidates, SCANNED_AT_ONCE)).map(({ position }) => position);
      if (positions.length === 0) break;
      for (const { position, ...match } of await matchesAmong(positions, words)) {
        if (items.length === SPECS_A_PAGE) return { items, cursor: encodeCursor(LIST, position + 1) };
        items.push(match);
      }
      before = positions.at(-1);
      await new Promise(setImmediate);
    }
    return { items, cursor: null };
  };
}
