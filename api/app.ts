import { Hono } from 'hono';
import { createAuthenticator } from './auth.ts';
import { guessLimit } from './guesses.ts';
import { openApiDocument } from './openapi.ts';
import type { AppParts } from './parts.ts';
import { problem } from './problem.ts';
import { rateLimit } from './rate-limit.ts';
import { refusals } from './refusals.ts';
import { type Gate, mount, type Route } from './route.ts';
import { applyRoutes } from './routes/apply.ts';
import { artifactRoutes } from './routes/artifacts.ts';
import { feedRoutes } from './routes/feed.ts';
import { fleetRoutes } from './routes/fleet.ts';
import { githubRoutes } from './routes/github.ts';
import { healthRoutes } from './routes/health.ts';
import { keyRoutes } from './routes/keys.ts';
import { promotionRuleRoutes } from './routes/promotion-rule.ts';
import { reviewRoutes } from './routes/review.ts';
import { searchRoutes } from './routes/search.ts';
import { signInRoutes } from './routes/sign-in.ts';
import { sourceRoutes } from './routes/sources.ts';
import { specRoutes } from './routes/specs.ts';
import { subscriptionRoutes } from './routes/subscriptions.ts';
import { syndicationRoutes } from './routes/syndication.ts';
import { tokenRoutes } from './routes/tokens.ts';
import { webhookRoutes } from './routes/webhooks.ts';
import { mountPages } from './web/web.ts';

const ROUTE_GROUPS: ((parts: AppParts) => Route[])[] = [
  healthRoutes,
  sourceRoutes,
  specRoutes,
  searchRoutes,
  reviewRoutes,
  promotionRuleRoutes,
  subscriptionRoutes,
  feedRoutes,
  syndicationRoutes,
  webhookRoutes,
  githubRoutes,
  artifactRoutes,
  fleetRoutes,
  tokenRoutes,
  signInRoutes,
  keyRoutes,
  applyRoutes,
];

export function createApp(parts: AppParts): Hono {
  const app = new Hono();
  const gate: Gate = {
    authenticate: createAuthenticator(parts.store, parts.admins),
    limit: rateLimit(parts.requestsAMinute, parts.store.now),
    limitGuesses: guessLimit(parts.store.now, { forgivesRepeats: true }),
    metrics: parts.metrics.requests,
    refusal: refusals(parts.log),
  };
  let document: object | undefined;
  const routes: Route[] = [
    {
      method: 'GET',
      path: '/openapi.json',
      summary: 'This document',
      scopes: 'public',
      handle: () => {
        document ??= openApiDocument(routes);
        return document;
      },
    },
    ...ROUTE_GROUPS.flatMap((group) => group(parts)),
  ];
  for (const route of routes) mount(app, route, gate);
  const noSuchPage = mountPages(app, parts);

  app.notFound((context) => {
    const { method, path } = context.req;
    return noSuchPage(context) ?? problem(404, `There is no route ${method} ${path}. See /openapi.json.`);
  });
  app.onError(gate.refusal);
  return app;
}
