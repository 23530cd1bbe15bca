import { z } from 'zod';
import { time } from '../../schema/resources/fields.ts';
import { bearerToken, REVIEWERS } from '../auth.ts';
import type { AppParts } from '../parts.ts';
import { type Route, route } from '../route.ts';
import { createSessions } from '../sessions.ts';

/** A server that knows only its loopback address may be in a container: the caller knows better how it is reached. */
const OWN_ADDRESS = /^http:\/\/(127\.0\.0\.1|\[::1\]):\d+$/;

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
      handle({ context: { req } }) {
        const serverUrl = OWN_ADDRESS.test(parts.publicUrl) ? new URL(req.url).origin : parts.publicUrl;
        return sessions.linkFor(bearerToken(req.header('authorization')) ?? '', serverUrl);
      },
    }),
  ];
}
