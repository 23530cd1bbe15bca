// What `verify --json` prints. It holds no timings and no temporary paths: the same inputs give the same bytes.
import { z } from 'zod';
import { digestSchema, replacementSchema, severitySchema, sha256Schema } from './changespec.ts';
import { EXPOSURES, STATUSES, VERDICTS } from './vocabulary.ts';

const verdictSchema = z.enum(VERDICTS);

export const proofSchema = z
  .enum(['types', 'notice', 'run'])
  .describe("What showed that the site fails: the new release's types, a provider's notice, or a run.");

export const uncheckedSchema = z.object({
  changeId: z.string(),
  summary: z.string().describe("The change's summary."),
  reason: z.string().describe('Why it was not checked.'),
  blocking: z.boolean().describe('It may break the code unnoticed, so there can be no PASS.'),
});

const siteSchema = z.object({
  file: z.string(),
  line: z.int().min(1),
  column: z.int().min(0),
  changeId: z.string().describe('`unlisted` for a break that no change of the spec explains.'),
  severity: severitySchema,
  summary: z.string().describe("The change's summary."),
  code: z.string().describe('The text of the line.'),
  replacement: replacementSchema.optional(),
  exposure: z.enum(EXPOSURES),
  exposedOn: z.iso.date().optional(),
  migrated: z.boolean().describe('Only a fallback behind the new member.'),
  executed: z.boolean(),
  verdict: verdictSchema,
  proof: proofSchema.optional(),
  reason: z.string().optional().describe('Why it has that verdict.'),
});

const effectSchema = z.object({
  kind: z.enum(['call', 'http', 'log']),
  text: z.string().describe('The call with its arguments, on one line and shortened.'),
});

const sideSchema = z.object({
  outcome: z.string().describe('Such as "responded 200" or "threw RangeError: Invalid time value".'),
  effects: z.array(effectSchema),
});

const differenceSchema = z.object({
  kind: z.enum(['value-lost', 'call-dropped', 'new-throw', 'error-status', 'value-changed', 'call-added']),
  mechanical: z.boolean().describe('A failure whatever the intent of the code. Other differences are ambiguous.'),
  where: z.string().describe('The effect or the outcome, and the path inside it.'),
  old: z.string().optional(),
  new: z.string().optional(),
});

const runSchema = z.object({
  entry: z.string().describe('`FILE#FUNCTION`, or `FILE:LINE` for a function with no name.'),
  trigger: z.string().describe('Such as "webhook invoice.paid", "POST request" or "direct call".'),
  payload: z.enum(['recording', 'example', 'synthetic']),
  variant: z.enum(['one', 'many', 'held-back']).describe('How many items lists hold.'),
  assumptions: z.array(z.string()).describe('What stand-ins, settings and payloads were set to, to reach the sites.'),
  sdks: z.array(z.object({ name: z.string(), old: z.string(), new: z.string() })),
  sites: z.array(z.int().min(0)).describe('Indexes of the sites that it executed.'),
  verdict: verdictSchema,
  reason: z.string(),
  old: sideSchema,
  new: sideSchema,
  differences: z.array(differenceSchema),
});

export const reportSchema = z.object({
  verdict: verdictSchema,
  reason: z.string().describe('One sentence.'),
  advisory: z.boolean().describe('The spec is not verified by a person.'),
  question: z.string().optional().describe('With ESCALATE: what a person must answer.'),
  spec: z.object({
    id: z.string(),
    revision: z.int().min(1),
    digest: digestSchema,
    provider: z.string(),
    status: z.enum(STATUSES),
    from: z.string().nullable(),
    to: z.string(),
    artifacts: z.array(z.object({ sha256: sha256Schema, url: z.string() })),
  }),
  isolation: z.array(z.string()).describe('What contained the runs. Empty when nothing ran.'),
  sites: z.array(siteSchema),
  runs: z.array(runSchema).describe('The comparisons that the verdict rests on, strongest first.'),
  unchecked: z.array(uncheckedSchema).default([]).describe('Breaking changes that could not be looked for.'),
  uncertain: z.array(z.string()).describe('What the verdict does not cover.'),
  supply: z.array(z.string()).describe('What would settle an INDETERMINATE site.'),
});

export type Report = z.infer<typeof reportSchema>;
export type ReportSite = z.infer<typeof siteSchema>;
export type ReportRun = z.infer<typeof runSchema>;
export type Difference = z.infer<typeof differenceSchema>;
export type ProofName = z.infer<typeof proofSchema>;
