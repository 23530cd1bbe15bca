import { and, desc, eq } from 'drizzle-orm';
import { HeadwaterError } from '../../platform/errors.ts';
import type { Row } from '../../schema/tables/tables.ts';
import { deciderName } from '../../specs/promotion-rule.ts';
import { stepTitle } from '../../specs/step-title.ts';
import { relativeTime } from '../../text/words.ts';
import type { Attribution, Queries, StoreContext } from '../database/database.ts';

type Revision = Row<'revisions'>;

/**
 * For a revision that is decided already. Its decider may send the same decision again, as a retry does. Anything
 * else is refused with who decided and why, since it would not be recorded.
 */
export async function requireOwnRepeat(
  { tables: { audit }, now }: StoreContext,
  queries: Queries,
  { specId, revision, status, inForce, head }: Revision,
  wanted: Revision['status'],
  act: Attribution,
): Promise<void> {
  const entries = await queries
    .select()
    .from(audit)
    .where(and(eq(audit.subject, specId), eq(audit.action, `changespec.${status}`)))
    .orderBy(desc(audit.id));
  const made = entries.find(({ detail }) => detail.revision === revision);
  if (status === wanted && made?.actor === act.actor && (!act.reason || act.reason === made.reason)) return;

  const who = made ? ` by ${deciderName(made.actor)} ${relativeTime(made.at, now().getTime())}` : '';
  const why = made?.reason ? ` ("${made.reason}")` : '';
  const undo = inForce ? 'Withdraw it instead.' : 'Restore it to make a new draft.';
  const advice = status === wanted ? 'Yours was not recorded.' : undo;
  throw new HeadwaterError('conflict', `${stepTitle(head)} (${specId}) was already ${status}${who}${why}. ${advice}`);
}
