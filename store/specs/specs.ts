import { and, desc, eq, gte, inArray, lt, lte, or, type SQL } from 'drizzle-orm';
import { HeadwaterError } from '../../platform/errors.ts';
import type { ChangeSpec } from '../../schema/changespec.ts';
import type { Page } from '../../schema/resources/fields.ts';
import type { SpecQuery } from '../../schema/resources/review.ts';
import type { Row, Tables } from '../../schema/tables/tables.ts';
import { severityRank } from '../../specs/severity.ts';
import { decodePosition, firstPage } from '../cursor.ts';
import type { StoreContext } from '../database/database.ts';
import { type Contents, fitting } from '../revisions/contents.ts';
import { noSuchSpec } from './review.ts';

const LIST = 'spec list';
const SHORTEST_PREFIX = 4;

/** `verified` means in force, even behind a newer draft. Otherwise a spec is its latest revision. */
export function matching(
  { revisions }: Tables,
  { status, provider, minSeverity }: Partial<SpecQuery>,
): SQL | undefined {
  const standing =
    status === 'withdrawn' ? undefined : eq(revisions[status === 'verified' ? 'inForce' : 'latest'], true);
  return and(
    standing,
    status ? eq(revisions.status, status) : undefined,
    provider ? eq(revisions.provider, provider) : undefined,
    minSeverity ? lte(revisions.rank, severityRank(minSeverity)) : undefined,
  );
}

export function specStore({ tables, read }: StoreContext, texts: Contents) {
  const { specs, revisions, contents, citations } = tables;
  const promoted = or(eq(revisions.status, 'verified'), eq(revisions.status, 'withdrawn'));

  /** Newest first, each as JSON, bounded in count and in bytes. */
  async function pageWithHeads(where: SQL | undefined, cursor: string | undefined, limit: number) {
    const before = decodePosition(LIST, cursor);
    const rows = await read
      .select({ position: revisions.position, head: revisions.head, bytes: contents.bytes })
      .from(revisions)
      .innerJoin(contents, eq(contents.position, revisions.position))
      .where(and(where, before ? lt(revisions.position, before) : undefined))
      .orderBy(desc(revisions.position))
      .limit(limit + 1);
    const found = firstPage(LIST, rows, fitting(rows, limit), (row) => row.position);
    return { ...found, items: await texts.specTexts(found.items), heads: found.items.map(({ head }) => head) };
  }

  async function page(...query: Parameters<typeof pageWithHeads>): Promise<Page<string>> {
    const { heads, ...found } = await pageWithHeads(...query);
    return found;
  }

  /** The full id, given it or an unambiguous start of it. */
  async function resolveId(prefix: string): Promise<string> {
    const exact = await read.select({ id: specs.id }).from(specs).where(eq(specs.id, prefix));
    if (exact.length > 0) return prefix;
    const following = await read
      .select({ id: specs.id })
      .from(specs)
      .where(gte(specs.id, prefix))
      .orderBy(specs.id)
      .limit(2);
    const [first, second] = following.filter(({ id }) => prefix.length >= SHORTEST_PREFIX && id.startsWith(prefix));
    if (!first) throw noSuchSpec(prefix);
    if (second) throw new HeadwaterError('input', `More than one spec's id starts with ${prefix}. Give more of it.`);
    return first.id;
  }

  /** The latest revision, unless another is named. A rejected edit of a promoted one does not count. */
  async function revisionOf(id: string, revision?: number, { promotedOnly = false } = {}): Promise<Row<'revisions'>> {
    const [row] = await read
      .select()
      .from(revisions)
      .where(
        and(
          eq(revisions.specId, id),
          revision ? eq(revisions.revision, revision) : undefined,
          promotedOnly ? promoted : undefined,
        ),
      )
      .orderBy(desc(revisions.latest), desc(revisions.revision))
      .limit(1);
    if (!row)
      throw revision ? new HeadwaterError('not-found', `Spec ${id} has no revision ${revision}.`) : noSuchSpec(id);
    return row;
  }

  async function textOf(row: Pick<Row<'revisions'>, 'position' | 'head'>): Promise<string> {
    return (await texts.specTexts([row])).join();
  }

  return {
    resolveId,
    revisionOf,
    /** A revision as the JSON of a whole ChangeSpec. */
    textOf,
    get: async (id: string, revision?: number): Promise<ChangeSpec> =>
      JSON.parse(await textOf(await revisionOf(id, revision))),
    list: (query: SpecQuery) => page(matching(tables, query), query.cursor, query.limit),
    page,
    pageWithHeads,

    /** Whether a spec of these providers cites the artifact. */
    async cites(providers: string[], sha256: string, { includeDrafts }: { includeDrafts: boolean }): Promise<boolean> {
      const rows = await read
        .select({ specId: citations.specId })
        .from(citations)
        .innerJoin(revisions, eq(revisions.specId, citations.specId))
        .where(
          and(
            eq(citations.sha256, sha256),
            inArray(revisions.provider, providers),
            includeDrafts ? undefined : promoted,
          ),
        )
        .limit(1);
      return rows.length > 0;
    },
  };
}

export type SpecStore = ReturnType<typeof specStore>;
