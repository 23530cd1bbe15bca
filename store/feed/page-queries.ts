// The two queries behind a page of the feed. A round trip costs more than a page's rows, so readers share them.
import { eq, sql } from 'drizzle-orm';
import type { StoreContext } from '../database/database.ts';
import { sharedQuery } from '../database/shared-query.ts';
import { tailOf } from '../revisions/contents.ts';

/** A smaller spec is read with its event. A larger one is read only if it fits the page, and is then kept in memory. */
const SMALL_SPEC_BYTES = 8192;
/** Few enough that the server writes some pages while the database reads others. */
const PAGES_A_QUERY = 8;
/** The rank of no event. */
const NO_RANK = -1;

export interface EventRange {
  providers: string[];
  after: number;
  upTo: number;
  includeDrafts: boolean;
  /** The weakest that matches. */
  rank: number;
  /** For each provider. */
  limit: number;
}

/** Each provider is sought alone, and only the index is read, so a rare one costs no more than a busy one. */
export function positionFinder({
  dialect,
  tables: { events },
  read,
}: StoreContext): (range: EventRange) => Promise<number[]> {
  const number = (name: string) => sql.raw(`cast(sought.value ->> '${name}' as bigint)`);
  // As a subquery, PostgreSQL reads it from the JSON once, and not for each event.
  const rank = (name: string) => sql`(select ${number(name)})`;
  const provider = sql`(sought.value ->> 'provider')`;
  // Comparing and sorting by both columns leaves PostgreSQL no other index, however few providers there are.
  // Given that form, SQLite would read the provider's events from the first.
  const isLater =
    dialect === 'postgresql'
      ? sql`(${events.provider}, ${events.position}) > (${provider}, ${number('after')}) and ${events.provider} <= ${provider}`
      : sql`${events.provider} = ${provider} and ${events.position} > ${number('after')}`;
  const matching = sql`select ${events.position} from ${events}
    where ${isLater} and ${events.position} <= ${number('upTo')}
      and (${events.draftRank} <= ${rank('draftRank')} or ${events.verifiedRank} <= ${rank('verifiedRank')})
    order by ${events.provider}, ${events.position} limit ${sql.placeholder('limit')}`;
  const query = read
    .select({
      key: sql<string>`sought.key`,
      positions: sql<string | null>`(select string_agg(cast(position as text), ',') from (${matching}) as found)`,
    })
    .from(sql`json_each(${sql.placeholder('sought')}) as sought`)
    .prepare();

  async function find(ranges: EventRange[], limit: number) {
    const sought = ranges.flatMap(({ providers, after, upTo, includeDrafts, rank }, index) => {
      const [draftRank, verifiedRank] = includeDrafts ? [rank, NO_RANK] : [NO_RANK, rank];
      return providers.map(
        (provider, nth) => `"${index} ${nth}":${JSON.stringify({ provider, after, upTo, draftRank, verifiedRank })}`,
      );
    });
    const rows = await query.execute({ sought: `{${sought.join()}}`, limit });
    const found = new Map(rows.map(({ key, positions }) => [key, positions?.split(',').map(Number) ?? []]));
    return (range: EventRange) =>
      range.providers.flatMap((_, nth) => found.get(`${ranges.indexOf(range)} ${nth}`) ?? []).sort((a, b) => a - b);
  }

  // SQLite takes one limit for a whole statement, so only readers with the same limit share one.
  const byLimit = new Map<number, (range: EventRange) => Promise<number[]>>();
  return (range) => {
    const { limit } = range;
    const shared = byLimit.get(limit) ?? sharedQuery(PAGES_A_QUERY, (ranges: EventRange[]) => find(ranges, limit));
    byLimit.set(limit, shared);
    return shared(range);
  };
}

/** Gives the events at some positions, in that order. An event that several readers want is read once. */
export function eventReader({ tables: { events, contents }, read, isListed }: StoreContext) {
  const { position, type, specId, contentPosition, at, reason } = events;
  const head = sql<string>`${events.head}`;
  const tail = sql<string | null>`case when ${contents.bytes} <= ${SMALL_SPEC_BYTES} then ${tailOf(contents)} end`;
  const query = read
    .select({ position, type, specId, contentPosition, at, reason, head, tail, bytes: contents.bytes })
    .from(events)
    .innerJoin(contents, eq(contents.position, contentPosition))
    .where(isListed(position))
    .prepare();

  return sharedQuery(PAGES_A_QUERY, async (lists: number[][]) => {
    const rows = await query.execute({ list: lists.join() });
    const byPosition = new Map(rows.map((row) => [row.position, row]));
    return (positions) => positions.flatMap((each) => byPosition.get(each) ?? []);
  });
}
