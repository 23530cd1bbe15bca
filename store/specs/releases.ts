// Releases: the specs that tell of one upstream release, which a reviewer takes as one item.

import { and, desc, eq, inArray, max } from 'drizzle-orm';
import { LRUCache } from 'lru-cache';
import { groupsOf } from '../../platform/groups.ts';
import type { Fact, Release, ReleaseDetail, ReleasePage, ReleaseQuery } from '../../schema/resources/review.ts';
import { SEVERITIES } from '../../schema/vocabulary.ts';
import { isNotes } from '../../specs/correlation.ts';
import { leadingImpact } from '../../specs/impact.ts';
import { factsOfRelease } from '../../specs/release.ts';
import { severityRank } from '../../specs/severity.ts';
import { stepTitle } from '../../specs/step-title.ts';
import { decodePosition, firstPage } from '../cursor.ts';
import type { StoreContext } from '../database/database.ts';
import { impactStore, queueOf } from '../findings/impact.ts';
import type { AllMembers } from '../members/members.ts';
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

export function releaseStore(context: StoreContext, contents: Contents, allMembers: AllMembers) {
  const { tables, read, now } = context;
  const { specs, revisions } = tables;
  const draftImpacts = impactStore(context, allMembers);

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
  async function waiting({ provider, minSeverity = 'info', impact }: Partial<ReleaseQuery>) {
    const feedEnd = await nextPosition(context, read);
    const drafts = await draftImpacts.drafts(feedEnd);
    const weakest = severityRank(minSeverity);
    const wanted = drafts.filter((draft) => draft.rank <= weakest && (!provider || draft.provider === provider));
    const all = queueOf(wanted);
    const impacts = { touches: 0, unchecked: 0, clear: 0 };
    for (const { state } of all) impacts[state] += 1;
    const listed = impacts[leadingImpact(impacts) ?? 'unchecked'];
    if (!provider && minSeverity === 'info') counted = { listed, feedEnd, at: now().getTime() };
    return { impacts, listed, queue: all.filter(({ state }) => !impact || state === impact) };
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

    /** The release that the queue lists after this spec's, or else its first, but never the spec's own. */
    async nextAfter(specId: string): Promise<Release | undefined> {
      const [spec] = await read.select({ releaseId: specs.releaseId }).from(specs).where(eq(specs.id, specId));
      const { impacts, queue } = await waiting({});
      const leading = leadingImpact(impacts);
      const listed = queue.filter(({ state }) => !leading || state === leading);
      const at = listed.findIndex(({ id }) => id === spec?.releaseId);
      const next = listed[at + 1] ?? (at > 0 ? listed[0] : undefined);
      const members = next ? await membersOf([next.id]) : [];
      return next && members.length > 0 ? releaseOf(next.id, members) : undefined;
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
      const found: Pick<Release, 'id' | 'impact'>[] = drafts
        ? await draftImpacts.detailed(drafts.queue.slice(offset, offset + query.limit + 1))
        : await newest(query, offset);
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
