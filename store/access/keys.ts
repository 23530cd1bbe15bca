import { asc, desc } from 'drizzle-orm';
import type { PublicKey } from '../../schema/public-key.ts';
import { generateSigningKey, type SigningKey, signWith } from '../../specs/signature.ts';
import { recordAudit } from '../audit.ts';
import type { Attribution, Queries, StoreContext, Transaction } from '../database/database.ts';

async function newestKey({ tables: { signingKeys } }: StoreContext, queries: Queries) {
  const [key] = await queries.select().from(signingKeys).orderBy(desc(signingKeys.generation)).limit(1);
  return key;
}

/** The key to sign with, made at first need. The caller holds the `feed` lock. */
export async function signingKey(context: StoreContext, transaction: Transaction): Promise<SigningKey> {
  return (await newestKey(context, transaction)) ?? addKey(context, transaction);
}

async function addKey(context: StoreContext, transaction: Transaction): Promise<SigningKey> {
  const previous = await newestKey(context, transaction);
  const key = generateSigningKey(context.now().toISOString(), previous);
  await transaction.insert(context.tables.signingKeys).values({ generation: (previous?.generation ?? 0) + 1, ...key });
  return key;
}

export function keyStore(context: StoreContext) {
  const { signingKeys } = context.tables;
  return {
    /** Oldest first. There is always one, so that a repository can pin it before anything is signed. */
    async list(): Promise<PublicKey[]> {
      const rows = await context.read
        .select({ published: signingKeys.published })
        .from(signingKeys)
        .orderBy(asc(signingKeys.generation));
      if (rows.length > 0) return rows.map((row) => row.published);
      return context.write(async (transaction) => {
        await transaction.lock('feed');
        return [(await signingKey(context, transaction)).published];
      });
    },

    /** With the newest key. */
    async sign(statement: object) {
      const key =
        (await newestKey(context, context.read)) ??
        (await context.write(async (transaction) => {
          await transaction.lock('feed');
          return signingKey(context, transaction);
        }));
      return signWith(key, statement);
    },

    rotate(act: Attribution): Promise<PublicKey> {
      return context.write(async (transaction) => {
        await transaction.lock('feed');
        const { published } = await addKey(context, transaction);
        await recordAudit(context, transaction, act, 'key.rotated', published.keyId);
        return published;
      });
    },
  };
}
