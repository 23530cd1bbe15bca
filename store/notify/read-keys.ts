import { randomBytes } from 'node:crypto';
import { eq } from 'drizzle-orm';
import { HeadwaterError } from '../../platform/errors.ts';
import { sha256 } from '../../platform/hash.ts';
import type { Subscription } from '../../schema/resources/subscriptions.ts';
import { recordAudit } from '../audit.ts';
import type { Attribution, StoreContext } from '../database/database.ts';
import { noSuchSubscription } from '../ids.ts';

/** A read key travels in a URL and is given to others' servers, so it is no token and opens no other route. */
export function readKeyStore(context: StoreContext) {
  const { tables, read, write, now } = context;
  const { readKeys, subscriptions } = tables;
  return {
    /** Gives a new key, which ends the one before. Only its hash is kept. */
    rotate(subscriptionId: string, act: Attribution): Promise<string> {
      const key = `hwr_${randomBytes(32).toString('base64url')}`;
      const stored = { hash: sha256(key), createdAt: now().toISOString() };
      return write(async (transaction) => {
        const owners = await transaction.select().from(subscriptions).where(eq(subscriptions.id, subscriptionId));
        if (owners.length === 0) throw noSuchSubscription(subscriptionId);
        await transaction
          .insert(readKeys)
          .values({ subscriptionId, ...stored })
          .onConflictDoUpdate({ target: readKeys.subscriptionId, set: stored });
        await recordAudit(context, transaction, act, 'read-key.rotated', subscriptionId);
        return key;
      });
    },

    /** When the subscription's key was made, if it has one. */
    async madeAt(subscriptionId: string): Promise<string | undefined> {
      return (await read.select().from(readKeys).where(eq(readKeys.subscriptionId, subscriptionId)))[0]?.createdAt;
    },

    revoke: (subscriptionId: string, act: Attribution) =>
      write(async (transaction) => {
        const gone = await transaction.delete(readKeys).where(eq(readKeys.subscriptionId, subscriptionId)).returning();
        if (gone.length === 0) throw new HeadwaterError('not-found', `Subscription ${subscriptionId} has no read key.`);
        await recordAudit(context, transaction, act, 'read-key.revoked', subscriptionId);
      }),

    async subscriptionOf(key: string): Promise<Subscription> {
      const [found] = await read
        .select({ subscription: subscriptions })
        .from(readKeys)
        .innerJoin(subscriptions, eq(subscriptions.id, readKeys.subscriptionId))
        .where(eq(readKeys.hash, sha256(key)));
      if (!found) throw new HeadwaterError('forbidden', 'The read key is unknown, or has been replaced or revoked.');
      return found.subscription;
    },
  };
}
