import { z } from 'zod';
import { MEBIBYTE } from '../../net/body.ts';
import { HeadwaterError } from '../../platform/errors.ts';
import { changeSpecSchema, digestSchema } from '../../schema/changespec.ts';
import { listSchemaOf, reason } from '../../schema/resources/fields.ts';
import {
  correctionSchema,
  decisionSchema,
  promotionSchema,
  restorationSchema,
  retractionSchema,
} from '../../schema/resources/review.ts';
import type { Row } from '../../schema/tables/tables.ts';
import { REVIEWERS } from '../auth.ts';
import { correctSpec, restoreSpec, submitSpec } from '../editing.ts';
import type { AppParts } from '../parts.ts';
import { jsonText, type Route, route } from '../route.ts';

const MAX_SPEC_BYTES = 32 * MEBIBYTE;

export function reviewRoutes(parts: AppParts): Route[] {
  const { specs, review } = parts.store;
  const common = { scopes: REVIEWERS, response: changeSpecSchema };
  const respond = async (rows: Row<'revisions'>[], status = 200) =>
    jsonText((await Promise.all(rows.map(specs.textOf))).join(), status);

  return [
    route({
      ...common,
      method: 'POST',
      path: '/v1/changespecs/{id}/promote',
      summary: 'Verify a draft. 409 if its content is no longer that of the digest',
      body: promotionSchema,
      handle: async ({ id, body, act }) => respond(await review.decide('promote', [{ id, digest: body.digest }], act)),
    }),
    route({
      ...common,
      method: 'POST',
      path: '/v1/changespecs/{id}/reject',
      summary: 'Reject a draft',
      body: retractionSchema,
      handle: async ({ id, body, act }) => respond(await review.decide('reject', [{ id, digest: body.digest }], act)),
    }),
    route({
      ...common,
      method: 'POST',
      path: '/v1/changespecs/{id}/withdraw',
      summary: 'Retract the verified revision',
      body: retractionSchema,
      handle: async ({ id, body, act }) => respond(await review.withdraw([{ id, digest: body.digest }], act)),
    }),
    route({
      ...common,
      method: 'POST',
      path: '/v1/changespecs/{id}/restore',
      summary: 'Make a new draft of a rejected or withdrawn spec, or of an earlier revision',
      body: restorationSchema,
      handle: async ({ id, body, act }) => respond([await restoreSpec(parts, id, body, act)]),
    }),
    route({
      ...common,
      method: 'POST',
      path: '/v1/decisions',
      summary: 'Promote or reject several drafts, such as those of one release: all or none',
      body: decisionSchema,
      response: listSchemaOf(changeSpecSchema.omit({ changes: true, reach: true })),
      handle: async ({ body, act }) => ({
        items: (await review.decide(body.decision, body.specs, act)).map(({ head }) => head),
      }),
    }),
    route({
      ...common,
      method: 'POST',
      path: '/v1/changespecs',
      summary: 'Import a spec as a draft, whatever status it claims',
      body: changeSpecSchema,
      query: z.object({ reason: reason.optional() }),
      maxBodyBytes: MAX_SPEC_BYTES,
      status: 201,
      handle: async ({ body, query, act }) => respond([await submitSpec(parts, body, { ...act, ...query })], 201),
    }),
    route({
      ...common,
      method: 'PUT',
      path: '/v1/changespecs/{id}',
      summary: 'Replace the content of the revision with this digest, as a new draft',
      body: z.strictObject({ digest: digestSchema, spec: changeSpecSchema, reason: reason.optional() }),
      maxBodyBytes: MAX_SPEC_BYTES,
      async handle({ id, body, act }) {
        await specs.revisionOf(id);
        if (body.spec.id !== id) throw new HeadwaterError('input', `An edit cannot change the spec's id from ${id}.`);
        return respond([await submitSpec(parts, body.spec, act, { replaces: body.digest })]);
      },
    }),
    route({
      ...common,
      method: 'PATCH',
      path: '/v1/changespecs/{id}',
      summary: 'Drop or restore changes, or correct their severity, replacement or sunset, as a new draft',
      body: correctionSchema,
      handle: async ({ id, body, act }) => respond([await correctSpec(parts, id, body, act)]),
    }),
  ];
}
