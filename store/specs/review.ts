import { and, desc, eq, gt } from 'drizzle-orm';
import { HeadwaterError } from '../../platform/errors.ts';
import type { Decision } from '../../schema/resources/review.ts';
import type { SpecHead } from '../../schema/tables/specs.ts';
import type { Row } from '../../schema/tables/tables.ts';
import { signReview } from '../../specs/signature.ts';
import { signingKey } from '../access/keys.ts';
import { recordAudit } from '../audit.ts';
import type { Attribution, StoreContext, Transaction } from '../database/database.ts';
import { addRevision, type PreparedDraft } from './add-revision.ts';
import { appendEvent } from './append-event.ts';
import { requireOwnRepeat } from './repeated-decision.ts';
import { setAsideRejectedEdits } from './set-aside.ts';

type Revision = Row<'revisions'>;
type Reviewed = 'verified' | 'rejected' | 'withdrawn';

export interface Submission {
  /** The digest that the person started from, so that two edits cannot lose each other. */
  replaces?: string;
  /** The earlier revision whose content this is. */
  restores?: number;
  /** Cited artifacts that the store does not hold. */
  absent?: ReadonlySet<string>;
}

/** A spec, and the content that the reviewer saw of it. */
type Target = { id: string; digest?: string };

export const noSuchSpec = (id: string) => new HeadwaterError('not-found', `There is no spec with the id ${id}.`);

function requireDigest({ specId, revision, head }: Revision, digest: string | undefined): void {
  if (digest === undefined || digest === head.digest) return;
  throw new HeadwaterError(
    'conflict',
    `Spec ${specId} is not the content that you named: revision ${revision} has the digest ${head.digest}. Review it again.`,
  );
}

/** Signs and announces a decision. The caller holds the `feed` lock. */
export async function setStatus(
  context: StoreContext,
  transaction: Transaction,
  row: Revision,
  status: Reviewed,
  act: Attribution,
): Promise<Revision> {
  const { revisions } = context.tables;
  const head: SpecHead = { ...row.head, status };
  if (status === 'verified') {
    head.provenance = { ...head.provenance, verifiedBy: act.actor, verifiedAt: context.now().toISOString() };
    await transaction.update(revisions).set({ inForce: false }).where(eq(revisions.specId, row.specId));
  }
  if (status !== 'rejected') head.signature = signReview(await signingKey(context, transaction), head);
  const changed = { status, head, inForce: status === 'verified' };
  await transaction.update(revisions).set(changed).where(eq(revisions.position, row.position));
  if (status === 'rejected') await setAsideRejectedEdits(context, transaction, row.specId);
  await appendEvent(context, transaction, `changespec.${status}`, { ...row, ...changed }, act.reason);
  const detail = { revision: row.revision, digest: head.digest };
  await recordAudit(context, transaction, act, `changespec.${status}`, row.specId, detail);
  return { ...row, ...changed };
}

export function reviewStore(context: StoreContext) {
  const { revisions } = context.tables;

  function underFeedLock<Result>(work: (transaction: Transaction) => Promise<Result>): Promise<Result> {
    return context.write(async (transaction) => {
      await transaction.lock('feed');
      return work(transaction);
    });
  }

  async function latestOf(transaction: Transaction, id: string): Promise<Revision | undefined> {
    return (
      await transaction
        .select()
        .from(revisions)
        .where(and(eq(revisions.specId, id), eq(revisions.latest, true)))
    )[0];
  }

  /** It is in force, or else withdrawn. */
  async function lastPromoted(transaction: Transaction, id: string): Promise<Revision> {
    const all = await transaction
      .select()
      .from(revisions)
      .where(eq(revisions.specId, id))
      .orderBy(desc(revisions.position));
    if (all.length === 0) throw noSuchSpec(id);
    const row = all.find(({ status }) => status === 'verified' || status === 'withdrawn');
    if (!row) throw new HeadwaterError('conflict', `Spec ${id} has no verified revision to withdraw.`);
    return row;
  }

  /** The latest revision, or the rejected edit that a stale page still names. */
  async function named(transaction: Transaction, { id, digest }: Target): Promise<Revision> {
    const latest = await latestOf(transaction, id);
    if (!latest) throw noSuchSpec(id);
    if (digest === undefined || digest === latest.head.digest) return latest;
    const rejected = await transaction
      .select()
      .from(revisions)
      .where(and(eq(revisions.specId, id), eq(revisions.status, 'rejected'), gt(revisions.position, latest.position)))
      .orderBy(desc(revisions.position));
    return rejected.find(({ head }) => head.digest === digest) ?? latest;
  }

  return {
    /** Promotes or rejects drafts, all or none. */
    decide(decision: Decision['decision'], targets: readonly Target[], act: Attribution) {
      const status = decision === 'promote' ? 'verified' : 'rejected';
      if (status === 'rejected' && !act.reason) throw new HeadwaterError('input', 'A rejection needs a reason.');
      return underFeedLock(async (transaction) => {
        const decided: Revision[] = [];
        for (const target of targets) {
          const row = await named(transaction, target);
          requireDigest(row, target.digest);
          if (row.status !== 'draft') await requireOwnRepeat(context, transaction, row, status, act);
          decided.push(row.status === 'draft' ? await setStatus(context, transaction, row, status, act) : row);
        }
        return decided;
      });
    },

    /** Retracts the revisions in force, all or none. No earlier one comes back. */
    withdraw: (targets: readonly Target[], act: Attribution) =>
      underFeedLock(async (transaction) => {
        const withdrawn: Revision[] = [];
        for (const { id, digest } of targets) {
          const row = await lastPromoted(transaction, id);
          requireDigest(row, digest);
          if (!row.inForce) await requireOwnRepeat(context, transaction, row, 'withdrawn', act);
          withdrawn.push(row.inForce ? await setStatus(context, transaction, row, 'withdrawn', act) : row);
        }
        return withdrawn;
      }),

    /** Format 1 left a rejected edit as its spec's latest revision, in databases and in backups. */
    setAsideRejectedEdits: () => underFeedLock((transaction) => setAsideRejectedEdits(context, transaction)),

    /** Adds a person's draft. */
    submit(prepared: PreparedDraft, act: Attribution, { replaces, restores, absent }: Submission) {
      const draft = prepared.head;
      return underFeedLock(async (transaction): Promise<Revision> => {
        const latest = await latestOf(transaction, draft.id);
        if (latest) requireDigest(latest, replaces);
        if (latest && latest.provider !== draft.provider) {
          const advice = 'Give it a new id to file it under another provider.';
          throw new HeadwaterError('conflict', `Spec ${draft.id} belongs to ${latest.provider}. ${advice}`);
        }
        if (latest?.status === 'draft' && latest.head.digest === draft.digest) return latest;
        const row = await addRevision(context, transaction, { draft: prepared, absent });
        const action = `changespec.${restores ? 'restored' : replaces ? 'edited' : 'imported'}`;
        await recordAudit(context, transaction, act, action, draft.id, {
          revision: row.revision,
          digest: draft.digest,
          restores,
        });
        return row;
      });
    },
  };
}
