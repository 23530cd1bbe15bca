import { z } from 'zod';
import { changeWebhook, createWebhook } from '../../notify/receivers.ts';
import { sendTest } from '../../notify/test-send.ts';
import { pageSchemaOf } from '../../schema/resources/fields.ts';
import {
  deliveryQuerySchema,
  deliverySchema,
  issuedWebhookSchema,
  newWebhookSchema,
  rotationSchema,
  webhookChangeSchema,
  webhookQuerySchema,
  webhookSchema,
} from '../../schema/resources/webhooks.ts';
import type { TokenHolder } from '../../store/access/tokens.ts';
import { noSuchWebhook } from '../../store/notify/webhooks.ts';
import { ADMINS, REVIEWERS } from '../auth.ts';
import { refuseMisspelled } from '../known-providers.ts';
import type { AppParts } from '../parts.ts';
import { type Route, route } from '../route.ts';
import { subscriptionIdFor } from './subscriptions.ts';

/** A subscriber only reads: a webhook that its token made would outlive the token. */
const READERS = [...REVIEWERS, 'subscriber'] as const;

function ownedBy<Query extends { subscriptionId?: string }>(holder: TokenHolder, query: Query): Query {
  if (!holder.subscription) return query;
  return { ...query, subscriptionId: subscriptionIdFor(holder, query.subscriptionId ?? 'self') };
}

export function webhookRoutes(parts: AppParts): Route[] {
  const { webhooks, deliveries } = parts.store;

  async function visibleWebhook({ subscription }: TokenHolder, id: string) {
    const webhook = await webhooks.get(id);
    if (subscription && webhook.subscriptionId !== subscription.id) throw noSuchWebhook(id);
    return webhook;
  }

  return [
    route({
      method: 'POST',
      path: '/v1/webhooks',
      summary: 'Add a webhook to a subscription, or make a team channel. Its secret is shown only here',
      scopes: ADMINS,
      body: newWebhookSchema,
      status: 201,
      response: issuedWebhookSchema,
      async handle({ body, act }) {
        await refuseMisspelled(parts, body.providers);
        return createWebhook(parts, body, act);
      },
    }),
    route({
      method: 'GET',
      path: '/v1/webhooks',
      summary: 'List webhooks and team channels',
      scopes: READERS,
      query: webhookQuerySchema,
      response: pageSchemaOf(webhookSchema),
      handle: ({ holder, query }) => webhooks.list(ownedBy(holder, query)),
    }),
    route({
      method: 'GET',
      path: '/v1/webhooks/{id}',
      summary: 'Show a webhook',
      scopes: READERS,
      response: webhookSchema,
      handle: ({ holder, id }) => visibleWebhook(holder, id),
    }),
    route({
      method: 'PATCH',
      path: '/v1/webhooks/{id}',
      summary: 'Change, disable or enable a webhook. Enabling it, or giving it a new URL, sends what was held',
      scopes: ADMINS,
      body: webhookChangeSchema,
      response: webhookSchema,
      async handle({ id, body, act }) {
        await refuseMisspelled(parts, body.providers);
        return changeWebhook(parts, id, body, act);
      },
    }),
    route({
      method: 'DELETE',
      path: '/v1/webhooks/{id}',
      summary: 'Remove a webhook and its deliveries',
      scopes: ADMINS,
      status: 204,
      handle: ({ id, act }) => webhooks.remove(id, act),
    }),
    route({
      method: 'POST',
      path: '/v1/webhooks/{id}/rotate',
      summary: 'Replace the signing secret. The old one signs as well during the overlap',
      scopes: ADMINS,
      body: rotationSchema,
      response: issuedWebhookSchema,
      handle: ({ id, body, act }) => webhooks.rotate(id, body, act),
    }),
    route({
      method: 'POST',
      path: '/v1/webhooks/{id}/test',
      summary: "Send a test message, once, and wait for the receiver's answer",
      scopes: ADMINS,
      response: deliverySchema,
      handle: ({ id, act }) => sendTest(parts, id, act),
    }),
    route({
      method: 'POST',
      path: '/v1/webhooks/{id}/replay',
      summary: 'Send now all that a webhook has not received',
      scopes: ADMINS,
      status: 202,
      response: z.object({ count: z.int() }),
      handle: async ({ id, act }) => ({ count: await deliveries.replayMissed(id, act) }),
    }),
    route({
      method: 'GET',
      path: '/v1/deliveries',
      summary: 'The delivery log, newest first',
      scopes: READERS,
      query: deliveryQuerySchema,
      response: pageSchemaOf(deliverySchema),
      handle: ({ holder, query }) => deliveries.list(ownedBy(holder, query)),
    }),
    route({
      method: 'GET',
      path: '/v1/deliveries/{id}',
      summary: 'Show a delivery and its attempts',
      scopes: READERS,
      response: deliverySchema,
      async handle({ holder, id }) {
        const delivery = await deliveries.get(id);
        await visibleWebhook(holder, delivery.webhookId);
        return delivery;
      },
    }),
    route({
      method: 'POST',
      path: '/v1/deliveries/{id}/replay',
      summary: 'Send a delivery again, with the same id',
      scopes: ADMINS,
      status: 202,
      response: deliverySchema,
      handle: ({ id, act }) => deliveries.replay(id, act),
    }),
  ];
}
