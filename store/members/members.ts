// Each repository with its last report, and the counts of its findings.
import { count, eq } from 'drizzle-orm';
import { groupsOf } from '../../platform/groups.ts';
import type { ProviderReport } from '../../schema/resources/fleet.ts';
import type { Subscription } from '../../schema/resources/subscriptions.ts';
import type { Status } from '../../schema/vocabulary.ts';
import { isAmong } from '../database/among.ts';
import type { StoreContext } from '../database/database.ts';
import { type ByRepository, keptByRepository } from './kept.ts';

export interface LastReport {
  reportedAt: string;
  /** How far into the feed the repository had read. */
  position: number;
  providers: ProviderReport[];
}

export interface FleetMember {
  subscription: Pick<Subscription, 'id' | 'repository' | 'providers' | 'minSeverity'>;
  report: LastReport | null;
  /** The positions of the revisions that it has checked as drafts, and that break none of its lines. */
  cleared: number[] | null;
}

/** How many findings a repository has of one provider's drafts, or of its verified specs. */
export interface FindingCount {
  provider: string;
  status: Status;
  count: number;
}

export async function readMembers({ tables, read }: StoreContext, ids: string[]): Promise<ByRepository<FleetMember>> {
  const { subscriptions, reports, draftChecks } = tables;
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
    .where(isAmong(id, ids));
  return new Map(rows.map((member) => [member.subscription.id, member]));
}

export async function countFindings(
  { tables: { findings, revisions }, read }: StoreContext,
  ids: string[],
): Promise<ByRepository<FindingCount[]>> {
  const { subscriptionId, provider } = findings;
  const counted = await read
    .select({ subscriptionId, provider, status: revisions.status, count: count() })
    .from(findings)
    .innerJoin(revisions, eq(revisions.position, findings.position))
    .where(isAmong(subscriptionId, ids))
    .groupBy(subscriptionId, provider, revisions.status);
  return groupsOf(counted, (row) => row.subscriptionId);
}

/** Gives the same map for as long as no repository has changed. */
export type AllMembers = () => Promise<ByRepository<FleetMember>>;

export function keptMembers(context: StoreContext): AllMembers {
  return keptByRepository(context, ['access'], (ids) => readMembers(context, ids));
}
