// What the service knows of the changes that touch each repository.
import { z } from 'zod';
import { digestSchema, severitySchema } from '../changespec.ts';
import { EXPOSURES, IMPACTS, VERDICTS } from '../vocabulary.ts';
import { flag, label, pageQuery } from './fields.ts';

/** A report has no more. */
export const REPORT_LIMITS = { findings: 2000, cleared: 10_000, places: 20, owners: 20, pathLength: 500 };

export const revisionNameSchema = z.strictObject({ specId: z.string().max(100), digest: digestSchema });

const verdict = z.enum(VERDICTS).exclude(['PASS', 'PASS_REASONED']).describe('The strongest among its sites.');
const sites = z.int().min(1).max(1_000_000).describe('How many places it touches.');
const due = z.iso.date().nullable().describe('The day on which it breaks, or broke, if one is known.');
const exposure = z.enum(EXPOSURES).describe('When it reaches the code.');
const places = z
  .array(z.strictObject({ file: z.string().min(1).max(REPORT_LIMITS.pathLength), line: z.int().min(1) }))
  .max(REPORT_LIMITS.places)
  .describe('Only with `share: [paths]` in `headwater.yaml`.');
const owners = z.array(label).max(REPORT_LIMITS.owners).describe('Only with `share: [owners]` in `headwater.yaml`.');

export const reportedFindingSchema = revisionNameSchema.extend({
  changeId: z.string().max(200),
  verdict,
  sites,
  due,
  exposure,
  snoozed: z.boolean(),
  places: places.optional(),
  owners: owners.optional(),
});

const status = z.enum(['draft', 'verified']).describe("The spec's. A draft's finding is advisory.");

export const openFindingSchema = z.object({
  repository: z.string(),
  provider: z.string(),
  specId: z.string(),
  changeId: z.string(),
  status,
  verdict,
  sites,
  due,
});

export const findingDetailSchema = openFindingSchema.extend({
  subscriptionId: z.string(),
  release: z.string().describe("The spec's title."),
  summary: z.string().describe("The change's."),
  severity: severitySchema,
  exposure,
  snoozed: z.boolean(),
  places,
  owners,
  next: z.string().describe('What to do about it.'),
});

export const findingQuerySchema = z.object({
  repository: z.string().optional(),
  provider: z.string().optional(),
  specId: z.string().optional(),
  status: status.optional(),
  detail: flag.optional().describe('Adds the summary, the next step, and any paths and owners.'),
  ...pageQuery(100),
});

export const releaseImpactSchema = z.object({
  state: z.enum(IMPACTS),
  repositories: z.array(z.string()).describe('Those that it touches, the most pressing first.'),
  sites: z.int(),
  first: findingDetailSchema.pick({ summary: true, verdict: true, due: true, exposure: true }).optional(),
});

export type ReportedFinding = z.infer<typeof reportedFindingSchema>;
export type RevisionName = z.infer<typeof revisionNameSchema>;
export type OpenFinding = z.infer<typeof openFindingSchema>;
export type FindingDetail = z.infer<typeof findingDetailSchema>;
export type FindingQuery = z.infer<typeof findingQuerySchema>;
export type ReleaseImpact = z.infer<typeof releaseImpactSchema>;
