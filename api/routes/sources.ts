import { z } from 'zod';
import { listSchemaOf } from '../../schema/resources/fields.ts';
import {
  newSourceSchema,
  sourceChangeSchema,
  sourceDetailSchema,
  sourceSchema,
  watchRequestSchema,
} from '../../schema/resources/sources.ts';
import { watchedSourceSchema } from '../../schema/resources/watched.ts';
import { SCOPES } from '../../schema/vocabulary.ts';
import { sourcesOf } from '../../watcher/targets.ts';
import { changeSource, shownSource, watchAll } from '../../watcher/watch.ts';
import { ADMINS, REVIEWERS } from '../auth.ts';
import type { AppParts } from '../parts.ts';
import { type Route, route } from '../route.ts';
import { watchedSources } from '../watched.ts';

export function sourceRoutes({ store, upstreams, catalog }: AppParts): Route[] {
  return [
    route({
      method: 'GET',
      path: '/v1/sources',
      summary: 'List sources with their health',
      scopes: REVIEWERS,
      query: z.object({ provider: z.string().optional() }),
      response: listSchemaOf(sourceSchema),
      handle: async ({ query }) => ({ items: (await store.sources.list(query.provider)).map(shownSource) }),
    }),
    route({
      method: 'GET',
      path: '/v1/watched',
      summary: 'The providers and packages that are watched, and whether their captures work',
      scopes: SCOPES,
      response: listSchemaOf(watchedSourceSchema),
      handle: async () => ({ items: await watchedSources(store) }),
    }),
    route({
      method: 'POST',
      path: '/v1/sources',
      summary: 'Watch a source and queue its first capture. One that is watched already takes on the given settings',
      scopes: ADMINS,
      body: newSourceSchema,
      status: 201,
      response: sourceSchema,
      handle: async ({ body, act }) => (await watchAll({ store, upstreams }, [body], act))[0],
    }),
    route({
      method: 'POST',
      path: '/v1/watch',
      summary: 'Watch every source that a target stands for',
      scopes: ADMINS,
      body: watchRequestSchema,
      status: 201,
      response: listSchemaOf(sourceSchema),
      handle: async ({ body, act }) => ({
        items: await watchAll({ store, upstreams }, sourcesOf(body, await catalog()), act),
      }),
    }),
    route({
      method: 'GET',
      path: '/v1/sources/{id}',
      summary: 'Show a source with its latest attempts and captures',
      scopes: REVIEWERS,
      response: sourceDetailSchema,
      handle: async ({ id }) => shownSource(await store.sources.detail(id)),
    }),
    route({
      method: 'PATCH',
      path: '/v1/sources/{id}',
      summary: 'Change, move or pause a source',
      scopes: ADMINS,
      body: sourceChangeSchema,
      response: sourceSchema,
      async handle({ id, body, act }) {
        await changeSource({ store, upstreams }, id, body, act);
        return shownSource(await store.sources.get(id));
      },
    }),
    route({
      method: 'DELETE',
      path: '/v1/sources/{id}',
      summary: 'Stop watching a source. Its specs stay, and no repository brings it back',
      scopes: ADMINS,
      status: 204,
      handle: ({ id, act }) => store.sources.remove(id, act),
    }),
    ...['/v1/sources/{id}/collect', '/v1/collect'].map((path) =>
      route({
        method: 'POST',
        path,
        summary: `Queue a capture of ${path.includes('{id}') ? 'a source' : 'every source that is not paused'} now`,
        scopes: REVIEWERS,
        status: 202,
        response: z.object({ queued: z.array(z.string()) }),
        handle: async ({ id }) => ({ queued: await store.sources.collect(id) }),
      }),
    ),
  ];
}
