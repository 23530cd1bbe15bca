import { readKeyLinks } from '../../notify/links.ts';
import { readKeySchema } from '../../schema/resources/webhooks.ts';
import type { AppParts } from '../app.ts';
import { type Route, route } from '../route.ts';
import { subscriptionIdFor } from './subscriptions.ts';

export function syndicationRoutes({ store, publicUrl }: AppParts): Route[] {
  return [
    route({
      method: 'POST',
      path: '/v1/subscriptions/{id}/read-key',
      summary: "Make the key to a subscription's Atom feed and calendar, ending any earlier one. It is shown only here",
      scopes: ['admin', 'subscriber'],
      status: 201,
      response: readKeySchema,
      handle: async ({ holder, id, act }) =>
        readKeyLinks(publicUrl, await store.readKeys.rotate(subscriptionIdFor(holder, id), act)),
    }),
    route({
      method: 'DELETE',
      path: '/v1/subscriptions/{id}/read-key',
      summary: "Revoke the key to a subscription's Atom feed and calendar",
      scopes: ['admin', 'subscriber'],
      status: 204,
      handle: ({ holder, id, act }) => store.readKeys.revoke(subscriptionIdFor(holder, id), act),
    }),
  ];
}
