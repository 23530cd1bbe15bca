import { and, eq, inArray, lt, max } from 'drizzle-orm';
import { fleetOf, isFailing, type LastReport, type ProviderStanding, silenceCutoff } from '../schema/fleet.ts';
import type { Notice } from '../schema/notice.ts';
import type { Fleet } from '../schema/resources/fleet.ts';
import type { Subscription } from '../schema/resources/subscriptions.ts';
import { noSuchSubscription } from './access/subscriptions.ts';
import type { StoreContext, Transaction } from './database/database.ts';
import { channelsFor, follows, sendTo } from './notify/fan-out.ts';
import { healthOf } from './watching/health.ts';

const SILENT_AT_ONCE = 100;

export function fleetStore(context: StoreContext) {
  const { tables, read, write, now } = context;
  const { reports, subscriptions, revisions, events, sources, webhooks } = tables;

  /** The caller holds the `deliveries` lock. */
  async function tell(transaction: Transaction, notice: Notice<'repository.failing' | 'repository.silent'>) {
    const channels = await channelsFor(context, transaction, 'fleet');
    const ids = channels.filter((channel) => follows(channel, ...notice.data.providers)).map(({ id }) => id);
    if (ids.length > 0) await sendTo(context, transaction, notice, inArray(webhooks.id, ids));
  }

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

    /** Replaces the last report, unless that one had read further. Channels hear of each provider that it newly fails against. */
    report: (
      { id: subscriptionId, repository }: Subscription,
      { position, providers }: Omit<LastReport, 'reportedAt'>,
    ) =>
      write(async (transaction) => {
        await transaction.lock('deliveries');
        const [found] = await transaction
          .select({ id: subscriptions.id, last: reports })
          .from(subscriptions)
          .leftJoin(reports, eq(reports.subscriptionId, subscriptions.id))
          .where(eq(subscriptions.id, subscriptionId));
        if (!found) throw noSuchSubscription(subscriptionId);
        if (position < (found.last?.position ?? 0)) return;
        const report = { reportedAt: now().toISOString(), position, providers, silenceTold: false };
        await transaction
          .insert(reports)
          .values({ subscriptionId, ...report })
          .onConflictDoUpdate({ target: reports.subscriptionId, set: report });

        const failed = new Set(found.last?.providers.filter(isFailing).map(({ provider }) => provider));
        const turned = providers.filter(isFailing).flatMap(({ provider }) => (failed.has(provider) ? [] : provider));
        if (turned.length === 0) return;
        await tell(transaction, {
          type: 'repository.failing',
          data: { subscriptionId, repository, providers: turned },
        });
      }),

    /** Tells channels, once, of some repositories that have stopped reporting. Gives whether more may be left. */
    async tellOfSilence(): Promise<boolean> {
      const silent = (queries: typeof read) =>
        queries
          .select({
            subscriptionId: subscriptions.id,
            repository: subscriptions.repository,
            providers: subscriptions.providers,
          })
          .from(reports)
          .innerJoin(subscriptions, eq(subscriptions.id, reports.subscriptionId))
          .where(and(eq(reports.silenceTold, false), lt(reports.reportedAt, silenceCutoff(now()))))
          .limit(SILENT_AT_ONCE);
      if ((await silent(read)).length === 0) return false;
      return write(async (transaction) => {
        await transaction.lock('deliveries');
        const found = await silent(transaction);
        for (const news of found) {
          await transaction
            .update(reports)
            .set({ silenceTold: true })
            .where(eq(reports.subscriptionId, news.subscriptionId));
          await tell(transaction, { type: 'repository.silent', data: news });
        }
        return found.length === SILENT_AT_ONCE;
      });
    },
  };
}
