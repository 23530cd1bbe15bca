import { z } from 'zod';
import { ArtifactError } from '../../artifacts/store.ts';
import { MEBIBYTE } from '../../net/body.ts';
import { parseInput } from '../../platform/validate.ts';
import { sha256Schema } from '../../schema/changespec.ts';
import { artifactAbsenceSchema } from '../../schema/resources/feed.ts';
import type { TokenHolder } from '../../store/access/tokens.ts';
import { REVIEWERS } from '../auth.ts';
import { downloadResponse } from '../download.ts';
import type { AppParts } from '../parts.ts';
import { type Route, route } from '../route.ts';

export function artifactRoutes({ store, artifacts }: AppParts): Route[] {
  async function requireVisible({ subscription }: TokenHolder, sha256: string): Promise<void> {
    if (subscription && !(await store.specs.cites(subscription.providers, sha256, subscription))) {
      throw new ArtifactError('missing', sha256);
    }
  }

  return [
    route({
      method: 'GET',
      path: '/v1/artifacts/{sha256}',
      summary: 'Download captured bytes. A subscriber gets those that its specs cite',
      scopes: [...REVIEWERS, 'subscriber'],
      async handle({ holder, id }) {
        const sha256 = parseInput(sha256Schema, id, "The artifact's hash");
        await requireVisible(holder, sha256);
        return downloadResponse(sha256, await artifacts.get(sha256));
      },
    }),
    route({
      method: 'GET',
      path: '/v1/artifacts/{sha256}/absence',
      summary: 'A signed statement of whether an artifact is absent, which tells that from one that is lost on the way',
      scopes: ['subscriber'],
      query: z.object({ nonce: z.string().max(100).describe('Any text that is new. It is signed with the answer.') }),
      response: artifactAbsenceSchema,
      async handle({ holder, id, query: { nonce } }) {
        const sha256 = parseInput(sha256Schema, id, "The artifact's hash");
        // Another subscription, which may not see the artifact, must get no statement that it is absent.
        await requireVisible(holder, sha256);
        const statement = { sha256, nonce, isAbsent: !(await artifacts.has(sha256)) };
        return { ...statement, signature: await store.keys.sign(statement) };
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
