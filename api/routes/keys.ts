import { z } from 'zod';
import { publicKeySchema } from '../../schema/resources/feed.ts';
import { ADMINS } from '../auth.ts';
import type { AppParts } from '../parts.ts';
import { type Route, route } from '../route.ts';

export function keyRoutes({ store: { keys } }: AppParts): Route[] {
  return [
    route({
      method: 'GET',
      path: '/v1/keys',
      summary: 'The public signing keys, oldest first',
      scopes: 'public',
      response: z.object({ keys: z.array(publicKeySchema) }),
      handle: async () => ({ keys: await keys.list() }),
    }),
    route({
      method: 'POST',
      path: '/v1/keys',
      summary: 'Sign with a new key from now on. The previous key endorses it',
      scopes: ADMINS,
      status: 201,
      response: publicKeySchema,
      handle: ({ act }) => keys.rotate(act),
    }),
  ];
}
