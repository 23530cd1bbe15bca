// The steps of making a webhook that share a transaction with its subscription. Callers hold the `deliveries` lock.
import { randomBytes } from 'node:crypto';
import { and, eq, inArray, isNull } from 'drizzle-orm';
import { HeadwaterError } from '../../platform/errors.ts';
import { DEFAULT_TOPICS, type WebhookFormat } from '../../schema/notice.ts';
import type { Subscription } from '../../schema/resources/subscriptions.ts';
import type { IssuedWebhook, NewWebhook, Webhook } from '../../schema/resources/webhooks.ts';
import type { Row } from '../../schema/tables/tables.ts';
import { severityRank } from '../../specs/severity.ts';
import { recordAudit } from '../audit.ts';
import { type Attribution, batches, type StoreContext, type Transaction } from '../database/database.ts';
import { newId } from '../ids.ts';
import { startTopics } from './marks.ts';

/** Of the webhook that a subscription is given with no name. */
export const DEFAULT_NAME = 'default';

const KNOWN_URLS: [RegExp, WebhookFormat][] = [
  [/^https:\/\/hooks\.slack(-gov)?\.com\/services\//, 'slack'],
  [/^https:\/\/(\w+\.)?discord(app)?\.com\/api\/(v\d+\/)?webhooks\//, 'discord'],
];

export const formatOf = (url: string) => KNOWN_URLS.find(([pattern]) => pattern.test(new URL(url).href))?.[1];
export const newSigningSecret = () => `whsec_${randomBytes(32).toString('base64')}`;
/** Any part of a URL after its origin may be a credential. */
export const shownUrl = (url: string) => `${new URL(url).origin}/…`;

export type WebhookRequest = Omit<NewWebhook, 'format'> & { format?: WebhookFormat };

/** As they are stored, with the defaults filled in. */
export function webhookSettings(request: WebhookRequest) {
  const { name = DEFAULT_NAME, url, topics = DEFAULT_TOPICS, providers = [], minSeverity = 'info' } = request;
  const format = request.format ?? formatOf(url) ?? 'standard';
  return { name, url, format, topics: [...new Set(topics)], providers: [...new Set(providers)].sort(), minSeverity };
}

export function shownWebhook(row: Row<'webhooks'>, repository: string | null): Webhook {
  const { id, subscriptionId, name, format, topics, providers, minSeverity } = row;
  const { failingSince, disabledAt, disabledReason, createdAt } = row;
  const filter = subscriptionId ? null : { topics, providers, minSeverity };
  const health = disabledAt ? 'disabled' : failingSince ? 'failing' : 'healthy';
  const state = { health, failingSince, disabledAt, disabledReason, createdAt } as const;
  return { id, subscriptionId, repository, name, format, url: shownUrl(row.url), filter, ...state };
}

export function refuseOwnFilter({ topics, providers, minSeverity }: Partial<WebhookRequest>): void {
  if (!topics && !providers && !minSeverity) return;
  const advice = 'Change the subscription, or make a team channel.';
  throw new HeadwaterError('input', `A subscription's webhook has no topics, providers or severity. ${advice}`);
}

export async function requireFreeName(
  { tables: { webhooks } }: StoreContext,
  transaction: Transaction,
  { subscriptionId, name }: Pick<Row<'webhooks'>, 'subscriptionId' | 'name'>,
): Promise<void> {
  const sameOwner = subscriptionId ? eq(webhooks.subscriptionId, subscriptionId) : isNull(webhooks.subscriptionId);
  const [taken] = await transaction
    .select({ id: webhooks.id })
    .from(webhooks)
    .where(and(sameOwner, eq(webhooks.name, name)));
  if (taken) throw new HeadwaterError('conflict', `Webhook ${taken.id} has the name "${name}". Choose another name.`);
}

/** Makes the subscription's webhooks follow its filter as it now is. */
export async function followSubscription(
  { tables: { webhooks, interests } }: StoreContext,
  transaction: Transaction,
  { id, providers, minSeverity, includeDrafts }: Subscription,
): Promise<void> {
  const own = await transaction.select({ id: webhooks.id }).from(webhooks).where(eq(webhooks.subscriptionId, id));
  const ids = own.map((webhook) => webhook.id);
  if (ids.length === 0) return;
  await transaction.delete(interests).where(inArray(interests.webhookId, ids));
  const filter = { weakestRank: severityRank(minSeverity), includeDrafts };
  const rows = ids.flatMap((webhookId) => providers.map((provider) => ({ provider, webhookId, ...filter })));
  for (const batch of batches(rows)) await transaction.insert(interests).values(batch);
}

/** The URL has passed the address guard. */
export async function addWebhook(
  context: StoreContext,
  transaction: Transaction,
  request: WebhookRequest,
  subscription: Subscription | undefined,
  act: Attribution,
): Promise<IssuedWebhook> {
  if (subscription) refuseOwnFilter(request);
  const row = {
    id: newId('whk'),
    subscriptionId: subscription?.id ?? null,
    ...webhookSettings(request),
    secret: request.secret ?? newSigningSecret(),
    formerSecrets: [],
    turn: 0,
    createdAt: context.now().toISOString(),
    failingSince: null,
    quietUntil: null,
    disabledAt: null,
    disabledReason: null,
  };
  await requireFreeName(context, transaction, row);
  await transaction.insert(context.tables.webhooks).values(row);
  if (subscription) await followSubscription(context, transaction, subscription);
  else await startTopics(context, transaction, row.id, row.topics);
  const webhook = shownWebhook(row, subscription?.repository ?? null);
  const { name, url, format, subscriptionId, filter } = webhook;
  await recordAudit(context, transaction, act, 'webhook.created', row.id, {
    name,
    url,
    format,
    subscriptionId,
    filter,
  });
  return { ...webhook, secret: row.secret };
}
