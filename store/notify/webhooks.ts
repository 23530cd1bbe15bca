import { and, asc, eq, gt, isNotNull, isNull } from 'drizzle-orm';
import { HeadwaterError } from '../../platform/errors.ts';
import type { Page } from '../../schema/resources/fields.ts';
import type { IssuedWebhook, Rotation, Webhook, WebhookChange, WebhookQuery } from '../../schema/resources/webhooks.ts';
import type { Row } from '../../schema/tables/tables.ts';
import { recordAudit } from '../audit.ts';
import { decodeCursor, firstPage } from '../cursor.ts';
import type { Attribution, Queries, StoreContext, Transaction } from '../database/database.ts';
import { underDeliveriesLock } from './fan-out.ts';
import { disableWebhooks, enableWebhook } from './holding.ts';
import { startTopics } from './marks.ts';
import {
  addWebhook,
  formatOf,
  newSigningSecret,
  refuseOwnFilter,
  requireFreeName,
  shownUrl,
  shownWebhook,
  type WebhookRequest,
  webhookSettings,
} from './registration.ts';

const LIST = 'webhook list';
const HOUR = 3_600_000;
/** Each adds a signature to every delivery. */
const KEPT_FORMER_SECRETS = 4;

export const noSuchWebhook = (id: string) => new HeadwaterError('not-found', `There is no webhook with the id ${id}.`);

/** A URL that is given here must have passed the address guard: see `notify/receivers.ts`. */
export function webhookStore(context: StoreContext) {
  const { tables, read, now } = context;
  const { webhooks, subscriptions } = tables;

  const select = (queries: Queries) =>
    queries
      .select({ row: webhooks, repository: subscriptions.repository })
      .from(webhooks)
      .leftJoin(subscriptions, eq(subscriptions.id, webhooks.subscriptionId));

  async function find(queries: Queries, id: string) {
    const [found] = await select(queries).where(eq(webhooks.id, id));
    if (!found) throw noSuchWebhook(id);
    return found;
  }

  async function get(id: string, queries = read): Promise<Webhook> {
    const { row, repository } = await find(queries, id);
    return shownWebhook(row, repository);
  }

  function changing<Result>(id: string, work: (transaction: Transaction, row: Row<'webhooks'>) => Promise<Result>) {
    return underDeliveriesLock(context, async (transaction) => {
      return work(transaction, (await find(transaction, id)).row);
    });
  }

  return {
    get: (id: string) => get(id),

    /** With their URLs and secrets. Not for showing. */
    all: async () => (await select(read)).map(({ row, repository }) => ({ ...row, repository })),

    async list({ subscriptionId, kind, cursor, limit }: WebhookQuery): Promise<Page<Webhook>> {
      const rows = await select(read)
        .where(
          and(
            gt(webhooks.id, decodeCursor(LIST, cursor) ?? ''),
            subscriptionId ? eq(webhooks.subscriptionId, subscriptionId) : undefined,
            kind && (kind === 'channel' ? isNull : isNotNull)(webhooks.subscriptionId),
          ),
        )
        .orderBy(asc(webhooks.id))
        .limit(limit + 1);
      const shown = rows.map(({ row, repository }) => shownWebhook(row, repository));
      return firstPage(LIST, shown, limit, ({ id }) => id);
    },

    create(request: WebhookRequest, act: Attribution): Promise<IssuedWebhook> {
      const { subscriptionId, name } = request;
      return underDeliveriesLock(context, async (transaction) => {
        if (subscriptionId === undefined) {
          if (!name) throw new HeadwaterError('input', 'A webhook needs a subscription, or a name as a team channel.');
          return addWebhook(context, transaction, request, undefined, act);
        }
        const [owner] = await transaction.select().from(subscriptions).where(eq(subscriptions.id, subscriptionId));
        if (!owner) throw new HeadwaterError('input', `There is no subscription ${subscriptionId}.`);
        return addWebhook(context, transaction, request, owner, act);
      });
    },

    /** A new URL enables it too, unless the change says otherwise. */
    update: (
      id: string,
      { enabled, ...change }: Omit<WebhookChange, 'format'> & Pick<WebhookRequest, 'format'>,
      act: Attribution,
    ) =>
      changing(id, async (transaction, row): Promise<Webhook> => {
        if (row.subscriptionId) refuseOwnFilter(change);
        const { name = row.name, url = row.url, topics = row.topics } = change;
        const { providers = row.providers, minSeverity = row.minSeverity } = change;
        const moved = url !== row.url;
        const format = change.format ?? (moved ? formatOf(url) : undefined) ?? row.format;
        if (name !== row.name) await requireFreeName(context, transaction, { ...row, name });
        await transaction
          .update(webhooks)
          .set({ ...webhookSettings({ name, url, format, topics, providers, minSeverity }), turn: row.turn + 1 })
          .where(eq(webhooks.id, id));
        const added = topics.filter((topic) => !row.topics.includes(topic));
        await startTopics(context, transaction, id, added);
        const detail = { ...change, url: change.url && shownUrl(url), enabled };
        await recordAudit(context, transaction, act, 'webhook.changed', id, detail);
        if (enabled ?? moved) await enableWebhook(context, transaction, id);
        if (enabled === false) {
          await disableWebhooks(context, transaction, [id], { ...act, reason: `${act.actor} disabled it.` });
        }
        return get(id, transaction);
      }),

    /** Without an overlap, every earlier secret stops signing at once, as it must after a leak. */
    rotate: (id: string, { secret = newSigningSecret(), overlapHours }: Rotation, act: Attribution) =>
      changing(id, async (transaction, row): Promise<IssuedWebhook> => {
        const until = new Date(now().getTime() + overlapHours * HOUR).toISOString();
        const formerSecrets = [{ secret: row.secret, until }, ...row.formerSecrets]
          .filter((former) => overlapHours > 0 && former.secret !== secret && former.until > now().toISOString())
          .slice(0, KEPT_FORMER_SECRETS);
        await transaction.update(webhooks).set({ secret, formerSecrets }).where(eq(webhooks.id, id));
        await recordAudit(context, transaction, act, 'webhook.rotated', id, { overlapHours });
        return { ...(await get(id, transaction)), secret };
      }),

    /** Its deliveries go with it. */
    remove: (id: string, act: Attribution) =>
      changing(id, async (transaction, { name }) => {
        await transaction.delete(webhooks).where(eq(webhooks.id, id));
        await recordAudit(context, transaction, act, 'webhook.removed', id, { name });
      }),
  };
}
