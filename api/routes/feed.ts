import { z } from 'zod';
import { HeadwaterError } from '../../platform/errors.ts';
import { changeSpecSchema } from '../../schema/changespec.ts';
import { currentSchema, feedPageSchema, feedQuerySchema } from '../../schema/resources/feed.ts';
import { pageQuery, pageSchemaOf } from '../../schema/resources/fields.ts';
import type { Subscription } from '../../schema/resources/subscriptions.ts';
import { listStatement } from '../../specs/list-signature.ts';
import type { TokenHolder } from '../../store/access/tokens.ts';
import { feedCursor } from '../../store/feed/feed.ts';
import { headFor } from '../../store/feed/heads.ts';
import { etagOf, feedPages } from '../feed-pages.ts';
import type { AppParts } from '../parts.ts';
import { readMarks } from '../read-marks.ts';
import { jsonText, type Route, route, withList } from '../route.ts';
import { watchedSources } from '../watched.ts';

export function subscriptionOf({ subscription }: TokenHolder): Subscription {
  if (!subscription) throw new HeadwaterError('forbidden', "This needs a subscription's own token.");
  return subscription;
}

export function feedRoutes(parts: AppParts): Route[] {
  const { store, closing } = parts;
  const { feed } = store;
  const markRead = readMarks(parts);
  const pages = feedPages(feed);
  const longPolls = new Set<() => void>();
  closing.addEventListener('abort', () => {
    for (const end of longPolls) end();
  });

  /** Waits for the subscription's head to move, at most until the deadline. */
  function waitForNews(subscription: Subscription, head: number, deadline: number, request: AbortSignal) {
    return new Promise<void>((resolve) => {
      const timer = setTimeout(end, Math.ceil(deadline - performance.now()));
      const stopWatching = feed.heads.watch(subscription, head, end);
      request.addEventListener('abort', end);
      longPolls.add(end);
      function end() {
        clearTimeout(timer);
        stopWatching();
        request.removeEventListener('abort', end);
        longPolls.delete(end);
        resolve();
      }
    });
  }

  return [
    route({
      method: 'GET',
      path: '/v1/feed',
      summary: "Read the subscription's events after a cursor. Answers 304 to a matching If-None-Match",
      scopes: ['subscriber'],
      query: feedQuerySchema,
      response: feedPageSchema,
      spendsItself: true,
      async handle({ context, holder, query: { cursor, limit, wait }, reauthenticate, spend }) {
        const after = await feed.positionOf(cursor);
        const deadline = performance.now() + wait * 1000;
        const known = context.req.header('if-none-match');
        let subscription = subscriptionOf(holder);
        for (;;) {
          const heads = await feed.heads.current();
          const head = headFor(heads, subscription);
          const etag = etagOf(subscription, after, limit, head);
          let page = known?.includes(etag) ? null : pages.known(etag, after, head);
          if (page === undefined) {
            spend();
            page = await pages.read(etag, subscription, after, limit, heads);
          }
          const mayWait = performance.now() < deadline && !closing.aborted && !context.req.raw.signal.aborted;
          if (page?.hasEvents || !mayWait) {
            markRead(subscription.id, page?.position ?? after);
            const headers = { etag, 'cache-control': 'private, no-cache' };
            return page ? jsonText(page.body, 200, headers) : new Response(null, { status: 304, headers });
          }
          spend();
          await waitForNews(subscription, head, deadline, context.req.raw.signal);
          // The token may have been revoked, or the filter changed, in the meantime.
          subscription = subscriptionOf(await reauthenticate());
        }
      },
    }),
    route({
      method: 'GET',
      path: '/v1/feed/current',
      summary: 'The specs now in force for the subscription, the head cursor, covered versions and pending drafts',
      scopes: ['subscriber'],
      query: z.object({
        page: z.string().optional(),
        nonce: z.string().max(100).optional().describe('Any text that is new. It is signed with the answer.'),
      }),
      response: currentSchema,
      async handle({ holder, query }) {
        const subscription = subscriptionOf(holder);
        // The head comes first: what lands while the specs are read is then seen again in the feed, not missed.
        const { last } = await feed.heads.refresh();
        // So does the health: a first capture that ends meanwhile must not count without its drafts.
        const watched = query.nonce && !query.page ? await watchedSources(store) : undefined;
        const { specs, heads, ...rest } = await store.current(subscription, query.page);
        markRead(subscription.id, last);
        const { id, providers } = subscription;
        const issued = { at: store.now().toISOString(), subscription: id, providers, ...query };
        const fields = { cursor: feedCursor(last), ...rest, watched, issued };
        const signature = await store.keys.sign(listStatement({ ...fields, specs: heads }));
        return jsonText(withList('specs', specs, { ...fields, signature }));
      },
    }),
    route({
      method: 'GET',
      path: '/v1/feed/drafts',
      summary: "The subscription's pending drafts, whole, for an advisory check. A page holds at most 8 MiB",
      scopes: ['subscriber'],
      query: z.object(pageQuery(500)),
      response: pageSchemaOf(changeSpecSchema),
      async handle({ holder, query }) {
        const { items, cursor } = await store.waitingDrafts(subscriptionOf(holder), query.cursor, query.limit);
        return jsonText(withList('items', items, { cursor }));
      },
    }),
  ];
}
