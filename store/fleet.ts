import { and, eq, inArray, lt, lte, max } from 'drizzle-orm';
import type { Fleet } from '../schema/resources/fleet.ts';
import type { Subscription } from '../schema/resources/subscriptions.ts';
import type { Queries, StoreContext } from './database/database.ts';
import { fleetOf, isFailing, type LastReport, type ProviderStanding, silenceCutoff } from './fleet-states.ts';
import { tellOfRepository } from './notify/channels.ts';
import { underDeliveriesLock } from './notify/fan-out.ts';
import { healthOf } from './watching/health.ts';

const SILENT_AT_ONCE = 100;

export function fleetStore(context: StoreContext) {
  const { tables, read, now } = context;
  const { reports, subscriptions, revisions, events, sources } = tables;

  async function standings(): Promise<(provider: string) => ProviderStanding> {
    const { provider, rank } = revisions;
    const drafts = await read
      .select({ provider, rank, position: max(revisions.position) })
      .from(revisions)
      .where(and(eq(revisions.latest, true), eq(revisions.status, 'draft')))
      .groupBy(provider, rank);
    const verified = await read
      .select({ provider, rank, position: max(events.position) })
      .from(events)
      .innerJoin(revisions, eq(revisions.position, events.contentPosition))
      .where(and(eq(events.type, 'changespec.verified'), eq(revisions.inForce, true)))
      .groupBy(provider, rank);

    const known = new Map<string, ProviderStanding>();
    function standingOf(id: string): ProviderStanding {
      const standing = known.get(id) ?? { watched: false, verified: [], drafts: [] };
      known.set(id, standing);
      return standing;
    }
    for (const row of drafts) standingOf(row.provider).drafts.push({ ...row, position: row.position ?? 0 });
    for (const row of verified) standingOf(row.provider).verified.push({ ...row, position: row.position ?? 0 });
    for (const source of await read.select().from(sources)) {
      standingOf(source.provider).watched ||= !['paused', 'failing'].includes(healthOf(source, now()));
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
      const members = await read
        .select({ subscription: subscriptions, report: reports })
        .from(subscriptions)
        .leftJoin(reports, eq(reports.subscriptionId, subscriptions.id))
        .where(subscriptionId ? eq(subscriptions.id, subscriptionId) : undefined);
      return fleetOf({ members, standingOf: await standings(), now: now() });
    },

    /**
     * Replaces the last report, unless that one had read further.
     * Channels hear if the repository has turned failing.
     */
    report: ({ id: subscriptionId, repository }: Subscription, last: Omit<LastReport, 'reportedAt'>) =>
      underDeliveriesLock(context, async (transaction): Promise<void> => {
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
        const providers = last.providers.filter(isFailing).map(({ provider }) => provider);
        const state = providers.length > 0 ? 'failing' : 'clear';
        await tellOfRepository(context, transaction, state, { subscriptionId, repository, providers });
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
