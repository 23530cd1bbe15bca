import { and, desc, eq, inArray, lt, lte } from 'drizzle-orm';
import type { Fleet } from '../../schema/resources/fleet.ts';
import type { Subscription } from '../../schema/resources/subscriptions.ts';
import { isProven } from '../../specs/impact.ts';
import type { Queries, StoreContext } from '../database/database.ts';
import { type ReportedImpact, recordImpact } from '../findings/record.ts';
import { keptByRepository } from '../members/kept.ts';
import { type AllMembers, countFindings, type LastReport, readMembers } from '../members/members.ts';
import { tellOfRepository } from '../notify/channels.ts';
import { underDeliveriesLock } from '../notify/fan-out.ts';
import { awaitsReview } from '../revisions/standing.ts';
import { isPackageKind } from '../watching/addresses.ts';
import { healthOf } from '../watching/health.ts';
import { fleetOf, isFailing, type ProviderStanding, silenceCutoff } from './states.ts';

const SILENT_AT_ONCE = 100;

export function fleetStore(context: StoreContext, allMembers: AllMembers) {
  const { tables, read, now } = context;
  const { reports, subscriptions, revisions, events, sources } = tables;
  const allCounts = keptByRepository(context, ['access', 'feed'], (ids) => countFindings(context, ids));

  /** Of every provider, or of some. */
  async function standingRevisions(providers?: string[]) {
    const { provider, rank, position } = revisions;
    const wanted = providers && inArray(provider, providers);
    const drafts = await read
      .select({ provider, rank, position, since: position })
      .from(revisions)
      .where(and(awaitsReview(tables), wanted))
      .orderBy(desc(position));
    const verified = await read
      .select({ provider, rank, position, since: events.position })
      .from(events)
      .innerJoin(revisions, and(eq(revisions.specId, events.specId), eq(position, events.contentPosition)))
      .where(and(eq(events.type, 'changespec.verified'), eq(revisions.inForce, true), wanted))
      .orderBy(desc(events.position));
    return { drafts, verified };
  }

  async function standings(providers?: string[]): Promise<(provider: string) => ProviderStanding> {
    const { drafts, verified } = await standingRevisions(providers);
    const known = new Map<string, ProviderStanding>();
    function standingOf(id: string): ProviderStanding {
      const standing = known.get(id) ?? { watched: false, stalled: [], isBlind: false, verified: [], drafts: [] };
      known.set(id, standing);
      return standing;
    }
    for (const row of drafts) standingOf(row.provider).drafts.push(row);
    for (const row of verified) standingOf(row.provider).verified.push(row);
    for (const source of await read.select().from(sources).orderBy(sources.kind)) {
      const standing = standingOf(source.provider);
      const health = healthOf(source, now());
      if (health !== 'paused' && health !== 'failing') standing.watched = true;
      else standing.stalled = [...new Set([...standing.stalled, `${source.kind} source is ${health}`])];
      standing.isBlind ||= health === 'failing' && (source.installed.length > 0 || !isPackageKind(source.kind));
    }
    return standingOf;
  }

  function untoldSilences(queries: Queries) {
    const { id: subscriptionId, repository, providers } = subscriptions;
    return queries
      .select({ subscriptionId, repository, providers })
      .from(reports)
      .innerJoin(subscriptions, eq(subscriptionId, reports.subscriptionId))
      .where(and(eq(reports.silenceTold, false), lt(reports.reportedAt, silenceCutoff(now()))))
      .limit(SILENT_AT_ONCE);
  }

  return {
    /** Every repository, or the one with this subscription. */
    async get(subscriptionId?: string): Promise<Fleet> {
      const members = await (subscriptionId ? readMembers(context, [subscriptionId]) : allMembers());
      const findingCounts = await (subscriptionId ? countFindings(context, [subscriptionId]) : allCounts());
      const providers = subscriptionId
        ? (members.get(subscriptionId)?.report?.providers.map((each) => each.provider) ?? [])
        : undefined;
      return fleetOf({ members, findingCounts, standingOf: await standings(providers), now: now() });
    },

    /**
     * Replaces the last report, unless that one had read further.
     * Channels hear if the repository has turned failing.
     */
    report: (subscription: Subscription, last: Omit<LastReport, 'reportedAt'>, impact: ReportedImpact = {}) =>
      underDeliveriesLock(context, async (transaction): Promise<void> => {
        const { id: subscriptionId, repository } = subscription;
        const report = { ...last, reportedAt: now().toISOString(), silenceTold: false };
        const stored = await transaction
          .insert(reports)
          .values({ subscriptionId, ...report })
          .onConflictDoUpdate({
            target: reports.subscriptionId,
            set: report,
            setWhere: lte(reports.position, last.position),
          })
          .returning({ subscriptionId: reports.subscriptionId });
        if (stored.length === 0) return;
        transaction.signal('fleet');
        const found = await recordImpact(context, transaction, subscription, impact);
        const providers = last.providers.filter(isFailing).map(({ provider }) => provider);
        const state = providers.length > 0 ? 'failing' : 'clear';
        const isExplained = providers.every((id) => found.some((each) => each.provider === id && isProven(each)));
        await tellOfRepository(context, transaction, state, { subscriptionId, repository, providers }, { isExplained });
      }),

    /** Tells channels of some repositories that have stopped reporting. Gives whether more may be left. */
    async tellOfSilence(): Promise<boolean> {
      if ((await untoldSilences(read)).length === 0) return false;
      return underDeliveriesLock(context, async (transaction) => {
        const silent = await untoldSilences(transaction);
        for (const news of silent) await tellOfRepository(context, transaction, 'silent', news);
        const ids = silent.map(({ subscriptionId }) => subscriptionId);
        await transaction.update(reports).set({ silenceTold: true }).where(inArray(reports.subscriptionId, ids));
        return silent.length === SILENT_AT_ONCE;
      });
    },
  };
}
