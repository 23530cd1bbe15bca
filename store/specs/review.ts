import { and, eq } from 'drizzle-orm';
import { HeadwaterError } from '../../platform/errors.ts';
import type { ChangeSpec } from '../../schema/changespec.ts';
import type { Decision } from '../../schema/resources/review.ts';
import type { SpecHead } from '../../schema/tables/specs.ts';
import type { Row } from '../../schema/tables/tables.ts';
import { signReview } from '../../specs/signature.ts';
import { signingKey } from '../access/keys.ts';
import { recordAudit } from '../audit.ts';
import type { Attribution, StoreContext, Transaction } from '../database/database.ts';
import { addRevision, prepareDraft } from './add-revision.ts';
import { appendEvent } from './append-event.ts';

type Revision = Row<'revisions'>;
type Reviewed = 'verified' | 'rejected' | 'withdrawn';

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

  async function find(transaction: Transaction, id: string, which: 'latest' | 'inForce') {
    const [row] = await transaction
      .select()
      .from(revisions)
      .where(and(eq(revisions.specId, id), eq(revisions[which], true)));
    return row;
  }

  return {
    /** Promotes or rejects drafts, all or none. Repeating a decision changes nothing. */
    decide(decision: Decision['decision'], targets: readonly { id: string; digest?: string }[], act: Attribution) {
      const status = decision === 'promote' ? 'verified' : 'rejected';
      if (status === 'rejected' && !act.reason) throw new HeadwaterError('input', 'A rejection needs a reason.');
      return underFeedLock(async (transaction) => {
        const decided: Revision[] = [];
        for (const { id, digest } of targets) {
          const row = await find(transaction, id, 'latest');
          if (!row) throw noSuchSpec(id);
          requireDigest(row, digest);
          if (row.status !== 'draft' && row.status !== status) {
            const advice = row.inForce ? 'Withdraw it instead.' : 'Edit or import it to make a new draft.';
            throw new HeadwaterError('conflict', `Spec ${id} is ${row.status}, not a draft. ${advice}`);
          }
          decided.push(row.status === status ? row : await setStatus(context, transaction, row, status, act));
        }
        return decided;
      });
    },

    /** Retracts the revision in force. No earlier one comes back. */
    withdraw(id: string, digest: string | undefined, act: Attribution): Promise<Revision> {
      return underFeedLock(async (transaction) => {
        const row = (await find(transaction, id, 'inForce')) ?? (await find(transaction, id, 'latest'));
        if (!row) throw noSuchSpec(id);
        requireDigest(row, digest);
        if (row.status === 'withdrawn') return row;
        if (!row.inForce) throw new HeadwaterError('conflict', `Spec ${id} has no verified revision to withdraw.`);
        return setStatus(context, transaction, row, 'withdrawn', act);
      });
    },

    /** Adds a person's draft. `replaces` is the digest that they started from, so that two edits cannot lose each other. */
    submit(
      draft: ChangeSpec,
      act: Attribution,
      { replaces, absent }: { replaces?: string; absent?: ReadonlySet<string> },
    ) {
      const prepared = prepareDraft(draft);
      return underFeedLock(async (transaction): Promise<Revision> => {
        const latest = await find(transaction, draft.id, 'latest');
        if (latest) requireDigest(latest, replaces);
        if (latest && latest.provider !== draft.provider) {
          const advice = 'Give it a new id to file it under another provider.';
          throw new HeadwaterError('conflict', `Spec ${draft.id} belongs to ${latest.provider}. ${advice}`);
        }
        if (latest?.status === 'draft' && latest.head.digest === draft.digest) return latest;
        const row = await addRevision(context, transaction, { draft: prepared, absent });
        const action = replaces ? 'changespec.edited' : 'changespec.imported';
        await recordAudit(context, transaction, act, action, draft.id, {
          revision: row.revision,
          digest: draft.digest,
        });
        return row;
      });
    },
  };
}
