// The changes that touch repositories, as their last reports gave them.
import { and, asc, count, eq, gt, inArray, lte, max, ne, type SQL } from 'drizzle-orm';
import type { Page } from '../../schema/resources/fields.ts';
import type { FindingDetail, FindingQuery } from '../../schema/resources/findings.ts';
import { nextStepOf } from '../../specs/impact.ts';
import { stepTitle } from '../../specs/step-title.ts';
import { decodePosition, firstPage } from '../cursor.ts';
import type { StoreContext } from '../database/database.ts';

const LIST = 'finding list';

export interface FindingFilter extends Omit<FindingQuery, 'detail'> {
  subscriptionId?: string;
}

export function findingStore({ tables, read }: StoreContext) {
  const { findings, subscriptions, revisions } = tables;
  const isWorthTelling = and(eq(findings.snoozed, false), ne(findings.verdict, 'SKIP'));

  /** By deadline. */
  const select = (where: SQL | undefined) =>
    read
      .select({ row: findings, repository: subscriptions.repository, head: revisions.head })
      .from(findings)
      .innerJoin(subscriptions, eq(subscriptions.id, findings.subscriptionId))
      .innerJoin(revisions, eq(revisions.position, findings.position))
      .where(where)
      .orderBy(
        ...[
          findings.urgency,
          subscriptions.repository,
          findings.subscriptionId,
          findings.specId,
          findings.changeId,
        ].map(asc),
      );

  function detailOf({ row, repository, head }: Awaited<ReturnType<typeof select>>[number]): FindingDetail {
    const { position: _position, urgency: _urgency, raisedAt: _raisedAt, retired: _retired, ...shown } = row;
    const status = head.status === 'draft' ? 'draft' : 'verified';
    return { repository, ...shown, status, release: stepTitle(head), next: nextStepOf({ ...row, status }) };
  }

  return {
    async list(filter: FindingFilter): Promise<Page<FindingDetail>> {
      const { subscriptionId, repository, provider, specId, status, cursor, limit } = filter;
      const offset = decodePosition(LIST, cursor) ?? 0;
      const rows = await select(
        and(
          subscriptionId ? eq(findings.subscriptionId, subscriptionId) : undefined,
          repository ? eq(subscriptions.repository, repository) : undefined,
          provider ? eq(findings.provider, provider) : undefined,
          specId ? eq(findings.specId, specId) : undefined,
          status ? eq(revisions.status, status) : undefined,
        ),
      )
        .limit(limit + 1)
        .offset(offset);
      return firstPage(LIST, rows.map(detailOf), limit, () => offset + limit);
    },

    ofSpecs: async (specIds: string[]) => (await select(inArray(findings.specId, specIds))).map(detailOf),

    /** For each provider that has findings: how many, and when the last was raised. */
    byProvider: async () =>
      read
        .select({ provider: findings.provider, count: count(), raisedAt: max(findings.raisedAt) })
        .from(findings)
        .groupBy(findings.provider)
        .orderBy(asc(findings.provider)),

    /** The ids of the specs that touch some repository. */
    touchingSpecs: async () =>
      new Set((await read.selectDistinct({ specId: findings.specId }).from(findings)).map(({ specId }) => specId)),

    /** Those of a provider that appeared or got worse in a span of `raisedAt`, and are worth a message. */
    async raised(provider: string, after: number, upTo: number) {
      const inSpan = and(gt(findings.raisedAt, after), lte(findings.raisedAt, upTo));
      const rows = await select(and(eq(findings.provider, provider), inSpan, isWorthTelling));
      return rows.map((each) => ({ ...detailOf(each), retired: each.row.retired }));
    },
  };
}
