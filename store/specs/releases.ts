// Releases: the specs that tell of one upstream release, which a reviewer takes as one item.
import { and, asc, desc, eq, inArray, max, min } from 'drizzle-orm';
import { LRUCache } from 'lru-cache';
import type { Page } from '../../schema/resources/fields.ts';
import type { Fact, Release, ReleaseDetail, SpecQuery } from '../../schema/resources/review.ts';
import { SEVERITIES } from '../../schema/vocabulary.ts';
import { isNotes } from '../../specs/correlation.ts';
import { factsOfRelease } from '../../specs/release.ts';
import { stepTitle } from '../../specs/step-title.ts';
import { decodePosition, firstPage } from '../cursor.ts';
import type { StoreContext } from '../database/database.ts';
import type { Contents } from '../revisions/contents.ts';
import { type SummaryRow, selectSummaries, specSummaryOf } from '../revisions/summary.ts';
import { noSuchSpec } from './review.ts';
import { matching } from './specs.ts';

const LIST = 'release list';
const CACHED_FACTS = 10_000;

/** Its members come mechanical first, then strongest first; the first gives the title. */
function releaseOf(id: string, members: SummaryRow[]): Release {
  const [first, ...others] = members.sort(
    (a, b) => Number(isNotes(a.head)) - Number(isNotes(b.head)) || a.rank - b.rank || (a.specId < b.specId ? -1 : 1),
  );
  if (!first) throw noSuchSpec(id);
  return {
    id,
    provider: first.provider,
    title: stepTitle(first.head),
    severity: SEVERITIES[Math.min(first.rank, ...others.map(({ rank }) => rank))] ?? 'info',
    releasedOn: members.flatMap(({ head }) => head.releasedOn ?? []).sort()[0],
    specs: members.map(specSummaryOf),
  };
}

export function releaseStore(context: StoreContext, contents: Contents) {
  const { tables, read } = context;
  const { specs, revisions } = tables;

  const membersOf = (ids: string[]) =>
    selectSummaries(context).where(and(inArray(specs.releaseId, ids), eq(revisions.latest, true)));

  // Revisions never change, and a reviewer asks for one release at every filter and page.
  const cache = new LRUCache<string, Fact[]>({ maxSize: CACHED_FACTS, sizeCalculation: ({ length }) => length + 1 });
  async function factsToldBy(rows: SummaryRow[]): Promise<Fact[]> {
    const key = rows.map(({ position }) => position).join();
    const withChanges = async ({ head, position }: SummaryRow) => ({
      ...head,
      changes: await contents.changesOf(position),
    });
    const facts = cache.get(key) ?? factsOfRelease(await Promise.all(rows.map(withChanges)));
    cache.set(key, facts);
    return facts;
  }

  return {
    /** Releases with a spec that matches, each with all its specs. Drafts come strongest first, and the rest newest first. */
    async list(query: SpecQuery): Promise<Page<Release>> {
      const offset = decodePosition(LIST, query.cursor) ?? 0;
      const newest = [desc(max(revisions.datedOn)), desc(max(revisions.position))];
      const found = await read
        .select({ id: specs.releaseId })
        .from(revisions)
        .innerJoin(specs, eq(specs.id, revisions.specId))
        .where(matching(tables, query))
        .groupBy(specs.releaseId)
        .orderBy(...(query.status === 'draft' ? [asc(min(revisions.rank)), ...newest] : newest))
        .limit(query.limit + 1)
        .offset(offset);
      const { items, cursor } = firstPage(LIST, found, query.limit, () => offset + query.limit);
      const members = await membersOf(items.map(({ id }) => id));
      const releases = items.map(({ id }) => ({ id, rows: members.filter(({ releaseId }) => releaseId === id) }));
      // One that was merged into another between the two queries has no rows.
      return { items: releases.flatMap(({ id, rows }) => (rows.length > 0 ? releaseOf(id, rows) : [])), cursor };
    },

    /** The release that a spec belongs to, with each fact once. Rejected and withdrawn specs add no facts beside others. */
    async get(specId: string): Promise<ReleaseDetail> {
      const [spec] = await read.select({ releaseId: specs.releaseId }).from(specs).where(eq(specs.id, specId));
      if (!spec) throw noSuchSpec(specId);
      const members = await membersOf([spec.releaseId]);
      const release = releaseOf(spec.releaseId, members);
      const standing = members.filter(({ status }) => status === 'draft' || status === 'verified');
      return { ...release, facts: await factsToldBy(standing.length > 0 ? standing : members) };
    },
  };
}
