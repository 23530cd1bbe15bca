import { z } from 'zod';
import { changeSchema, changeSpecSchema } from '../../schema/changespec.ts';
import { pageSchemaOf } from '../../schema/resources/fields.ts';
import { REVIEWERS } from '../auth.ts';
import type { AppParts } from '../parts.ts';
import { type Route, route } from '../route.ts';

const head = changeSpecSchema.omit({ changes: true, reach: true });
const disputed = z
  .object({ specId: z.string(), on: z.iso.date().nullable() })
  .optional()
  .describe('A later draft gives another date, or with null calls it off.');

export function searchRoutes({ store }: AppParts): Route[] {
  return [
    route({
      method: 'GET',
      path: '/v1/search',
      summary: 'Find the changes that have every word, by spec, newest first',
      scopes: REVIEWERS,
      query: z.object({
        q: z.string().trim().min(1).max(200),
        provider: z.string().optional(),
        cursor: z.string().optional(),
      }),
      response: pageSchemaOf(z.object({ head, changes: z.array(changeSchema) })),
      handle: ({ query: { q, ...query } }) => store.search({ text: q, ...query }),
    }),
    route({
      method: 'GET',
      path: '/v1/sunsets',
      summary: 'List what stops working today or later, soonest first, with drafts',
      scopes: REVIEWERS,
      response: z.object({ items: z.array(z.object({ on: z.iso.date(), head, change: changeSchema, disputed })) }),
      handle: async () => ({ items: await store.sunsets.upcoming() }),
    }),
  ];
}
