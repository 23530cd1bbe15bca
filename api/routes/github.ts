import { z } from 'zod';
import { MEBIBYTE } from '../../net/body.ts';
import { HeadwaterError } from '../../platform/errors.ts';
import { decodeText } from '../../text/decode.ts';
import type { AppParts } from '../parts.ts';
import { type Route, route } from '../route.ts';

/** Those after which an installation may have other repositories, or the same under other names. */
const EVENTS = new Set(['installation', 'installation_repositories', 'installation_target', 'repository']);
const eventSchema = z.object({ installation: z.object({ id: z.int().positive() }) });

function installationIdOf(body: Uint8Array): string {
  try {
    return String(eventSchema.parse(JSON.parse(decodeText(body))).installation.id);
  } catch (cause) {
    throw new HeadwaterError('input', 'The body must be JSON that names an installation.', { cause });
  }
}

export function githubRoutes({ store, github }: AppParts): Route[] {
  return [
    route({
      method: 'POST',
      path: '/v1/github/webhook',
      summary: 'Take an event of the GitHub App. It needs no token, but the signature `X-Hub-Signature-256`',
      scopes: 'public',
      // An installation lists its repositories, at about 150 bytes each.
      maxBodyBytes: 5 * MEBIBYTE,
      status: 202,
      response: z.object({ queued: z.boolean() }),
      async handle({ context: { req } }) {
        if (!github) throw new HeadwaterError('not-found', 'This server is not set up as a GitHub App.');
        const body = new Uint8Array(await req.arrayBuffer());
        if (!github.isSigned(body, req.header('x-hub-signature-256')))
          throw new HeadwaterError('unauthenticated', 'The signature does not match HEADWATER_GITHUB_WEBHOOK_SECRET.');
        const queued = EVENTS.has(req.header('x-github-event') ?? '');
        if (queued) await store.githubSyncs.request([installationIdOf(body)]);
        return { queued };
      },
    }),
  ];
}
