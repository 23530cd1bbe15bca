// The counts and histories that the web pages show beside specs.
import { and, asc, count, countDistinct, eq, inArray, max } from 'drizzle-orm';
import type { Row } from '../../schema/tables/tables.ts';
import type { StoreContext } from '../database/database.ts';

export function overviewStore({ tables: { revisions, specs }, read }: StoreContext) {
  const ofSpec = eq(specs.id, revisions.specId);
  return {
    /** How many releases of each provider have a draft. */
    async waiting(): Promise<Map<string, number>> {
      const rows = await read
        .select({ provider: revisions.provider, releases: countDistinct(specs.releaseId) })
        .from(revisions)
        .innerJoin(specs, ofSpec)
        .where(and(eq(revisions.latest, true), eq(revisions.status, 'draft')))
        .groupBy(revisions.provider);
      return new Map(rows.map(({ provider, releases }) => [provider, releases]));
    },

    /** Every provider that has a spec. */
    providers: async () =>
      read
        .select({ provider: revisions.provider, specs: count(), lastOn: max(revisions.datedOn) })
        .from(revisions)
        .where(eq(revisions.latest, true))
        .groupBy(revisions.provider)
        .orderBy(asc(revisions.provider)),

    /** Every revision of these specs, oldest first. */
    revisions: async (specIds: string[]): Promise<Row<'revisions'>[]> =>
      read.select().from(revisions).where(inArray(revisions.specId, specIds)).orderBy(asc(revisions.position)),
  };
}
