// Which drafts every repository that subscribes to their provider has checked, and found to break none of its lines.
import { asc, eq, gt } from 'drizzle-orm';
import { giveWay } from '../../platform/give-way.ts';
import type { Row } from '../../schema/tables/tables.ts';
import { weakestBreakingRank } from '../../specs/severity.ts';
import type { StoreContext } from '../database/database.ts';
import { PositionSet } from './position-set.ts';

const REPOSITORIES_AT_ONCE = 1000;

export type DraftOutline = Pick<Row<'revisions'>, 'position' | 'provider' | 'rank'>;

/** What the subscribers of one provider have checked. */
interface Checks {
  hasChecker: boolean;
  /** The positions that all have cleared, for each weakest rank that some subscriber checks. */
  clearedByAll: Map<number, number[]>;
}

/** Reads every repository's last check, and gives the function that tells whether a draft is clear. */
export async function readClearance({ tables, read }: StoreContext): Promise<(draft: DraftOutline) => boolean> {
  const { subscriptions, draftChecks } = tables;
  const { id, providers, minSeverity } = subscriptions;
  const byProvider = new Map<string, Checks>();
  const own = new PositionSet();

  for (let after: string | undefined = ''; after !== undefined; ) {
    const members: (Pick<Row<'subscriptions'>, 'id' | 'providers' | 'minSeverity'> & { cleared: number[] | null })[] =
      await read
        .select({ id, providers, minSeverity, cleared: draftChecks.cleared })
        .from(subscriptions)
        .leftJoin(draftChecks, eq(draftChecks.subscriptionId, id))
        .where(gt(id, after))
        .orderBy(asc(id))
        .limit(REPOSITORIES_AT_ONCE);
    for (const member of members) {
      const [cleared, weakest] = [member.cleared ?? [], weakestBreakingRank(member.minSeverity)];
      own.fill(cleared);
      for (const provider of member.providers) {
        const checks: Checks = byProvider.get(provider) ?? { hasChecker: false, clearedByAll: new Map() };
        byProvider.set(provider, checks);
        checks.hasChecker ||= cleared.length > 0;
        const shared = checks.clearedByAll.get(weakest)?.filter((each) => own.has(each));
        checks.clearedByAll.set(weakest, shared ?? cleared);
      }
    }
    after = members[REPOSITORIES_AT_ONCE - 1]?.id;
    if (after) await giveWay();
  }

  // A draft that is too mild for a repository needs no check, but only a repository that checks makes it clear.
  return ({ provider, position, rank }) => {
    const checks = byProvider.get(provider);
    if (!checks?.hasChecker) return false;
    return [...checks.clearedByAll].every(([weakest, cleared]) => rank > weakest || cleared.includes(position));
  };
}
