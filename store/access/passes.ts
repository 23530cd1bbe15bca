import { and, eq, gt, isNull, lte } from 'drizzle-orm';
import { sha256 } from '../../platform/hash.ts';
import type { Row } from '../../schema/tables/tables.ts';
import type { StoreContext } from '../database/database.ts';

export type PassKind = Row<'passes'>['kind'];
type NewPass = Omit<Row<'passes'>, 'hash'>;

/** Sessions, sign-in links and sent forms. Only the hash of a secret is kept. */
export function passStore({ tables: { passes, tokens }, read, write, now }: StoreContext) {
  const live = (kind: PassKind, secret: string) =>
    and(eq(passes.hash, sha256(secret)), eq(passes.kind, kind), gt(passes.expiresAt, now().toISOString()));

  return {
    /** True for only one of those who add it at once. Also forgets those that have expired. */
    add: (secret: string, pass: NewPass): Promise<boolean> =>
      write(async (transaction) => {
        await transaction.lock('access');
        await transaction.delete(passes).where(lte(passes.expiresAt, now().toISOString()));
        const added = await transaction
          .insert(passes)
          .values({ hash: sha256(secret), ...pass })
          .onConflictDoNothing()
          .returning();
        return added.length > 0;
      }),

    /** Turns a link into a session in one step. Does nothing to one that is spent. */
    exchange: (link: string, secret: string, session: NewPass): Promise<void> =>
      write(async (transaction) => {
        await transaction
          .update(passes)
          .set({ hash: sha256(secret), ...session })
          .where(live('link', link));
      }),

    async bondOf(kind: PassKind, secret: string): Promise<string | undefined> {
      return (await read.select().from(passes).where(live(kind, secret)))[0]?.bond;
    },

    /** True for only one of those who end it at once. */
    end: (kind: PassKind, secret: string): Promise<boolean> =>
      write(async (transaction) => (await transaction.delete(passes).where(live(kind, secret)).returning()).length > 0),

    /** The holder of a token that has not been revoked. */
    async holderOf(tokenId: string): Promise<Pick<Row<'tokens'>, 'name' | 'scope'> | undefined> {
      const [holder] = await read
        .select({ name: tokens.name, scope: tokens.scope })
        .from(tokens)
        .where(and(eq(tokens.id, tokenId), isNull(tokens.revokedAt)));
      return holder;
    },
  };
}
