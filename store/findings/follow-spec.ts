import { and, asc, eq, notInArray, type SQL } from 'drizzle-orm';
import { groupsOf } from '../../platform/groups.ts';
import { urgencyOf } from '../../specs/impact.ts';
import { utcDay } from '../../text/day.ts';
import type { StoreContext, Transaction } from '../database/database.ts';
import { readChanges } from '../revisions/contents.ts';
import { isStanding } from '../revisions/standing.ts';
import { findingSubjectsOf } from './subject.ts';

/** Gives a corrected sunset's date to the findings that were waiting for the old one. */
async function moveDeadline(
  { tables: { findings }, now }: StoreContext,
  transaction: Transaction,
  where: SQL | undefined,
  due: string,
) {
  const exposure = due <= utcDay(now()) ? 'now' : 'date';
  for (const { verdict } of await transaction
    .selectDistinct({ verdict: findings.verdict })
    .from(findings)
    .where(where)) {
    await transaction
      .update(findings)
      .set({ due, exposure, urgency: urgencyOf({ verdict, due, exposure }) })
      .where(and(where, eq(findings.verdict, verdict)));
  }
}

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

  const sunsetsAt = async (at: number) =>
    new Map((await readChanges(context, transaction, at)).map(({ id, sunsetOn }) => [id, sunsetOn]));
  for (const heir of await standing()) {
    const subjects = findingSubjectsOf(await readChanges(context, transaction, heir.position));
    const sunsets = await sunsetsAt(heir.position);
    for (const [oldPosition, group] of groupsOf(stale, (old) => old.position)) {
      if (heir.position < oldPosition) continue;
      const oldSunsets = await sunsetsAt(oldPosition);
      for (const old of group) {
        const subject = subjects.get(old.changeId);
        if (!subject || subject.severity === 'info') continue;
        const own = and(eq(findings.specId, specId), eq(position, oldPosition), eq(changeId, old.changeId));
        const [from, to] = [oldSunsets.get(old.changeId), sunsets.get(old.changeId)];
        if (from && to && from !== to) {
          const waiting = and(own, eq(findings.exposure, 'date'), eq(findings.due, from));
          await moveDeadline(context, transaction, waiting, to);
        }
        await transaction
          .update(findings)
          .set({ ...heir, ...subject })
          .where(own);
      }
    }
  }
  await transaction.delete(findings).where(isStale());
}
