import { z } from 'zod';
import { changeSpecSchema, sha256Schema } from '../changespec.ts';
import { EVENT_TYPES, WATCHED_ECOSYSTEMS } from '../vocabulary.ts';
import { pageQuery, time } from './fields.ts';
import { specSummarySchema } from './review.ts';
import { watchedSourceSchema } from './watched.ts';

const LONGEST_WAIT_SECONDS = 60;

export const feedQuerySchema = z.object({
  ...pageQuery(),
  wait: z.coerce
    .number()
    .min(0)
    .default(0)
    .overwrite((seconds) => Math.min(seconds, LONGEST_WAIT_SECONDS))
    .describe(`Seconds to wait for an event when there is none, at most ${LONGEST_WAIT_SECONDS}.`),
});

const eventSchema = z.object({
  id: z.string(),
  type: z.enum(EVENT_TYPES),
  at: time,
  reason: z.string().optional(),
  spec: changeSpecSchema,
});

export const feedPageSchema = z.object({
  events: z.array(eventSchema),
  cursor: z.string(),
  more: z.boolean().describe('Whether another page is ready.'),
});

const rangeSchema = z.object({
  provider: z.string(),
  ecosystem: z.enum(WATCHED_ECOSYSTEMS),
  name: z.string(),
  from: z.string(),
  to: z.string(),
  state: z
    .enum(['verified', 'harmless', 'pending'])
    .describe("`harmless`: compared, with nothing that reaches the subscription's severity or needs review."),
});

export const currentSchema = z.object({
  specs: z.array(changeSpecSchema),
  next: z.string().nullable().describe('When not null, pass it as `page` for more specs.'),
  cursor: z.string().describe("Follow the feed from the first page's."),
  covered: z.array(rangeSchema),
  pendingDrafts: z.int().describe('Drafts with a breaking or risky change that await review.'),
  pending: z.array(specSummarySchema).describe('Those drafts, oldest first, without their text.'),
  watched: z.array(watchedSourceSchema).optional().describe('As `/v1/watched`. On the first page, given a `nonce`.'),
  issued: z
    .object({
      at: time,
      subscription: z.string(),
      providers: z.array(z.string()),
      nonce: z.string().optional(),
      page: z.string().optional(),
    })
    .optional()
    .describe('When, for whom and for which request the page was signed. A server of release 0.1.0 signs none.'),
  signature: changeSpecSchema.shape.signature.describe(
    'Over the other fields, with each of `specs` as `{id, revision, digest, status}`.',
  ),
});

export const artifactAbsenceSchema = z.object({
  sha256: sha256Schema,
  nonce: z.string(),
  isAbsent: z.boolean().describe('Whether the server lacks it, as for a spec that was imported without it.'),
  signature: changeSpecSchema.shape.signature.describe('Over the other fields.'),
});

export const publicKeySchema = z.object({
  keyId: z.string(),
  algorithm: z.literal('Ed25519'),
  publicKey: z.base64().describe('SPKI.'),
  createdAt: time,
  endorsement: changeSpecSchema.shape.signature.describe("The previous key's signature over `{keyId, publicKey}`."),
});

export type ArtifactAbsence = z.infer<typeof artifactAbsenceSchema>;
export type FeedPage = z.infer<typeof feedPageSchema>;
export type CurrentFeed = z.infer<typeof currentSchema>;
export type CoveredRange = z.infer<typeof rangeSchema>;
