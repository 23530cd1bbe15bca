import { z } from 'zod';
import { ArtifactError } from '../../artifacts/store.ts';
import { MEBIBYTE } from '../../net/body.ts';
import { parseInput } from '../../platform/validate.ts';
import { sha256Schema } from '../../schema/changespec.ts';
import { REVIEWERS } from '../auth.ts';
import { downloadResponse } from '../download.ts';
import type { AppParts } from '../parts.ts';
import { type Route, route } from '../route.ts';

export function artifactRoutes({ store, artifacts }: AppParts): Route[] {
  return [
    route({
      method: 'GET',
      path: '/v1/artifacts/{sha256}',
      summary: 'Download captured bytes. A subscriber gets those that its specs cite',
      scopes: [...REVIEWERS, 'subscriber'],
      async handle({ holder: { subscription }, id }) {
        const sha256 = parseInput(sha256Schema, id, "The artifact's hash");
        if (subscription && !(await store.specs.cites(subscription.providers, sha256, subscription))) {
          throw new ArtifactError('missing', sha256);
        }
        return downloadResponse(sha256, await artifacts.get(sha256));
      },
    }),
    route({
      method: 'POST',
      path: '/v1/artifacts',
      summary: "Store the request's body, for a spec that is about to be imported",
      scopes: REVIEWERS,
      maxBodyBytes: 128 * MEBIBYTE,
      status: 201,
      response: z.object({ sha256: sha256Schema }),
      handle: async ({ context }) => ({ sha256: await artifacts.put(new Uint8Array(await context.req.arrayBuffer())) }),
    }),
  ];
}
