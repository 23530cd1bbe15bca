// What `repair --json` prints. Like a report, it holds no timings and no temporary paths.
import { z } from 'zod';
import { reportSchema } from './report.ts';
import { VERDICTS } from './vocabulary.ts';

const placeSchema = z.object({ file: z.string(), line: z.int().min(1), changeId: z.string() });

const commandSchema = z.object({
  argv: z.array(z.string()),
  exitCode: z.int().nullable().describe('Null where a limit stopped it.'),
  output: z.string().describe('The end of what it printed.'),
});

const checkSchema = z.object({
  name: z.enum([
    'scope',
    'syntax',
    'tests-kept',
    'errors-kept',
    'effects-kept',
    'no-payload-values',
    'no-new-reach',
    'old-payloads',
    'new-payloads',
    'held-back-payloads',
    'verify-again',
    'types',
    'notice',
    'nothing-broken',
    'commands',
    'review',
  ]),
  passed: z.boolean(),
  detail: z.string().describe('One sentence.'),
});

const reviewSchema = z.object({
  decision: z.enum(['approve', 'revise', 'snooze', 'decline']),
  reason: z.string(),
  evidence: z.array(z.string()).describe('What it cites from the checks, the runs and the commands.'),
});

const trialFields = {
  title: z.string().describe('One imperative line, fit for the subject of a commit.'),
  origin: z.enum(['pattern', 'model']),
  sites: z.array(placeSchema).describe('The call sites that it is for, by their lines before any patch.'),
  checks: z.array(checkSchema).describe('In the order in which they ran. The first failure ends an attempt.'),
  commands: z.array(commandSchema).describe("The repository's permitted checks, as they ran in the sandbox."),
  review: reviewSchema.optional(),
};

const attemptSchema = z.object({
  ...trialFields,
  outcome: z.enum(['verified', 'rejected']),
  reason: z.string().describe('One sentence.'),
});

const upgradeSchema = z.object({
  kind: z.enum(['package', 'apiVersion']),
  name: z.string().describe('The package, or the provider.'),
  to: z.string(),
  files: z.array(z.string()).describe('Where the patch makes the bump. Empty where it must be made elsewhere.'),
});

const repairSchema = z.object({
  verified: z.literal(true),
  patch: z.string().describe('A unified diff that `git apply` takes from the repository, after the earlier repairs.'),
  ...trialFields,
  files: z.array(z.string()),
  assumptions: z.array(z.string()).describe('What must hold for the patch to be right.'),
  manyItems: reportSchema.shape.runs.describe(
    'Where one value became many: the original before the change (`old`) and the patch after it (`new`), on several items.',
  ),
  mergeOnlyWithUpgrade: z.boolean().describe('The patch does not work before the change.'),
  upgrades: z.array(upgradeSchema).describe('What must go out together with it.'),
  proposedTests: z.string().optional().describe('A diff that adds tests. They were not run and prove nothing.'),
  uncertain: z.array(z.string()).describe('What the checks do not cover.'),
});

const suggestionSchema = z.object({
  verified: z.literal(false),
  title: trialFields.title,
  applied: z.boolean().default(false).describe('It was written to the repository, which takes `--apply-unverified`.'),
  patch: z.string().describe('A unified diff that `git apply` takes after all of the repairs and earlier suggestions.'),
  sites: trialFields.sites,
  shown: z.array(z.string()),
  notShown: z.array(z.string()).describe('Why it is not verified.'),
});

const declaredSchema = z.object({
  text: z.string(),
  pointer: z.string().describe('`FILE:LINE` in the package.'),
  documentation: z.string().optional(),
  deprecated: z.string().optional(),
});

const remainingSchema = placeSchema.extend({
  verdict: z.enum(VERDICTS),
  summary: z.string(),
  reason: z.string().describe('Why it has no verified patch.'),
  code: z.string().default(''),
  finding: z.string().default('').describe('What the proof found there.'),
  quotes: z.array(z.string()).default([]).describe("The provider's own words."),
  declarations: z.object({ old: declaredSchema.optional(), new: declaredSchema.optional() }).optional(),
});

export const repairReportSchema = z.object({
  reason: z.string().describe('One sentence.'),
  verdictAfter: z.enum(VERDICTS).describe('What `verify` says with every repair applied.'),
  applied: z.boolean().describe('The repairs were written to the repository.'),
  repairs: z.array(repairSchema).describe('Only verified patches, in the order in which they apply.'),
  suggestions: z
    .array(suggestionSchema)
    .default([])
    .describe('Patches that remove the failure, and whose effect nothing shows.'),
  remaining: z.array(remainingSchema).describe('Sites that are not shown to be sound and have no verified patch.'),
  attempts: z.array(attemptSchema).describe('Every candidate that was tried. A rejected patch is never printed.'),
  verification: reportSchema.describe('The report before any patch: the spec, its artifacts, the sites and the runs.'),
});

/** What `repair` prints with no `--spec`. */
export const repositoryRepairSchema = repairReportSchema
  .pick({ verdictAfter: true, applied: true, repairs: true, suggestions: true, remaining: true })
  .extend({
    reports: z
      .array(repairReportSchema)
      .describe('One for each spec that the repository does not pass. With `--spec`, only that one is printed.'),
    postponed: z
      .array(z.object({ spec: reportSchema.shape.spec, reason: z.string() }))
      .describe('Upgrades that it has not made, and that cannot be repaired in full. `--spec` gives their patches.'),
    notChecked: z.array(z.string()).describe('What may hide a break. With any, `verdictAfter` is not PASS.'),
  });

export type RepositoryRepair = z.infer<typeof repositoryRepairSchema>;
export type RepairReport = z.infer<typeof repairReportSchema>;
export type Repair = z.infer<typeof repairSchema>;
export type Suggestion = z.infer<typeof suggestionSchema>;
export type RemainingSite = z.infer<typeof remainingSchema>;
export type Attempt = z.infer<typeof attemptSchema>;
export type Check = z.infer<typeof checkSchema>;
export type CommandRun = z.infer<typeof commandSchema>;
export type Review = z.infer<typeof reviewSchema>;
export type Upgrade = z.infer<typeof upgradeSchema>;
