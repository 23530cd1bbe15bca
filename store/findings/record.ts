// Stores what a repository's report says of single changes and drafts.
import { and, asc, eq, inArray, max } from 'drizzle-orm';
import { groupsOf } from '../../platform/groups.ts';
import type { RevisionName } from '../../schema/resources/findings.ts';
import type { FleetReport } from '../../schema/resources/fleet.ts';
import type { Subscription } from '../../schema/resources/subscriptions.ts';
import type { Row } from '../../schema/tables/tables.ts';
import { isProven, urgencyOf } from '../../specs/impact.ts';
import { batches, type StoreContext, type Transaction } from '../database/database.ts';
import { readChanges } from '../revisions/contents.ts';
import { isStanding } from '../revisions/standing.ts';
import { followSpec } from './follow-spec.ts';
import { findingSubjectsOf } from './subject.ts';

export type ReportedImpact = Pick<FleetReport, 'findings' | 'cleared'>;
type Unraised = Omit<Row<'findings'>, 'raisedAt'>;

const nameOf = ({ specId, digest }: RevisionName) => `${specId} ${digest}`;
const keyOf = ({ specId, changeId }: Unraised) => `${specId} ${changeId}`;

/** Whether a channel that heard of the finding as it was should hear of it again. */
function hasWorsened(before: Unraised, now: Unraised): boolean {
  const isSooner = now.due !== null && (before.due === null || now.due < before.due);
  const hasArrived = now.exposure === 'now' && before.exposure !== 'now';
  const isHeard = ({ snoozed, verdict }: Unraised) => !snoozed && verdict !== 'SKIP';
  return isSooner || hasArrived || (isProven(now) && !isProven(before)) || (isHeard(now) && !isHeard(before));
}

/**
 * Replaces the repository's findings and cleared drafts. What names no revision of its providers, or no change of that
 * revision, is left out, so an id cannot carry free text. The caller holds the `deliveries` lock.
 */
export async function recordImpact(
  context: StoreContext,
  transaction: Transaction,
  { id: subscriptionId, providers }: Subscription,
  report: ReportedImpact,
): Promise<Unraised[]> {
  const { tables, now } = context;
  const { findings, draftChecks, revisions } = tables;
  const { specId, position, provider, inForce, head } = revisions;

  const known = new Map<string, Pick<Row<'revisions'>, 'position' | 'provider' | 'inForce'> & { stands: boolean }>();
  const named = new Set([...(report.findings ?? []), ...(report.cleared ?? [])].map((each) => each.specId));
  for (const batch of batches([...named])) {
    const wanted = and(inArray(specId, batch), inArray(provider, providers));
    const standing = await transaction
      .select({ position })
      .from(revisions)
      .where(and(wanted, isStanding(tables)));
    const positions = new Set(standing.map((row) => row.position));
    const rows = await transaction
      .select({ specId, position, provider, inForce, head })
      .from(revisions)
      .where(wanted)
      .orderBy(asc(position));
    for (const { head, ...row } of rows) {
      const name = nameOf({ specId: row.specId, digest: head.digest });
      // Two revisions can have one content. A repository then meant the one in force.
      if (!known.get(name)?.inForce) known.set(name, { ...row, stands: positions.has(row.position) });
    }
  }

  const current = new Map<string, Unraised>();
  const overtaken = new Set<string>();
  for (const [revision, group] of groupsOf(report.findings ?? [], (finding) => known.get(nameOf(finding)))) {
    const subjects = findingSubjectsOf(await readChanges(context, transaction, revision.position));
    for (const { digest: _, places = [], owners = [], ...finding } of group) {
      const subject = subjects.get(finding.changeId);
      if (!subject) continue;
      const { provider, position } = revision;
      const row = { subscriptionId, provider, position, ...finding, ...subject, places, owners };
      const stored = { ...row, urgency: urgencyOf(row) };
      if (revision.inForce || !current.has(keyOf(stored))) current.set(keyOf(stored), stored);
      if (!revision.stands) overtaken.add(finding.specId);
    }
  }

  const [last] = await transaction.select({ raisedAt: max(findings.raisedAt) }).from(findings);
  const raisedNow = Math.max(now().getTime(), (last?.raisedAt ?? 0) + 1);
  const former = await transaction.delete(findings).where(eq(findings.subscriptionId, subscriptionId)).returning();
  const formerly = new Map(former.map((row) => [keyOf(row), row]));
  const rows = [...current].map(([key, row]) => {
    const before = formerly.get(key);
    return { ...row, raisedAt: before && !hasWorsened(before, row) ? before.raisedAt : raisedNow };
  });
  for (const batch of batches(rows)) await transaction.insert(findings).values(batch);
  // These were edited or decided while the repository was checking them.
  for (const id of overtaken) await followSpec(context, transaction, id);
  if (rows.some(({ raisedAt }) => raisedAt === raisedNow)) transaction.signal('findings');

  await transaction.delete(draftChecks).where(eq(draftChecks.subscriptionId, subscriptionId));
  const cleared = report.cleared?.flatMap((draft) => known.get(nameOf(draft))?.position ?? []);
  if (cleared) await transaction.insert(draftChecks).values({ subscriptionId, cleared });
  return rows;
}
