import { z } from 'zod';
import { providerIdSchema } from '../changespec.ts';
import { FLEET_STATES, VERDICTS } from '../vocabulary.ts';
import { time } from './fields.ts';
import { REPORT_LIMITS, reportedFindingSchema, revisionNameSchema } from './findings.ts';

const count = z.int().min(0).max(1_000_000);

const providerReportSchema = z.strictObject({
  provider: providerIdSchema.describe("One of the subscription's, or of the catalog's."),
  verdict: z.enum(VERDICTS).describe('The strongest among the findings that are due. SKIP where there is none.'),
  counts: z
    .strictObject({
      failing: count.describe('Break now, at an unknown time, or within 30 days.'),
      undecided: count.describe('Are due, and ESCALATE or INDETERMINATE.'),
      later: count.describe('Did not pass, but wait for an upgrade or a later date.'),
      snoozed: count.describe('Did not pass, and are snoozed.'),
      passing: count,
    })
    .describe('Of findings.'),
  coverage: z.strictObject({
    covered: z.boolean().describe('False where a break could have gone unseen.'),
    cause: z
      .enum(['sources', 'versions', 'changes'])
      .optional()
      .describe('What is not covered: a source is not captured, a version not compared, or a change not checked.'),
    awaitingReview: z.boolean().describe('A draft that may concern the repository awaits review.'),
  }),
});

/**
 * Closed sets, numbers, dates and ids that the server checks against its own. There is no room for code or a value, and
 * none for a path but in a finding's `places`.
 */
export const fleetReportSchema = z.strictObject({
  cursor: z.string().max(40).describe('From the first page of the `/v1/feed/current` that was verified.'),
  providers: z
    .array(providerReportSchema)
    .max(500)
    .refine((all) => new Set(all.map(({ provider }) => provider)).size === all.length, 'lists a provider twice'),
  findings: z
    .array(reportedFindingSchema)
    .max(REPORT_LIMITS.findings)
    .optional()
    .describe('One for each change, verified or draft, that touches the code and does not pass.'),
  cleared: z
    .array(revisionNameSchema)
    .max(REPORT_LIMITS.cleared)
    .optional()
    .describe('The drafts that were checked in full and break no line.'),
});

const state = z.enum(FLEET_STATES);

const cellSchema = z.object({
  provider: z.string(),
  state,
  reason: z.string(),
  next: z.string().optional().describe('What to do about it.'),
  findings: z.int().describe('How many items `/v1/findings` has for it.'),
  report: providerReportSchema.omit({ provider: true }).optional(),
});

const repositorySchema = z.object({
  subscriptionId: z.string(),
  repository: z.string(),
  state: state.describe('The worst of its providers.'),
  reportedAt: time.nullable(),
  providers: z.array(cellSchema),
});

export const fleetSchema = z.object({
  at: time,
  providers: z.array(z.string()),
  counts: z.record(state, z.int()).describe('Of repositories.'),
  repositories: z.array(repositorySchema).describe('Worst first.'),
});

export type FleetReport = z.infer<typeof fleetReportSchema>;
export type ProviderReport = z.infer<typeof providerReportSchema>;
export type Fleet = z.infer<typeof fleetSchema>;
export type FleetRepository = z.infer<typeof repositorySchema>;
export type FleetCell = z.infer<typeof cellSchema>;
