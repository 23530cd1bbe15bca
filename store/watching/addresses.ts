// Where sources are and were: what a move keeps, and which addresses an admin has left behind.

import { and, asc, eq } from 'drizzle-orm';
import { publicUrl, webUrl } from '../../net/urls.ts';
import { HeadwaterError } from '../../platform/errors.ts';
import type { Row, Tables } from '../../schema/tables/tables.ts';
import { type SourceKind, WATCHED_ECOSYSTEMS } from '../../schema/vocabulary.ts';
import type { SourceIdentity } from '../../specs/draft.ts';
import { recordAudit } from '../audit.ts';
import type { Attribution, Queries, StoreContext, Transaction } from '../database/database.ts';

export interface SourceMove {
  location: string;
  /** Gives the collector's state as it is to be at the new address. */
  carry(state: unknown): unknown;
}

/** A package has a name where other sources have an address. */
export const isPackageKind = (kind: SourceKind) => WATCHED_ECOSYSTEMS.some((ecosystem) => ecosystem === kind);

/** Without the credentials that it may hold. */
export function shownLocation(location: string): string {
  return webUrl(location) ? publicUrl(location) : location;
}

export const isAt = (table: Tables['sources' | 'pastAddresses'], { provider, kind, location }: SourceIdentity) =>
  and(eq(table.provider, provider), eq(table.kind, kind), eq(table.location, location));

export async function leaveAddress({ tables }: StoreContext, transaction: Transaction, source: Row<'sources'>) {
  const { id: sourceId, provider, kind, location } = source;
  await transaction.insert(tables.pastAddresses).values({ sourceId, provider, kind, location });
}

export async function wasLeft({ tables: { pastAddresses } }: StoreContext, queries: Queries, address: SourceIdentity) {
  return (await queries.select().from(pastAddresses).where(isAt(pastAddresses, address)).limit(1)).length > 0;
}

/** A spec's id is made from its source's first address, so that a source goes on revising its specs after a move. */
export async function firstIdentityOf(
  { tables: { pastAddresses }, read }: StoreContext,
  source: Row<'sources'>,
): Promise<SourceIdentity> {
  const [{ provider, kind, location } = source] = await read
    .select()
    .from(pastAddresses)
    .where(eq(pastAddresses.sourceId, source.id))
    .orderBy(asc(pastAddresses.id))
    .limit(1);
  return { provider, kind, location };
}

/** Also stops a capture of the old address. The caller holds the `jobs` lock. */
export async function moveSource(
  context: StoreContext,
  transaction: Transaction,
  source: Row<'sources'>,
  { location, carry }: SourceMove,
  act: Attribution,
): Promise<void> {
  const { sources, baselines, jobs } = context.tables;
  const [twin] = await transaction
    .select()
    .from(sources)
    .where(isAt(sources, { ...source, location }));
  if (twin) {
    const advice = 'Stop watching that one first: only this one can show what changed in the move.';
    throw new HeadwaterError('conflict', `Source ${twin.id} watches that address already. ${advice}`);
  }
  await leaveAddress(context, transaction, source);
  await transaction.update(sources).set({ location }).where(eq(sources.id, source.id));
  await transaction.delete(jobs).where(eq(jobs.sourceId, source.id));
  const own = eq(baselines.sourceId, source.id);
  const [baseline] = await transaction.select().from(baselines).where(own);
  if (baseline?.state)
    await transaction
      .update(baselines)
      .set({ state: carry(baseline.state) })
      .where(own);
  const detail = { from: shownLocation(source.location), to: shownLocation(location) };
  await recordAudit(context, transaction, act, 'source.moved', source.id, detail);
}
