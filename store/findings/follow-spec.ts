import { and, asc, eq, notInArray } from 'drizzle-orm';
import type { StoreContext, Transaction } from '../database/database.ts';
import { readChanges } from '../revisions/contents.ts';
import { isStanding } from '../revisions/standing.ts';
import { findingSubjectsOf } from './subject.ts';

/**
 * Keeps a spec's findings true after it was edited or decided. One whose revision no longer stands moves to a later
 * revision that has the same change, and otherwise goes. The caller holds the `deliveries` lock.
 */
export async function followSpec(context: StoreContext, transaction: Transaction, specId: string): Promise<void> {
  const { findings, revisions } = context.tables;
  const { position, changeId } = findings;
  const standing = () =>
    transaction
      .select({ position: revisions.position })
      .from(revisions)
      .where(and(eq(revisions.specId, specId), isStanding(context.tables)))
      .orderBy(asc(revisions.position));
  const isStale = () => and(eq(findings.specId, specId), notInArray(position, standing()));
  const stale = await transaction.selectDistinct({ position, changeId }).from(findings).where(isStale());
  if (stale.length === 0) return;

  for (const heir of await standing()) {
    const subjects = findingSubjectsOf(await readChanges(context, transaction, heir.position));
    for (const old of stale) {
      const subject = subjects.get(old.changeId);
      if (!subject || subject.severity === 'info' || heir.position < old.position) continue;
      await transaction
        .update(findings)
        .set({ ...heir, ...subject })
        .where(and(eq(findings.specId, specId), eq(position, old.position), eq(changeId, old.changeId)));
    }
  }
  await transaction.delete(findings).where(isStale());
}
