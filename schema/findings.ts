// What `pull --json` and `check --json` print. It stands alone, so that another job can publish it with no checkout.
import { z } from 'zod';
import { changeSpecSchema, replacementSchema, severitySchema } from './changespec.ts';
import { proofSchema, reportSchema, uncheckedSchema } from './report.ts';
import { dismissalSchema } from './repository-config.ts';
import { ECOSYSTEMS, EXPOSURES, FLEET_STATES, IMPACTS, VERDICTS } from './vocabulary.ts';

const verdictSchema = z.enum(VERDICTS);
const ecosystemSchema = z.enum(ECOSYSTEMS);
const specSchema = changeSpecSchema.pick({ id: true, provider: true, source: true, from: true, to: true });

/** Most pressing first. */
export const STANDINGS = ['due', 'later', 'snoozed', 'noted', 'passed'] as const;

const standingSchema = z
  .enum(STANDINGS)
  .describe(
    '`due` decides the exit code. `later` waits for an upgrade or a far date. `noted` has no single behaviour to run.',
  );

/** One that the scan traced also has the other fields of a site of `scan --json`. */
const siteSchema = z.object({
  file: z.string().describe('Relative to `folder`.'),
  line: z.int().min(1),
  column: z.int().min(1),
  changeId: z.string(),
  rule: z.string(),
  severity: severitySchema,
  summary: z.string(),
  replacement: replacementSchema.optional(),
  exposure: z.enum(EXPOSURES),
  exposedOn: z.iso.date().optional(),
  verdict: verdictSchema,
  proof: proofSchema.optional(),
  reason: z.string().optional().describe('Why it has that verdict.'),
  standing: standingSchema,
  level: z.enum(['error', 'warning', 'notice']).describe('For an annotation.'),
  message: z.string().describe('For an annotation: the verdict, the change, its replacement and why it applies.'),
  alsoIn: z.array(z.string()).describe('The ids of other specs that tell the same fact about this line.'),
});

const findingSchema = z.object({
  spec: specSchema,
  verdict: verdictSchema.describe('The strongest among what has its `standing`.'),
  standing: standingSchema.describe('That of its most pressing site, or of code that could not be analysed.'),
  sites: z.array(siteSchema).describe('Without those that another finding shows.'),
  unanalysed: z.array(z.string()).optional().describe('Code that may hide more sites, a sentence each.'),
  report: reportSchema.describe('As `verify` gives it: for the whole spec, whatever the exposure.'),
});

const signSchema = z.object({
  kind: z.enum(['package', 'host', 'setting']),
  name: z.string(),
  file: z.string(),
  line: z.int().min(1).optional(),
});

const coverageSchema = z.object({
  provider: z.string(),
  package: z.object({ ecosystem: ecosystemSchema, name: z.string(), version: z.string().optional() }).optional(),
  covered: z.boolean(),
  reason: z.string().describe('One sentence.'),
  cause: z
    .enum(['unreachable', 'no-source', 'needs-server', 'other-registry'])
    .optional()
    .describe('From `check`, for the reasons that many entries may share. An entry that used a copy has none.'),
  signs: z
    .array(signSchema)
    .optional()
    .describe('Only for a service that Headwater does not know, which decides no verdict.'),
});

const pendingSchema = specSchema.extend({
  breaking: z.int().min(0),
  risky: z.int().min(0),
  createdAt: z.iso.datetime(),
  impact: z
    .enum(IMPACTS)
    .default('unchecked')
    .describe('By a check that ran nothing. `clear`: it was checked in full, and breaks no line.'),
  sites: z
    .array(siteSchema)
    .default([])
    .describe('The lines that it touches. Advisory: they never decide the exit code.'),
});

const snoozeSchema = z.object({
  spec: z.string().optional(),
  change: z.string().optional(),
  reason: z.string(),
  until: z.iso.date().describe('The last day on which it holds.'),
  state: z.enum(['active', 'expired', 'unused']),
});

const bumpSchema = z.object({
  kind: z.enum(['package', 'apiVersion']),
  name: z.string().describe("The package's name, or the provider's id."),
  from: z.string(),
  to: z.string(),
  basis: z.enum(['verified', 'local', 'ignored', 'unknown']).describe('`local` is a diff made here, and advisory.'),
  reason: z.string().describe('One sentence.'),
});

const upgradeSchema = z.object({
  ecosystem: ecosystemSchema,
  name: z.string(),
  from: z.string().describe('The installed release.'),
  to: z.string().describe('The latest release.'),
  specId: z.string().optional().describe('Absent where the two could not be read.'),
});

export const findingsSchema = z.object({
  schemaVersion: z.literal(1),
  command: z.enum(['pull', 'check']),
  verdict: verdictSchema.describe('Gives the exit code.'),
  state: z.enum(FLEET_STATES).exclude(['silent']).describe('Only `clear` means that nothing is open or unknown.'),
  reason: z.string().describe('All that keeps it from being clear, in a sentence.'),
  advisory: z.boolean().describe('Some of it rests on a spec that no person has verified.'),
  commit: z.string().optional().describe('What was checked out.'),
  folder: z.string().describe('The checked folder, relative to the root of its git repository. `.` for the root.'),
  findings: z.array(findingSchema).describe('One for each spec that touches the code, the most pressing first.'),
  unaffected: z.array(specSchema).describe('Specs that apply, were checked in full, and touch no line.'),
  unchecked: z
    .array(uncheckedSchema.extend({ spec: specSchema }))
    .default([])
    .describe('Breaking changes that could not be looked for, and are not snoozed.'),
  skipped: z.array(specSchema.extend({ reason: z.string() })),
  untrusted: z
    .array(z.object({ id: z.string(), provider: z.string(), reason: z.string() }))
    .describe('Specs with a bad digest or signature. They are never used, and the verdict is INDETERMINATE at best.'),
  inForce: z
    .array(z.string())
    .optional()
    .describe("From `pull`, where the server's list is known to be whole: the id of each verified spec."),
  coverage: z.array(coverageSchema).describe('From `pull`, and from `check` with no base.'),
  pending: z.array(pendingSchema).describe('From `pull`: breaking and risky drafts that await review, oldest first.'),
  bumps: z.array(bumpSchema).describe('From `check --base`.'),
  upgrades: z.array(upgradeSchema).optional().describe('Only from `check` with no base: each SDK that is behind.'),
  unread: z.array(z.string()).optional().describe('With `upgrades`: files and folders that may hide a service.'),
  dismissed: z.array(dismissalSchema).optional().describe('The entries of the config file that dismissed a finding.'),
  snoozes: z.array(snoozeSchema),
  warnings: z.array(z.string()),
});

export type Findings = z.infer<typeof findingsSchema>;
export type Finding = z.infer<typeof findingSchema>;
export type FindingSite = z.infer<typeof siteSchema>;
export type FindingStanding = z.infer<typeof standingSchema>;
export type NamedSpec = z.infer<typeof specSchema>;
export type Coverage = z.infer<typeof coverageSchema>;
export type AvailableUpgrade = z.infer<typeof upgradeSchema>;
export type CheckedBump = z.infer<typeof bumpSchema>;
export type ServiceSign = z.infer<typeof signSchema>;
