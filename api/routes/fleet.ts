import { MEBIBYTE } from '../../net/body.ts';
import { HeadwaterError } from '../../platform/errors.ts';
import { pageSchemaOf } from '../../schema/resources/fields.ts';
import { findingDetailSchema, findingQuerySchema, openFindingSchema } from '../../schema/resources/findings.ts';
import { fleetReportSchema, fleetSchema } from '../../schema/resources/fleet.ts';
import { REVIEWERS } from '../auth.ts';
import type { AppParts } from '../parts.ts';
import { type Route, route } from '../route.ts';
import { subscriptionOf } from './feed.ts';

export function fleetRoutes({ store, catalog }: AppParts): Route[] {
  return [
    route({
      method: 'PUT',
      path: '/v1/subscriptions/self/report',
      summary: "Report the repository's verdict for each provider, its findings, and the drafts that it cleared",
      scopes: ['subscriber'],
      body: fleetReportSchema,
      maxBodyBytes: 32 * MEBIBYTE,
      status: 204,
      async handle({ holder, body: { cursor, providers, ...impact } }) {
        const subscription = subscriptionOf(holder);
        // An id that the server does not know already would be free text.
        const others = providers.filter(({ provider }) => !subscription.providers.includes(provider));
        const known = others.length > 0 ? await catalog() : undefined;
        if (others.some(({ provider }) => !known?.byId(provider))) {
          throw new HeadwaterError(
            'input',
            'The report names a provider that is in neither the subscription nor the catalog.',
          );
        }
        await store.fleet.report(subscription, { position: await store.feed.positionOf(cursor), providers }, impact);
      },
    }),
    route({
      method: 'GET',
      path: '/v1/findings',
      summary: 'The changes that touch a repository and do not pass, by deadline. A subscriber gets only its own',
      scopes: [...REVIEWERS, 'subscriber'],
      query: findingQuerySchema,
      response: pageSchemaOf(findingDetailSchema.partial().extend(openFindingSchema.shape)),
      async handle({ holder, query: { detail, ...filter } }) {
        const { items, cursor } = await store.findings.list({ ...filter, subscriptionId: holder.subscription?.id });
        return { items: detail ? items : items.map((item) => openFindingSchema.parse(item)), cursor };
      },
    }),
    route({
      method: 'GET',
      path: '/v1/fleet',
      summary: 'Where each repository stands with each provider',
      scopes: REVIEWERS,
      response: fleetSchema,
      handle: () => store.fleet.get(),
    }),
  ];
}
