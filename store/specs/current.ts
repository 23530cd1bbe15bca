// What is in force for a subscription now: all that a client with no state needs.

import { and, asc, eq, inArray, isNotNull, lte, or } from 'drizzle-orm';
import type { CoveredRange, CurrentFeed } from '../../schema/resources/feed.ts';
import { WATCHED_ECOSYSTEMS } from '../../schema/vocabulary.ts';
import type { ListedSpec } from '../../specs/list-signature.ts';
import { severityRank, weakestBreakingRank } from '../../specs/severity.ts';
import type { StoreContext } from '../database/database.ts';
import type { FeedFilter } from '../feed/audience.ts';
import { awaitsReview } from '../revisions/standing.ts';
import { type SummaryRow, selectSummaries, specSummaryOf } from '../revisions/summary.ts';
import type { SpecStore } from './specs.ts';

const SPECS_A_PAGE = 500;

/** Only a comparison of two packages covers the versions between them. A changelog may leave things out. */
function rangesOf({ head, rank, inForce }: SummaryRow, wanted: number): CoveredRange[] {
  if (head.source?.kind !== 'npm' && head.source?.kind !== 'pypi') return [];
  const state = inForce ? 'verified' : rank > wanted ? 'harmless' : 'pending';
  return (head.appliesTo?.packages ?? []).flatMap(({ ecosystem, name, from, to }) =>
    from ? { provider: head.provider, ecosystem, name, from, to, state } : [],
  );
}

export function currentStore(context: StoreContext, specs: SpecStore) {
  const { revisions, sources, baselines } = context.tables;

  /** A package with one release has nothing to compare, and so no spec to show that it is covered. */
  async function soleReleases(providers: string[], compared: readonly CoveredRange[]): Promise<CoveredRange[]> {
    const packages = await context.read
      .select({ id: sources.id, provider: sources.provider, kind: sources.kind, name: sources.location })
      .from(sources)
      .where(and(inArray(sources.provider, providers), inArray(sources.kind, [...WATCHED_ECOSYSTEMS])));
    const ranges: CoveredRange[] = [];
    for (const { id, provider, kind, name } of packages) {
      const ecosystem = WATCHED_ECOSYSTEMS.find((each) => each === kind);
      if (!ecosystem || compared.some((range) => range.ecosystem === kind && range.name === name)) continue;
      const [baseline] = await context.read.select().from(baselines).where(eq(baselines.sourceId, id));
      const { soleRelease: version }: { soleRelease?: string | null } = Object(baseline?.state);
      if (version) ranges.push({ provider, ecosystem, name, from: version, to: version, state: 'harmless' });
    }
    return ranges;
  }

  /** `specs` are JSON text. */
  return async function current(
    filter: FeedFilter,
    page?: string,
  ): Promise<Omit<CurrentFeed, 'specs' | 'cursor'> & { specs: string[]; heads: ListedSpec[] }> {
    const subscribed = inArray(revisions.provider, filter.providers);
    const inForce = eq(revisions.inForce, true);
    const waiting = awaitsReview(context.tables);
    const severe = lte(revisions.rank, severityRank(filter.minSeverity));
    // Moving a sunset or calling it off is harmless, but overrules a spec that is not.
    const relevant = or(severe, and(inForce, isNotNull(revisions.lastSunsetOn)));
    const shown = and(subscribed, relevant, filter.includeDrafts ? or(inForce, waiting) : inForce);

    // Read before the specs, so that one promoted in between shows twice rather than not at all.
    const standing = await selectSummaries(context)
      .where(and(subscribed, or(inForce, waiting)))
      .orderBy(asc(revisions.position));
    const { items, heads, cursor: next } = await specs.pageWithHeads(shown, page, SPECS_A_PAGE);

    const wanted = weakestBreakingRank(filter.minSeverity);
    const pending = standing.filter((row) => !row.inForce && row.rank <= wanted);
    const compared = standing.flatMap((row) => rangesOf(row, wanted));
    return {
      specs: items,
      heads,
      next,
      covered: [...compared, ...(await soleReleases([...filter.providers], compared))],
      pendingDrafts: pending.length,
      pending: pending.map((row) => ({ ...specSummaryOf(row), headline: '' })),
    };
  };
}

/** The drafts that `pending` lists, whole and as JSON text, for a repository to check. */
export function waitingDraftStore({ tables }: StoreContext, specs: SpecStore) {
  const { provider, rank } = tables.revisions;
  return ({ providers, minSeverity }: FeedFilter, cursor: string | undefined, limit: number) =>
    specs.page(
      and(inArray(provider, providers), awaitsReview(tables), lte(rank, weakestBreakingRank(minSeverity))),
      cursor,
      limit,
    );
}
