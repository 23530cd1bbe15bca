import { z } from 'zod';
import { checkReceiver } from '../../notify/receivers.ts';
import { HeadwaterError } from '../../platform/errors.ts';
import { pageQuery, pageSchemaOf } from '../../schema/resources/fields.ts';
import {
  issuedSubscriptionSchema,
  newSubscriptionSchema,
  type Subscription,
  type SubscriptionChange,
  subscriptionChangeSchema,
  subscriptionSchema,
} from '../../schema/resources/subscriptions.ts';
import type { TokenHolder } from '../../store/access/tokens.ts';
import type { Attribution } from '../../store/database/database.ts';
import { watchForRepository } from '../../watcher/watch.ts';
import { ADMINS, REVIEWERS } from '../auth.ts';
import { refuseMisspelled } from '../known-providers.ts';
import type { AppParts } from '../parts.ts';
import { type Route, route } from '../route.ts';

/** A subscriber may name only its own subscription, by its id or as `self`. */
export function subscriptionIdFor({ subscription }: TokenHolder, id: string): string {
  if (!subscription && id === 'self') {
    throw new HeadwaterError(
      'not-found',
      "Only a subscriber token has a subscription of its own. Give the subscription's id.",
    );
  }
  if (!subscription) return id;
  if (id === 'self' || id === subscription.id) return subscription.id;
  throw new HeadwaterError('forbidden', 'A subscriber token reaches only its own subscription.');
}

export function subscriptionRoutes(parts: AppParts): Route[] {
  const { store, catalog, upstreams } = parts;
  const { subscriptions } = store;

  async function watchFor(
    { providers }: Pick<Subscription, 'providers'>,
    { installed }: SubscriptionChange,
    act: Attribution,
  ) {
    if (installed) await watchForRepository({ store, catalog: await catalog() }, providers, installed, act);
  }

  return [
    route({
      method: 'POST',
      path: '/v1/subscriptions',
      summary: 'Subscribe a repository. Its token and its webhook secret are shown only here',
      scopes: ['admin', 'enrol'],
      body: newSubscriptionSchema,
      status: 201,
      response: issuedSubscriptionSchema,
      async handle({ body, act }) {
        await checkReceiver(upstreams, body.webhook?.url);
        await refuseMisspelled(parts, body.providers);
        // Watching comes first and is safe to repeat: a failure after the token is made would lose the token.
        await watchFor(body, body, act);
        return subscriptions.create(body, act, { onlyNew: true });
      },
    }),
    route({
      method: 'GET',
      path: '/v1/subscriptions',
      summary: 'List subscriptions',
      scopes: REVIEWERS,
      query: z.object({ repository: z.string().optional(), ...pageQuery() }),
      response: pageSchemaOf(subscriptionSchema),
      handle: ({ query }) => subscriptions.list(query),
    }),
    route({
      method: 'GET',
      path: '/v1/subscriptions/{id}',
      summary: "Show a subscription. `self` is the token's own",
      scopes: [...REVIEWERS, 'subscriber'],
      response: subscriptionSchema,
      handle: ({ holder, id }) => subscriptions.get(subscriptionIdFor(holder, id)),
    }),
    route({
      method: 'PATCH',
      path: '/v1/subscriptions/{id}',
      summary: 'Change a subscription. A subscriber may only add to its own providers, and give its installed versions',
      scopes: ['admin', 'subscriber'],
      body: subscriptionChangeSchema,
      response: subscriptionSchema,
      async handle({ holder, id, body, act }) {
        const { providers, installed, ...others } = body;
        if (holder.subscription && Object.keys(others).length > 0) {
          throw new HeadwaterError('forbidden', `Only an admin can change ${Object.keys(others).join(' or ')}.`);
        }
        // A subscriber's providers come from its code and its own catalog, which may be newer than this one.
        if (!holder.subscription)
          await refuseMisspelled(parts, providers, (await subscriptions.get(subscriptionIdFor(holder, id))).providers);
        const subscription = await subscriptions.update(subscriptionIdFor(holder, id), body, act, {
          onlyAdding: !!holder.subscription,
        });
        await watchFor(subscription, body, act);
        return subscription;
      },
    }),
    route({
      method: 'DELETE',
      path: '/v1/subscriptions/{id}',
      summary: 'Remove a subscription with its tokens and webhooks',
      scopes: ADMINS,
      status: 204,
      handle: ({ id, act }) => subscriptions.remove(id, act),
    }),
  ];
}
