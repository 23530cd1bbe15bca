import { randomBytes } from 'node:crypto';
import { and, asc, eq, getTableColumns, gt, isNull, sql } from 'drizzle-orm';
import { HeadwaterError } from '../../platform/errors.ts';
import { sha256 } from '../../platform/hash.ts';
import type { Page } from '../../schema/resources/fields.ts';
import type { Subscription } from '../../schema/resources/subscriptions.ts';
import type { NewToken, Token } from '../../schema/resources/tokens.ts';
import type { TokenScope } from '../../schema/vocabulary.ts';
import { recordAudit } from '../audit.ts';
import { decodeCursor, firstPage } from '../cursor.ts';
import type { Attribution, StoreContext, Transaction } from '../database/database.ts';
import { newId } from '../ids.ts';

const LIST = 'token list';

/** Whoever presented a valid token. */
export interface TokenHolder {
  tokenId: string;
  name: string;
  scope: TokenScope;
  subscription: Subscription | null;
}

export type IssuedToken = Token & { token: string };

/** 256 random bits, so a plain hash is enough to keep it safe at rest. */
export function newSecret(): string {
  return `hw_${randomBytes(32).toString('base64url')}`;
}

export async function issueToken(
  { tables, now }: StoreContext,
  transaction: Transaction,
  { name, scope, subscriptionId }: NewToken,
  secret = newSecret(),
): Promise<IssuedToken> {
  const createdAt = now().toISOString();
  const token = { id: newId('tok'), name, scope, subscriptionId: subscriptionId ?? null, createdAt, revokedAt: null };
  await transaction.insert(tables.tokens).values({ ...token, hash: sha256(secret) });
  return { ...token, token: secret };
}

export function tokenStore(context: StoreContext) {
  const { tables, read, write, now } = context;
  const { tokens, subscriptions } = tables;
  const { hash: _, ...shown } = getTableColumns(tokens);
  const holders = read
    .select({ tokenId: tokens.id, name: tokens.name, scope: tokens.scope, subscription: subscriptions })
    .from(tokens)
    .leftJoin(subscriptions, eq(subscriptions.id, tokens.subscriptionId))
    .where(and(eq(tokens.hash, sql.placeholder('hash')), isNull(tokens.revokedAt)))
    .prepare();

  function change(id: string, values: Partial<Token>, act: Attribution, action: string): Promise<Token> {
    return write(async (transaction) => {
      const [token] = await transaction
        .update(tokens)
        .set(values)
        .where(and(eq(tokens.id, id), isNull(tokens.revokedAt)))
        .returning(shown);
      if (!token) throw new HeadwaterError('not-found', `There is no live token with the id ${id}.`);
      await recordAudit(context, transaction, act, action, id, { name: token.name });
      transaction.signal('access');
      return token;
    });
  }

  return {
    create(request: NewToken, act: Attribution): Promise<IssuedToken> {
      return write(async (transaction) => {
        const { subscriptionId } = request;
        if (subscriptionId !== undefined) {
          const found = await transaction.select().from(subscriptions).where(eq(subscriptions.id, subscriptionId));
          if (found.length === 0) throw new HeadwaterError('input', `There is no subscription ${subscriptionId}.`);
        }
        const token = await issueToken(context, transaction, request);
        await recordAudit(context, transaction, act, 'token.created', token.id, { ...request });
        return token;
      });
    },

    /** Makes an admin token unless there has ever been one. It counts only once `keep` has saved it. */
    createFirstAdmin(keep: (secret: string) => unknown): Promise<boolean> {
      return write(async (transaction) => {
        await transaction.lock('access');
        const earlier = await transaction.select(shown).from(tokens).where(eq(tokens.scope, 'admin')).limit(1);
        if (earlier.length > 0) return false;
        await keep((await issueToken(context, transaction, { name: 'admin', scope: 'admin' })).token);
        return true;
      });
    },

    async list(query: { cursor?: string; limit: number }): Promise<Page<Token>> {
      const rows = await read
        .select(shown)
        .from(tokens)
        .where(gt(tokens.id, decodeCursor(LIST, query.cursor) ?? ''))
        .orderBy(asc(tokens.id))
        .limit(query.limit + 1);
      return firstPage(LIST, rows, query.limit, (row) => row.id);
    },

    rename: (id: string, name: string, act: Attribution) => change(id, { name }, act, 'token.renamed'),
    revoke: (id: string, act: Attribution) => change(id, { revokedAt: now().toISOString() }, act, 'token.revoked'),

    async holderOf(hash: string): Promise<TokenHolder | undefined> {
      const [row] = await holders.execute({ hash });
      return row;
    },
  };
}
