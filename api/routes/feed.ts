import { z } from 'zod';
import { HeadwaterError } from '../../schema/errors.ts';
import { sha256 } from '../../schema/hash.ts';
import { currentSchema, feedPageSchema, feedQuerySchema } from '../../schema/resources/feed.ts';
import type { Subscription } from '../../schema/resources/subscriptions.ts';
import type { Holder } from '../../store/access/tokens.ts';
import { feedCursor } from '../../store/feed/feed.ts';
import { headFor } from '../../store/feed/heads.ts';
import type { AppParts } from '../app.ts';
import { readMarks } from '../read-marks.ts';
import { jsonText, type Route, route, withList } from '../route.ts';

const filterTags = new WeakMap<Subscription, string>();

/** Everything that a page depends on, known without reading it. */
function etagOf(subscription: Subscription, after: number, limit: number, head: number): string {
  const { providers, minSeverity, includeDrafts } = subscription;
  const tag = filterTags.get(subscription) ?? sha256(`${providers} ${minSeverity} ${includeDrafts}`).slice(0, 12);
  filterTags.set(subscription, tag);
  return `"${tag}-${after}-${limit}-${head}"`;
}

export function subscriptionOf({ subscription }: Holder): Subscription {
  if (!subscription) throw new HeadwaterError('forbidden', "This needs a subscription's own token.");
  return subscription;
}

export function feedRoutes(parts: AppParts): Route[] {
  const { store, closing } = parts;
  const { feed } = store;
  const markRead = readMarks(parts);
  const longPolls = new Set<AbortController>();
  closing.addEventListener('abort', () => {
    for (const poll of longPolls) poll.abort();
  });

  /** Waits for the subscription's head to move, at most until the deadline. */
  async function waitForNews(subscription: Subscription, head: number, deadline: number, request: AbortSignal) {
    const poll = new AbortController();
    const end = () => poll.abort(null);
    const timer = setTimeout(end, deadline - performance.now());
    request.addEventListener('abort', end);
    longPolls.add(poll);
    await feed.heads.passes(subscription, head, poll.signal);
    longPolls.delete(poll);
    request.removeEventListener('abort', end);
    clearTimeout(timer);
  }

  return [
    route({
      method: 'GET',
      path: '/v1/feed',
      summary: "Read the subscription's events after a cursor. Answers 304 to a matching If-None-Match",
      scopes: ['subscriber'],
      query: feedQuerySchema,
      response: feedPageSchema,
      async handle({ context, holder, query: { cursor, limit, wait }, reauthenticate }) {
        const after = await feed.positionOf(cursor);
        const deadline = performance.now() + wait * 1000;
        const known = context.req.header('if-none-match');
        let subscription = subscriptionOf(holder);
        for (;;) {
          const heads = await feed.heads.current();
          const head = headFor(heads, subscription);
          const headers = { etag: etagOf(subscription, after, limit, head), 'cache-control': 'private, no-cache' };
          const page = known?.includes(headers.etag) ? undefined : await feed.read(subscription, after, limit, heads);
          const mayWait = performance.now() < deadline && !closing.aborted && !context.req.raw.signal.aborted;
          if (page?.events.length || !mayWait) {
            markRead(subscription.id, page?.position ?? after);
            if (!page) return new Response(null, { status: 304, headers });
            return jsonText(withList('events', page.events, { cursor: feedCursor(page.position), more: page.more }), 200, headers);
          }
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
      query: z.object({ page: z.string().optional() }),
      response: currentSchema,
      async handle({ holder, query }) {
        const subscription = subscriptionOf(holder);
        // The head comes first: what lands while the specs are read is then seen again in the feed, not missed.
        const { last } = await feed.heads.refresh();
        const { specs, ...rest } = await store.current(subscription, query.page);
        markRead(subscription.id, last);
        return jsonText(withList('specs', specs, { cursor: feedCursor(last), ...rest }));
      },
    }),
  ];
}
