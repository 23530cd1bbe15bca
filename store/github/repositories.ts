// Which subscriptions belong to the repositories that the GitHub App is installed on.
import { and, eq, inArray, or, sql } from 'drizzle-orm';
import type { Row } from '../../schema/tables/tables.ts';
import { isNameTaken, subscriptionSettings } from '../access/subscriptions.ts';
import { recordAudit } from '../audit.ts';
import type { Attribution, StoreContext, Transaction } from '../database/database.ts';
import { newId } from '../ids.ts';
import { sendTo, underDeliveriesLock } from '../notify/fan-out.ts';
import { addWebhook } from '../notify/registration.ts';

export type LinkedRepository = Row<'githubRepositories'>;
type Installed = Pick<LinkedRepository, 'id' | 'installationId' | 'name'>;

export const APP_ACT: Attribution = { actor: 'GitHub App' };

export function repositoryLinks(context: StoreContext) {
  const { tables, read, now } = context;
  const { githubRepositories: repositories, githubWebhooks: links, subscriptions, webhooks } = tables;

  const webhookIdsOf = (transaction: Transaction, id: string) =>
    transaction.select({ id: links.webhookId }).from(links).where(eq(links.repositoryId, id));

  /** `subscribe` names a subscription `OWNER/NAME`, or `OWNER/NAME/FOLDER` in a monorepo. GitHub ignores case. */
  function subscriptionsNamed(transaction: Transaction, name: string) {
    const lower = name.toLowerCase();
    const start = sql`lower(substr(${subscriptions.repository}, 1, ${sql.raw(String(lower.length + 1))}))`;
    return transaction
      .select()
      .from(subscriptions)
      .where(or(eq(start, lower), eq(start, `${lower}/`)));
  }

  /** The service reads no code, so it has no providers until the repository's first run names them. */
  async function subscribe(transaction: Transaction, repository: string) {
    const settings = subscriptionSettings({ repository, providers: [] });
    const subscription = { id: newId('sub'), ...settings, createdAt: now().toISOString(), readAt: null };
    await transaction.insert(subscriptions).values(subscription);
    transaction.signal('fleet');
    await recordAudit(context, transaction, APP_ACT, 'subscription.created', subscription.id, settings);
    return subscription.id;
  }

  async function add(transaction: Transaction, installed: Installed): Promise<LinkedRepository> {
    const needsToken = (await subscriptionsNamed(transaction, installed.name)).length === 0;
    const subscriptionId = needsToken ? await subscribe(transaction, installed.name) : null;
    const row = { ...installed, subscriptionId, needsToken };
    await transaction.insert(repositories).values(row);
    return row;
  }

  /** Follows a rename or a transfer. */
  async function move(transaction: Transaction, known: LinkedRepository, installed: Installed) {
    const { subscriptionId, name, installationId } = known;
    if (name === installed.name && installationId === installed.installationId) return known;
    await transaction.update(repositories).set(installed).where(eq(repositories.id, known.id));
    if (
      subscriptionId &&
      name !== installed.name &&
      !(await isNameTaken(context, transaction, subscriptionId, installed.name))
    ) {
      const change = { repository: installed.name };
      await transaction.update(subscriptions).set(change).where(eq(subscriptions.id, subscriptionId));
      await recordAudit(context, transaction, APP_ACT, 'subscription.changed', subscriptionId, change);
      transaction.signal('access');
    }
    return { ...known, ...installed };
  }

  async function addWebhooks(transaction: Transaction, { id, name }: Installed, url: string): Promise<void> {
    for (const subscription of await subscriptionsNamed(transaction, name)) {
      const own = await transaction
        .select({ id: webhooks.id })
        .from(webhooks)
        .innerJoin(links, eq(links.webhookId, webhooks.id))
        .where(eq(webhooks.subscriptionId, subscription.id));
      if (own.length > 0) continue;
      const request = { name: APP_ACT.actor, url, format: 'github' } as const;
      const webhook = await addWebhook(context, transaction, request, subscription, APP_ACT);
      await transaction.insert(links).values({ webhookId: webhook.id, repositoryId: id });
    }
  }

  return {
    async installationIds(): Promise<string[]> {
      const rows = await read.selectDistinct({ id: repositories.installationId }).from(repositories);
      return rows.map(({ id }) => id);
    },

    of: async (installationId: string): Promise<LinkedRepository[]> =>
      read.select().from(repositories).where(eq(repositories.installationId, installationId)),

    async behind(webhookId: string): Promise<LinkedRepository | undefined> {
      const [found] = await read
        .select({ repository: repositories })
        .from(links)
        .innerJoin(repositories, eq(repositories.id, links.repositoryId))
        .where(eq(links.webhookId, webhookId));
      return found?.repository;
    },

    /** Subscribes a repository unless it has subscriptions already, and gives each of them a dispatch. Safe to repeat. */
    link: (installed: Installed, dispatchUrl: string) =>
      context.write(async (transaction): Promise<LinkedRepository> => {
        await transaction.lock('access');
        await transaction.lock('deliveries');
        const [known] = await transaction.select().from(repositories).where(eq(repositories.id, installed.id));
        const row = known ? await move(transaction, known, installed) : await add(transaction, installed);
        await addWebhooks(transaction, installed, dispatchUrl);
        return row;
      }),

    /** The repository holds its token now. A first dispatch starts its workflow, which names its providers. */
    markReady: (id: string) =>
      underDeliveriesLock(context, async (transaction) => {
        await transaction.update(repositories).set({ needsToken: false }).where(eq(repositories.id, id));
        for (const { id: webhookId } of await webhookIdsOf(transaction, id))
          await sendTo(context, transaction, { type: 'webhook.test', data: { webhookId } }, eq(webhooks.id, webhookId));
      }),

    /** Ends the dispatches, and the subscription if the App made it. Does nothing once another installation has it. */
    unlink: ({ id, installationId }: Installed) =>
      underDeliveriesLock(context, async (transaction) => {
        const isIt = and(eq(repositories.id, id), eq(repositories.installationId, installationId));
        const [row] = await transaction.select().from(repositories).where(isIt);
        if (!row) return;
        const ended = await transaction
          .delete(webhooks)
          .where(inArray(webhooks.id, webhookIdsOf(transaction, id)))
          .returning({ id: webhooks.id, name: webhooks.name });
        for (const { id, name } of ended)
          await recordAudit(context, transaction, APP_ACT, 'webhook.removed', id, { name });
        await transaction.delete(repositories).where(isIt);
        if (!row.subscriptionId) return;
        await transaction.delete(subscriptions).where(eq(subscriptions.id, row.subscriptionId));
        const detail = { repository: row.name };
        await recordAudit(context, transaction, APP_ACT, 'subscription.removed', row.subscriptionId, detail);
        transaction.signal('access');
      }),
  };
}
