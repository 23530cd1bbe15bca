// The admin's rule that promotes what a differ drafted, with no person.
import { and, asc, eq, gte, inArray, ne, type SQL } from 'drizzle-orm';
import type { PromotionRule, RuleInForce } from '../../schema/resources/review.ts';
import type { Row } from '../../schema/tables/tables.ts';
import { RULE_ACTOR, type SourceKind } from '../../schema/vocabulary.ts';
import { severityRank } from '../../specs/severity.ts';
import { recordAudit } from '../audit.ts';
import type { Attribution, Queries, StoreContext, Transaction } from '../database/database.ts';
import { awaitsReview } from '../revisions/standing.ts';
import { readSetting, writeSetting } from '../settings.ts';
import { setStatus } from './review.ts';

/** The sources whose specs come from comparing two contracts. Any other is read from prose or from others' claims. */
const COMPARED: (SourceKind | undefined)[] = ['npm', 'pypi', 'openapi'];

async function readRule(context: StoreContext, queries: Queries): Promise<RuleInForce['rule']> {
  return JSON.parse((await readSetting(context, queries, 'promotion-rule')) ?? 'null');
}

/** A spec that a person has edited, imported or decided stays theirs, whatever is drafted of it later. */
async function hasMetPerson({ tables: { audit } }: StoreContext, queries: Queries, { specId }: Row<'revisions'>) {
  const byPerson = and(eq(audit.subject, specId), ne(audit.actor, RULE_ACTOR));
  return (await queries.select({ id: audit.id }).from(audit).where(byPerson).limit(1)).length > 0;
}

/** Promotes the waiting drafts that the rule covers, and gives their number. The caller holds the `feed` lock. */
export async function promoteByRule(context: StoreContext, transaction: Transaction, among?: SQL): Promise<number> {
  const rule = await readRule(context, transaction);
  if (!rule) return 0;
  const { revisions, specs } = context.tables;
  const candidates = await transaction
    .select({ row: revisions, collectedDigest: specs.collectedDigest })
    .from(revisions)
    .innerJoin(specs, eq(specs.id, revisions.specId))
    .where(
      and(
        among,
        awaitsReview(context.tables),
        gte(revisions.rank, severityRank(rule.maxSeverity)),
        rule.providers.length > 0 ? inArray(revisions.provider, rule.providers) : undefined,
      ),
    )
    .orderBy(asc(revisions.position));

  const reason = `No person reviewed it. ${rule.setBy} set the rule on ${rule.setAt.slice(0, 10)}.`;
  let promoted = 0;
  for (const { row, collectedDigest } of candidates) {
    const { digest, source, provenance } = row.head;
    // An imported file can claim any origin, so only what a collector here drafted is believed.
    const isMechanical =
      digest === collectedDigest && provenance.origin === 'mechanical' && COMPARED.includes(source?.kind);
    if (!isMechanical || (await hasMetPerson(context, transaction, row))) continue;
    await setStatus(context, transaction, row, 'verified', { actor: RULE_ACTOR, reason });
    promoted += 1;
  }
  return promoted;
}

export function promotionRuleStore(context: StoreContext) {
  return {
    get: async (): Promise<RuleInForce> => ({ rule: await readRule(context, context.read) }),

    /** Null turns it off. A new rule also promotes the drafts that wait already. */
    set: (wanted: PromotionRule | null, act: Attribution) =>
      context.write(async (transaction): Promise<RuleInForce> => {
        await transaction.lock('feed');
        const rule = wanted && { ...wanted, setBy: act.actor, setAt: context.now().toISOString() };
        await writeSetting(context, transaction, 'promotion-rule', JSON.stringify(rule));
        await recordAudit(context, transaction, act, rule ? 'rule.set' : 'rule.removed', RULE_ACTOR, wanted ?? {});
        return { rule, promoted: await promoteByRule(context, transaction) };
      }),
  };
}
