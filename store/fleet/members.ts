// Each repository, with its last report and the counts of its findings.
import { and, asc, count, eq, gt, lte } from 'drizzle-orm';
import { giveWay } from '../../platform/give-way.ts';
import { groupsOf } from '../../platform/groups.ts';
import type { StoreContext } from '../database/database.ts';
import type { FleetMember } from './states.ts';

const MEMBERS_AT_ONCE = 1000;

async function membersAfter({ tables, read }: StoreContext, after: string, only?: string): Promise<FleetMember[]> {
  const { subscriptions, reports, draftChecks, findings, revisions } = tables;
  const { id, repository, providers, minSeverity } = subscriptions;
  const rows = await read
    .select({
      subscription: { id, repository, providers, minSeverity },
      report: { reportedAt: reports.reportedAt, position: reports.position, providers: reports.providers },
      cleared: draftChecks.cleared,
    })
    .from(subscriptions)
    .leftJoin(reports, eq(reports.subscriptionId, id))
    .leftJoin(draftChecks, eq(draftChecks.subscriptionId, id))
    .where(only ? eq(id, only) : gt(id, after))
    .orderBy(asc(id))
    .limit(MEMBERS_AT_ONCE);

  const { subscriptionId, provider } = findings;
  const last = rows.at(-1)?.subscription.id ?? after;
  const counted = await read
    .select({ subscriptionId, provider, status: revisions.status, count: count() })
    .from(findings)
    .innerJoin(revisions, eq(revisions.position, findings.position))
    .where(only ? eq(subscriptionId, only) : and(gt(subscriptionId, after), lte(subscriptionId, last)))
    .groupBy(subscriptionId, provider, revisions.status);
  const counts = groupsOf(counted, (row) => row.subscriptionId);
  return rows.map(({ subscription, report, cleared }) => ({
    subscription,
    report,
    cleared,
    counts: counts.get(subscription.id) ?? [],
  }));
}

/** All of them, with other requests answered in between, or the one with this subscription. */
export async function readMembers(context: StoreContext, subscriptionId?: string): Promise<FleetMember[]> {
  const members: FleetMember[] = [];
  for (;;) {
    const some = await membersAfter(context, members.at(-1)?.subscription.id ?? '', subscriptionId);
    members.push(...some);
    if (some.length < MEMBERS_AT_ONCE) return members;
    await giveWay();
  }
}
