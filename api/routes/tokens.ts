import { z } from 'zod';
import { pageQuery, pageSchemaOf } from '../../schema/resources/fields.ts';
import { newTokenSchema, tokenChangeSchema, tokenSchema } from '../../schema/resources/tokens.ts';
import { ADMINS } from '../auth.ts';
import type { AppParts } from '../parts.ts';
import { type Route, route } from '../route.ts';

export function tokenRoutes({ store: { tokens } }: AppParts): Route[] {
  return [
    route({
      method: 'POST',
      path: '/v1/tokens',
      summary: 'Create a token. Its secret is shown only here',
      scopes: ADMINS,
      body: newTokenSchema,
      status: 201,
      response: tokenSchema.extend({ token: z.string() }),
      handle: ({ body, act }) => tokens.create(body, act),
    }),
    route({
      method: 'GET',
      path: '/v1/tokens',
      summary: 'List tokens',
      scopes: ADMINS,
      query: z.object(pageQuery()),
      response: pageSchemaOf(tokenSchema),
      handle: ({ query }) => tokens.list(query),
    }),
    route({
      method: 'PATCH',
      path: '/v1/tokens/{id}',
      summary: "Change the name of a token's holder",
      scopes: ADMINS,
      body: tokenChangeSchema,
      response: tokenSchema,
      handle: ({ id, body, act }) => tokens.rename(id, body.name, act),
    }),
    route({
      method: 'DELETE',
      path: '/v1/tokens/{id}',
      summary: 'Revoke a token',
      scopes: ADMINS,
      status: 204,
      handle: ({ id, act }) => tokens.revoke(id, act),
    }),
  ];
}
