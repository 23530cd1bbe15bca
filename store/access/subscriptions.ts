import { and, asc, eq, getTableColumns, gt, notInArray, sql } from 'drizzle-orm';
import { HeadwaterError } from '../../platform/errors.ts';
import type { Page } from '../../schema/resources/fields.ts';
import type {
  IssuedSubscription,
  NewSubscription,
  Subscription,
  SubscriptionChange,
} from '../../schema/resources/subscriptions.ts';
import { recordAudit } from '../audit.ts';
import { decodeCursor, firstPage } from '../cursor.ts';
import type { Attribution, Queries, StoreContext } from '../database/database.ts';
import { newId, noSuchSubscription } from '../ids.ts';
import { addWebhook, followSubscription } from '../notify/registration.ts';
import { issueToken } from './tokens.ts';

const LIST = 'subscription list';

function found<Row>(id: string, [row]: Row[]): Row {
  if (!row) throw noSuchSubscription(id);
  return row;
}

const distinct = (providers: string[]) => [...new Set(providers)].sort();

function refuseDropping(present: readonly string[], wanted: readonly string[]): void {
  const dropped = present.filter((provider) => !wanted.includes(provider));
  if (dropped.length === 0) return;
  const advice = "Use an admin token, or the subscription's page.";
  throw new HeadwaterError(
    'forbidden',
    `Only an admin can remove ${dropped.join(', ')} from a subscription. ${advice}`,
  );
}

/** As they are stored, with the defaults filled in. */
export function subscriptionSettings({
  repository,
  providers,
  minSeverity = 'info',
  includeDrafts = false,
}: NewSubscription) {
  return { repository, providers: distinct(providers), minSeverity, includeDrafts };
}

/** Whether naming the subscription so would give two repositories one name. Hosts ignore case, and so does this. */
export async function isNameTaken(
  { tables: { subscriptions } }: StoreContext,
  queries: Queries,
  id: string,
  name: string,
): Promise<boolean> {
  const namesakes = await queries
    .select({ id: subscriptions.id, repository: subscriptions.repository })
    .from(subscriptions)
    .where(eq(sql`lower(${subscriptions.repository})`, sql`lower(${name})`));
  const isUnchanged = namesakes.some((row) => row.id === id && row.repository === name);
  return !isUnchanged && namesakes.some((row) => row.id !== id);
}

export function subscriptionStore(context: StoreContext) {
  const { tables, read, write, now } = context;
  const { subscriptions, findings } = tables;
  const { readPosition: _, ...shown } = getTableColumns(subscriptions);

  return {
    /** With `onlyNew`, refuses a repository that is subscribed already. A webhook's URL has passed the address guard. */
    create(request: NewSubscription, act: Attribution, { onlyNew = false } = {}): Promise<IssuedSubscription> {
      const settings = subscriptionSettings(request);
      const { repository } = settings;
      const subscription = { id: newId('sub'), ...settings, createdAt: now().toISOString(), readAt: null };
      return write(async (transaction) => {
        if (onlyNew) {
          await transaction.lock('access');
          if (await isNameTaken(context, transaction, subscription.id, repository)) {
            const advice = 'Use its own token, or a new one that an admin makes for it.';
            throw new HeadwaterError('conflict', `${repository} is subscribed already. ${advice}`);
          }
        }
        await transaction.insert(subscriptions).values(subscription);
        transaction.signal('fleet');
        const holder = { name: repository, scope: 'subscriber', subscriptionId: subscription.id } as const;
        const { token } = await issueToken(context, transaction, holder);
        await recordAudit(context, transaction, act, 'subscription.created', subscription.id, settings);
        if (!request.webhook) return { ...subscription, token };
        await transaction.lock('deliveries');
        const webhook = await addWebhook(context, transaction, request.webhook, subscription, act);
        return { ...subscription, token, webhook };
      });
    },

    async get(id: string): Promise<Subscription> {
      return found(id, await read.select(shown).from(subscriptions).where(eq(subscriptions.id, id)));
    },

    all: async (): Promise<Subscription[]> => read.select(shown).from(subscriptions),

    async list(query: { repository?: string; cursor?: string; limit: number }): Promise<Page<Subscription>> {
      const rows = await read
        .select(shown)
        .from(subscriptions)
        .where(
          and(
            gt(subscriptions.id, decodeCursor(LIST, query.cursor) ?? ''),
            query.repository ? eq(subscriptions.repository, query.repository) : undefined,
          ),
        )
        .orderBy(asc(subscriptions.id))
        .limit(query.limit + 1);
      return firstPage(LIST, rows, query.limit, (row) => row.id);
    },

    /** With `onlyAdding`, refuses to drop a provider, which would take its specs out of the signed list. */
    update(id: string, change: SubscriptionChange, act: Attribution, { onlyAdding = false } = {}) {
      const { repository, providers, minSeverity, includeDrafts } = change;
      const settings = { repository, providers: providers && distinct(providers), minSeverity, includeDrafts };
      return write(async (transaction): Promise<Subscription> => {
        if (repository !== undefined) {
          await transaction.lock('access');
          if (await isNameTaken(context, transaction, id, repository)) {
            throw new HeadwaterError(
              'conflict',
              `${repository} is subscribed already. Choose another name, or remove that one first.`,
            );
          }
        }
        await transaction.lock('deliveries');
        if (onlyAdding && providers) {
          const present = await transaction.select(shown).from(subscriptions).where(eq(subscriptions.id, id));
          refuseDropping(found(id, present).providers, providers);
        }
        const rows = await transaction
          .update(subscriptions)
          .set({ id, ...settings })
          .where(eq(subscriptions.id, id))
          .returning(shown);
        await recordAudit(context, transaction, act, 'subscription.changed', id, settings);
        transaction.signal('access');
        const subscription = found(id, rows);
        await followSubscription(context, transaction, subscription);
        const unsubscribed = notInArray(findings.provider, subscription.providers);
        await transaction.delete(findings).where(and(eq(findings.subscriptionId, id), unsubscribed));
        return subscription;
      });
    },

    /** Its tokens and webhooks go with it. */
    remove(id: string, act: Attribution): Promise<void> {
      return write(async (transaction) => {
        await transaction.lock('deliveries');
        const rows = await transaction.delete(subscriptions).where(eq(subscriptions.id, id)).returning(shown);
        const { repository } = found(id, rows);
        await recordAudit(context, transaction, act, 'subscription.removed', id, { repository });
        transaction.signal('access');
      });
    },

    /** How far each of these subscriptions has just read. */
    recordReads(positions: readonly [id: string, position: number][]): Promise<void> {
      const readAt = now().toISOString();
      return write(async (transaction) => {
        const mark = transaction
          .update(subscriptions)
          .set({ readAt, readPosition: sql`${sql.placeholder('position')}` })
          .where(eq(subscriptions.id, sql.placeholder('id')))
          .prepare();
        // One order for every process, so that two of these cannot deadlock.
        for (const [id, position] of positions.toSorted(([a], [b]) => (a < b ? -1 : 1))) {
          await mark.execute({ id, position });
        }
      });
    },
  };
}
