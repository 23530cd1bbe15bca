import { and, desc, eq, inArray, or, sql } from 'drizzle-orm';
import type { Change } from '../../schema/changespec.ts';
import type { Page } from '../../schema/resources/fields.ts';
import type { SpecHead } from '../../schema/tables/specs.ts';
import type { Row } from '../../schema/tables/tables.ts';
import { mentions, searchWords, wordsBeyondRelease } from '../../specs/change-search.ts';
import { decodeCursor, encodeCursor } from '../cursor.ts';
import type { StoreContext } from '../database/database.ts';
import { fitting } from '../revisions/contents.ts';

const LIST = 'search';
const SPECS_A_PAGE = 20;
const SCANNED_AT_ONCE = 200;

export interface Match {
  head: SpecHead;
  changes: Change[];
}

type Candidate = Pick<Row<'revisions'>, 'position' | 'datedOn' | 'head'>;
type ListPlace = Pick<Candidate, 'position' | 'datedOn'>;

function placeAt(cursor: string | undefined): ListPlace | undefined {
  const [datedOn, position] = decodeCursor(LIST, cursor)?.split(' ') ?? [];
  return datedOn ? { datedOn, position: Number.parseInt(position?.slice(0, 15) ?? '', 10) || 0 } : undefined;
}

export function searchStore({ tables: { revisions, contents }, read }: StoreContext) {
  const { position, datedOn, head } = revisions;
  const isOlderThan = (place: ListPlace) => sql`(${datedOn}, ${position}) < (${place.datedOn}, ${place.position})`;

  /** Only plain ASCII reads the same in stored JSON, and has one lower case on both databases. */
  const mayMention = (words: string[]) =>
    words
      .flatMap((word) => word.match(/\w+/g) ?? [])
      .map((part) => sql`lower(${contents.changes}) like ${`%${part}%`}`);

  async function matchesAmong(candidates: Candidate[], words: string[]) {
    const sought = candidates.map((candidate) => ({ ...candidate, words: wordsBeyondRelease(candidate.head, words) }));
    const ofOwnRelease = sought.filter((candidate) => candidate.words.length < words.length);
    const among = (some: Candidate[]) =>
      inArray(
        contents.position,
        some.map((candidate) => candidate.position),
      );
    const rows = await read
      .select({ position: contents.position, changes: contents.changes })
      .from(contents)
      .where(and(among(sought), or(among(ofOwnRelease), and(sql`true`, ...mayMention(words)))));
    const texts = new Map(rows.map((row) => [row.position, row.changes]));
    return sought.flatMap(({ words, ...candidate }) => {
      const all: Change[] = JSON.parse(texts.get(candidate.position) ?? '[]');
      const changes = all.filter((change) => mentions(change, words));
      return changes.length > 0 || words.length === 0 ? { ...candidate, changes } : [];
    });
  }

  /**
   * The changes that have every word, or whose release has it as a version or date, by spec, newest release first.
   * It reads a few megabytes at a time, with other requests between.
   */
  return async function search(query: { text: string; provider?: string; cursor?: string }): Promise<Page<Match>> {
    const words = searchWords(query.text);
    const items: Match[] = [];
    let after = placeAt(query.cursor);
    while (words.length > 0) {
      const rows = await read
        .select({ position, datedOn, head, bytes: contents.bytes })
        .from(revisions)
        .innerJoin(contents, eq(contents.position, position))
        .where(
          and(
            eq(revisions.latest, true),
            query.provider ? eq(revisions.provider, query.provider) : undefined,
            after && isOlderThan(after),
          ),
        )
        .orderBy(desc(datedOn), desc(position))
        .limit(SCANNED_AT_ONCE);
      const candidates = rows.slice(0, fitting(rows, SCANNED_AT_ONCE));
      if (candidates.length === 0) break;
      for (const match of await matchesAmong(candidates, words)) {
        if (items.length === SPECS_A_PAGE)
          return { items, cursor: encodeCursor(LIST, `${match.datedOn} ${match.position + 1}`) };
        items.push({ head: match.head, changes: match.changes });
      }
      after = candidates.at(-1);
      await new Promise(setImmediate);
    }
    return { items, cursor: null };
  };
}
