import { z } from 'zod';
import { time } from '../../schema/resources/fields.ts';
import type { AppParts } from '../app.ts';
import { bearerToken, REVIEWERS } from '../auth.ts';
import { type Route, route } from '../route.ts';
import { createSessions } from '../web/sessions.ts';

export function signInRoutes(parts: AppParts): Route[] {
  const sessions = createSessions(parts);
  return [
    route({
      method: 'POST',
      path: '/v1/sign-in-links',
      summary: "Make a one-time link that signs a browser in as the token's holder",
      scopes: REVIEWERS,
      status: 201,
      response: z.object({ url: z.string(), expiresAt: time }),
      handle: ({ context }) =>
        sessions.linkFor(bearerToken(context.req.header('authorization')) ?? '', parts.publicUrl),
    }),
  ];
}
