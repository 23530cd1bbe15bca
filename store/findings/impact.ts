// What the drafts that await review do to the repositories that subscribe to their providers.

import { asc, eq, inArray } from 'drizzle-orm';
import { groupsOf } from '../../platform/groups.ts';
import type { ReleaseImpact } from '../../schema/resources/findings.ts';
import type { Row } from '../../schema/tables/tables.ts';
import { impactOfFindings } from '../../specs/impact.ts';
import { weakestBreakingRank } from '../../specs/severity.ts';
import type { StoreContext } from '../database/database.ts';
import { awaitsReview } from '../revisions/standing.ts';

type Draft = Pick<Row<'revisions'>, 'specId' | 'position' | 'provider' | 'rank'>;

/** `urgency` sorts those that touch a repository by deadline, and is empty for the others. */
export type RankedImpact = ReleaseImpact & { urgency: string };

/** Gives the function that tells the impact of one release, from its drafts. */
export async function readImpacts({ tables, read }: StoreContext): Promise<(drafts: Draft[]) => RankedImpact> {
  const { findings, subscriptions, draftChecks, revisions } = tables;
  const { specId, summary, verdict, due, exposure, sites, urgency } = findings;
  const { repository, providers, minSeverity } = subscriptions;
  const waiting = read.select({ specId: revisions.specId }).from(revisions).where(awaitsReview(tables));
  const touching = await read
    .select({ specId, repository, sites, urgency, summary, verdict, due, exposure })
    .from(findings)
    .innerJoin(subscriptions, eq(subscriptions.id, findings.subscriptionId))
    .where(inArray(specId, waiting))
    .orderBy(asc(urgency), asc(repository), asc(findings.changeId));
  const bySpec = groupsOf(touching, (row) => row.specId);

  const members = await read
    .select({ providers, minSeverity, cleared: draftChecks.cleared })
    .from(subscriptions)
    .leftJoin(draftChecks, eq(draftChecks.subscriptionId, subscriptions.id));
  const subscribers = groupsOf(
    members.flatMap((member) => {
      const checker = { weakest: weakestBreakingRank(member.minSeverity), cleared: new Set(member.cleared) };
      return member.providers.map((provider) => ({ provider, ...checker }));
    }),
    ({ provider }) => provider,
  );

  /** A draft that is too mild for a repository needs no check, but only a repository that checks makes it clear. */
  function isClear({ provider, position, rank }: Draft): boolean {
    const own = subscribers.get(provider) ?? [];
    const hasChecker = own.some(({ cleared }) => cleared.size > 0);
    return hasChecker && own.every(({ weakest, cleared }) => rank > weakest || cleared.has(position));
  }

  return (drafts) => {
    const found = drafts.flatMap((draft) => bySpec.get(draft.specId) ?? []);
    const [lead] = found.sort((a, b) => (a.urgency < b.urgency ? -1 : Number(a.urgency > b.urgency)));
    return {
      state: lead ? 'touches' : drafts.every(isClear) ? 'clear' : 'unchecked',
      ...impactOfFindings(found),
      urgency: lead?.urgency ?? '',
    };
  };
}
