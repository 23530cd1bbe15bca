import { z } from 'zod';
import {
  changeSchema,
  changeSpecSchema,
  digestSchema,
  providerIdSchema,
  replacementSchema,
  severitySchema,
} from '../changespec.ts';
import { IMPACTS, STATUSES } from '../vocabulary.ts';
import { pageQuery, pageSchemaOf, reason, time } from './fields.ts';
import { findingDetailSchema, releaseImpactSchema } from './findings.ts';

export const specQuerySchema = z.object({
  status: z.enum([...STATUSES, '']).optional(),
  provider: z.string().optional(),
  minSeverity: severitySchema.optional(),
  ...pageQuery(),
});

export const releaseQuerySchema = specQuerySchema.extend({
  impact: z.enum(IMPACTS).optional().describe('With status=draft: only the releases with this impact.'),
});

const counts = z.object({ breaking: z.int(), risky: z.int(), info: z.int() });

export const specSummarySchema = changeSpecSchema
  .pick({ id: true, revision: true, digest: true, provider: true, status: true, source: true, from: true, to: true })
  .extend({
    releasedOn: z.iso.date().optional(),
    releaseId: z.string(),
    createdAt: time,
    counts,
    headline: z.string().describe('The summary of its first change.'),
  });

export const releaseSchema = z.object({
  id: z.string(),
  provider: z.string(),
  title: z.string(),
  severity: severitySchema,
  releasedOn: z.iso.date().optional(),
  specs: z.array(specSummarySchema),
  impact: releaseImpactSchema.optional().describe('In the review queue: what its drafts do to the repositories.'),
});

export const releasePageSchema = pageSchemaOf(releaseSchema).extend({
  impacts: z.record(z.enum(IMPACTS), z.int()).optional().describe('In the review queue: how many releases have each.'),
});

export const promotionRuleSchema = z.strictObject({
  providers: z.array(providerIdSchema).max(500).default([]).describe('Empty means all.'),
  maxSeverity: severitySchema.default('breaking').describe('A spec with a stronger change waits for a person.'),
});

export const ruleInForceSchema = z.object({
  rule: promotionRuleSchema.extend({ setBy: z.string(), setAt: time }).nullable().describe('Null while it is off.'),
  promoted: z.int().optional().describe('How many waiting drafts setting it promoted.'),
});

const factSchema = z.object({
  factKey: z.string(),
  severity: severitySchema,
  sightings: z.array(z.object({ specId: z.string(), fromNotes: z.boolean(), change: changeSchema })),
  unmentioned: z.boolean().describe("A mechanical break that the release's notes do not mention."),
  disagreement: z.string().optional().describe('Where its sources give different shutdown dates, what each says.'),
});

export const releaseDetailSchema = releaseSchema.extend({
  facts: z.array(factSchema),
  findings: z.array(findingDetailSchema).optional().describe('Of its specs, by deadline.'),
});

export const promotionSchema = z.strictObject({ digest: digestSchema, reason: reason.optional() });
export const retractionSchema = z.strictObject({ digest: digestSchema.optional(), reason });

/** Several specs in one step, each bound to the content that the reviewer saw. All succeed or none does. */
export const decisionSchema = z.strictObject({
  decision: z.enum(['promote', 'reject']),
  specs: z
    .array(z.strictObject({ id: z.string(), digest: digestSchema }))
    .min(1)
    .max(200),
  reason: reason.optional(),
});

export const correctionSchema = z.strictObject({
  digest: digestSchema.describe('Of the revision being corrected.'),
  changes: z
    .array(
      z.strictObject({
        id: z.string(),
        drop: z.literal(true).optional(),
        restore: z.literal(true).optional().describe('Brings back a change that was dropped.'),
        sunsetOn: z.iso.date().nullable().optional(),
        severity: severitySchema.optional(),
        replacement: replacementSchema.nullable().optional(),
      }),
    )
    .min(1),
  reason: reason.optional(),
});

export const restorationSchema = z.strictObject({
  revision: z
    .int()
    .min(1)
    .max(2 ** 31 - 1)
    .optional()
    .describe('Default: the latest.'),
  digest: digestSchema.optional().describe('Of the latest revision.'),
  reason: reason.optional(),
});

export const auditEntrySchema = z.object({
  id: z.int(),
  at: time,
  actor: z.string(),
  action: z.string(),
  subject: z.string(),
  subjectName: z.string().nullable().describe('What the subject is called now, or was when it was removed.'),
  reason: z.string().nullable(),
  detail: z.record(z.string(), z.unknown()),
});

export type SpecQuery = z.infer<typeof specQuerySchema>;
export type ReleaseQuery = z.infer<typeof releaseQuerySchema>;
export type ReleasePage = z.infer<typeof releasePageSchema>;
export type PromotionRule = z.infer<typeof promotionRuleSchema>;
export type RuleInForce = z.infer<typeof ruleInForceSchema>;
export type SpecSummary = z.infer<typeof specSummarySchema>;
export type Release = z.infer<typeof releaseSchema>;
export type ReleaseDetail = z.infer<typeof releaseDetailSchema>;
export type Fact = z.infer<typeof factSchema>;
export type Decision = z.infer<typeof decisionSchema>;
export type Correction = z.infer<typeof correctionSchema>;
export type Restoration = z.infer<typeof restorationSchema>;
export type AuditEntry = z.infer<typeof auditEntrySchema>;
