import { z } from 'zod';
import { changeSpecSchema } from '../../schema/changespec.ts';
import { pageQuery, pageSchemaOf } from '../../schema/resources/fields.ts';
import {
  auditEntrySchema,
  releaseDetailSchema,
  releasePageSchema,
  releaseQuerySchema,
  specQuerySchema,
} from '../../schema/resources/review.ts';
import type { TokenHolder } from '../../store/access/tokens.ts';
import { noSuchSpec } from '../../store/specs/review.ts';
import { REVIEWERS } from '../auth.ts';
import type { AppParts } from '../parts.ts';
import { jsonText, type Route, route, withList } from '../route.ts';

export function specRoutes({ store }: AppParts): Route[] {
  const { specs, releases, audit } = store;

  /** A subscriber sees its own providers' specs, and no draft unless it asked for drafts. */
  async function revisionFor({ subscription }: TokenHolder, id: string, revision: number | undefined) {
    if (!subscription) return specs.revisionOf(await specs.resolveId(id), revision);
    const row = await specs.revisionOf(id, revision, { promotedOnly: !subscription.includeDrafts });
    if (!subscription.providers.includes(row.provider)) throw noSuchSpec(id);
    return row;
  }

  return [
    route({
      method: 'GET',
      path: '/v1/changespecs',
      summary: 'List specs, newest first. A page holds at most 8 MiB',
      scopes: REVIEWERS,
      query: specQuerySchema,
      response: pageSchemaOf(changeSpecSchema),
      async handle({ query }) {
        const { items, cursor } = await specs.list(query);
        return jsonText(withList('items', items, { cursor }));
      },
    }),
    route({
      method: 'GET',
      path: '/v1/changespecs/{id}',
      summary: "Show a spec's latest revision, or the one named",
      scopes: [...REVIEWERS, 'subscriber'],
      query: z.object({ revision: z.coerce.number().int().min(1).optional() }),
      response: changeSpecSchema,
      handle: async ({ holder, id, query }) =>
        jsonText(await specs.textOf(await revisionFor(holder, id, query.revision))),
    }),
    route({
      method: 'GET',
      path: '/v1/releases',
      summary: 'List upstream releases, each with the specs that tell of it. With status=draft, the review queue',
      scopes: REVIEWERS,
      query: releaseQuerySchema,
      response: releasePageSchema,
      handle: ({ query }) => releases.list(query),
    }),
    route({
      method: 'GET',
      path: '/v1/releases/{id}',
      summary: 'Show the release that a spec belongs to, with each fact once',
      scopes: REVIEWERS,
      response: releaseDetailSchema,
      async handle({ id }) {
        const release = await releases.get(await specs.resolveId(id));
        return { ...release, findings: await store.findings.ofSpecs(release.specs.map((spec) => spec.id)) };
      },
    }),
    route({
      method: 'GET',
      path: '/v1/audit',
      summary: 'Read the audit log, newest first',
      scopes: REVIEWERS,
      query: z.object({ subject: z.string().optional(), ...pageQuery() }),
      response: pageSchemaOf(auditEntrySchema),
      handle: ({ query }) => audit.list(query),
    }),
  ];
}
