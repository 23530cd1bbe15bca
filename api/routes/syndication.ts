import { z } from 'zod';
import { ATOM_PATH, CALENDAR_PATH, readKeyLinks } from '../../notify/links.ts';
import { atomFeed } from '../../notify/syndication/atom.ts';
import { sunsetCalendar } from '../../notify/syndication/calendar.ts';
import { sha256 } from '../../platform/hash.ts';
import type { Subscription } from '../../schema/resources/subscriptions.ts';
import { readKeySchema } from '../../schema/resources/webhooks.ts';
import { headFor } from '../../store/feed/heads.ts';
import type { AppParts } from '../parts.ts';
import { type Route, route } from '../route.ts';
import { subscriptionIdFor } from './subscriptions.ts';

const ATOM_ENTRIES = 100;

export function syndicationRoutes({ store, publicUrl }: AppParts): Route[] {
  /** A document that changes only with the feed or the subscription, so that most polls end in a 304. */
  function document(path: string, summary: string, type: string, render: (reader: Subscription) => Promise<string>) {
    return route({
      method: 'GET',
      path,
      summary,
      scopes: 'public',
      query: z.object({ key: z.string().describe("The subscription's read key.") }),
      async handle({ context, query }) {
        const reader = await store.readKeys.subscriptionOf(query.key);
        const { repository, providers, minSeverity, includeDrafts } = reader;
        const head = headFor(await store.feed.heads.current(), reader);
        const etag = `"${sha256(JSON.stringify([head, repository, providers, minSeverity, includeDrafts, publicUrl])).slice(0, 24)}"`;
        const headers = { etag, 'cache-control': 'private, no-cache', 'x-content-type-options': 'nosniff' };
        if (context.req.header('if-none-match')?.includes(etag)) return new Response(null, { status: 304, headers });
        return new Response(await render(reader), {
          headers: { ...headers, 'content-type': `${type}; charset=utf-8` },
        });
      },
    });
  }

  return [
    document(ATOM_PATH, "A subscription's latest events, as Atom", 'application/atom+xml', async (reader) =>
      atomFeed(reader, await store.news.latest(reader, ATOM_ENTRIES), publicUrl),
    ),
    document(
      CALENDAR_PATH,
      "The sunset dates of a subscription's specs, as iCalendar",
      'text/calendar',
      async (reader) => sunsetCalendar(reader, await store.sunsets.of(reader), publicUrl),
    ),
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
