// Releases: the specs that tell of one upstream release, which a reviewer takes as one item.

import { and, asc, desc, eq, inArray, max } from 'drizzle-orm';
import { LRUCache } from 'lru-cache';
import { groupsOf } from '../../platform/groups.ts';
import type { Fact, Release, ReleaseDetail, ReleasePage, ReleaseQuery } from '../../schema/resources/review.ts';
import { IMPACTS, SEVERITIES } from '../../schema/vocabulary.ts';
import { isNotes } from '../../specs/correlation.ts';
import { leadingImpact } from '../../specs/impact.ts';
import { factsOfRelease } from '../../specs/release.ts';
import { stepTitle } from '../../specs/step-title.ts';
import { decodePosition, firstPage } from '../cursor.ts';
import type { StoreContext } from '../database/database.ts';
import { readImpacts } from '../findings/impact.ts';
import type { Contents } from '../revisions/contents.ts';
import { type SummaryRow, selectSummaries, specSummaryOf } from '../revisions/summary.ts';
import { nextPosition } from './append-event.ts';
import { noSuchSpec } from './review.ts';
import { matching } from './specs.ts';

const LIST = 'release list';
const CACHED_FACTS = 10_000;
const COUNT_KEPT_MS = 30_000;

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
  const { tables, read, now } = context;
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

  /** The length of the queue when the whole of it was last worked out. */
  let counted: { listed: number; feedEnd: number; at: number } | undefined;

  /** The review queue: by impact and deadline, then strongest first, then newest first. */
  async function waiting(query: Partial<ReleaseQuery>) {
    const { specId, position, provider, rank, datedOn } = revisions;
    const feedEnd = await nextPosition(context, read);
    const drafts = await read
      .select({ id: specs.releaseId, specId, position, provider, rank })
      .from(revisions)
      .innerJoin(specs, eq(specs.id, specId))
      .where(matching(tables, query))
      .orderBy(asc(rank), desc(datedOn), desc(position));
    const impactOf = await readImpacts(context);
    const all = [...groupsOf(drafts, ({ id }) => id)].map(([id, members]) => {
      const { urgency, ...impact } = impactOf(members);
      return { id, impact, order: `${IMPACTS.indexOf(impact.state)}${urgency}` };
    });
    const impacts = { touches: 0, unchecked: 0, clear: 0 };
    for (const { impact } of all) impacts[impact.state] += 1;
    const listed = impacts[leadingImpact(impacts) ?? 'unchecked'];
    if (!query.provider && !query.minSeverity) counted = { listed, feedEnd, at: now().getTime() };
    const wanted = all.filter(({ impact }) => !query.impact || impact.state === query.impact);
    return { impacts, listed, queue: wanted.sort((a, b) => (a.order < b.order ? -1 : Number(a.order > b.order))) };
  }

  const newest = (query: ReleaseQuery, offset: number) =>
    read
      .select({ id: specs.releaseId })
      .from(revisions)
      .innerJoin(specs, eq(specs.id, revisions.specId))
      .where(matching(tables, query))
      .groupBy(specs.releaseId)
      .orderBy(desc(max(revisions.datedOn)), desc(max(revisions.position)))
      .limit(query.limit + 1)
      .offset(offset);

  return {
    /**
     * How many releases the review queue lists, and does not fold. Every page shows it, and counting reads each
     * repository's report, so it may lag behind reports for `COUNT_KEPT_MS`. It never lags behind drafts or decisions.
     */
    async listedInQueue(): Promise<number> {
      const feedEnd = await nextPosition(context, read);
      const isRecent = counted && Math.abs(now().getTime() - counted.at) < COUNT_KEPT_MS;
      return isRecent && counted?.feedEnd === feedEnd ? counted.listed : (await waiting({ status: 'draft' })).listed;
    },

    /** One title for each release that these specs belong to. */
    async titlesOf(specIds: string[]): Promise<string[]> {
      const rows = await selectSummaries(context)
        .where(and(inArray(specs.id, specIds), eq(revisions.latest, true)))
        .orderBy(desc(revisions.position));
      return [...groupsOf(rows, ({ releaseId }) => releaseId)].map(([id, members]) => releaseOf(id, members).title);
    },

    /** Releases with a spec that matches, each with all its specs. Drafts come as the queue, and the rest newest first. */
    async list(query: ReleaseQuery): Promise<ReleasePage> {
      const offset = decodePosition(LIST, query.cursor) ?? 0;
      const drafts = query.status === 'draft' ? await waiting(query) : undefined;
      const found: Pick<Release, 'id' | 'impact'>[] = drafts?.queue.slice(offset) ?? (await newest(query, offset));
      const { items, cursor } = firstPage(LIST, found, query.limit, () => offset + query.limit);
      const members = groupsOf(await membersOf(items.map(({ id }) => id)), ({ releaseId }) => releaseId);
      const releases = items.flatMap(({ id, impact }) => {
        // One that was merged into another between the two queries has no rows.
        const rows = members.get(id);
        return rows ? { ...releaseOf(id, rows), impact } : [];
      });
      return { items: releases, cursor, impacts: drafts?.impacts };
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
