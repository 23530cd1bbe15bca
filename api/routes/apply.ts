import { z } from 'zod';
import { MEBIBYTE } from '../../net/body.ts';
import { appliedSchema, desiredStateSchema } from '../../schema/resources/apply.ts';
import { flag } from '../../schema/resources/fields.ts';
import { apply } from '../apply.ts';
import { ADMINS } from '../auth.ts';
import type { AppParts } from '../parts.ts';
import { type Route, route } from '../route.ts';

export function applyRoutes(parts: AppParts): Route[] {
  return [
    route({
      method: 'POST',
      path: '/v1/apply',
      summary: 'Set sources, subscriptions and webhooks to a desired state. Repeating it changes nothing',
      scopes: ADMINS,
      query: z.object({ dryRun: flag.default(false), prune: flag.default(false) }),
      body: desiredStateSchema,
      maxBodyBytes: 8 * MEBIBYTE,
      response: appliedSchema,
      handle: ({ body, query, act }) => apply(parts, body, query, act),
    }),
  ];
}
