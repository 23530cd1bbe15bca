import { eq, getTableColumns } from 'drizzle-orm';
import type { SpecSummary } from '../../schema/resources/review.ts';
import type { Row } from '../../schema/tables/tables.ts';
import type { StoreContext } from '../database/database.ts';

export type SummaryRow = Row<'revisions'> & { releaseId: string };

export function selectSummaries({ tables: { revisions, specs }, read }: StoreContext) {
  return read
    .select({ ...getTableColumns(revisions), releaseId: specs.releaseId })
    .from(revisions)
    .innerJoin(specs, eq(specs.id, revisions.specId));
}

export function specSummaryOf({
  head,
  releaseId,
  createdAt,
  breaking,
  risky,
  info,
  headline,
}: SummaryRow): SpecSummary {
  const { id, revision, digest, provider, status, source, from, to, releasedOn } = head;
  const counts = { breaking, risky, info };
  return {
    id,
    revision,
    digest,
    provider,
    status,
    source,
    from,
    to,
    releasedOn,
    releaseId,
    createdAt,
    counts,
    headline,
  };
}
