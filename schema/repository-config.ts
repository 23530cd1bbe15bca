// The `headwater.yaml` that a repository commits. It holds no secret, and cannot consent to running without isolation.
import { z } from 'zod';

const repositoryPath = z
  .string()
  .min(1)
  .refine((file) => !/^([a-z]:)?[\\/]|(^|[\\/])\.\.([\\/]|$)/i.test(file), 'must be a path inside the repository');

/** YAML reads `3` and `true` as what they look like. */
const scalarText = z.union([z.string(), z.number(), z.boolean()]).transform(String);

const snoozeSchema = z
  .strictObject({
    spec: z.string().optional().describe("A spec's id."),
    change: z.string().optional().describe("A change's id. Without it, the whole spec."),
    reason: z.string().trim().min(1),
    until: z.iso.date('must be a date, as YYYY-MM-DD'),
  })
  .refine(({ spec, change }) => spec ?? change, 'must name a spec or a change');

export const dismissalSchema = z
  .strictObject({
    file: repositoryPath.optional(),
    code: z.string().trim().min(1).optional().describe('The text of the line. Without it, any line of the file.'),
    below: z.string().trim().min(1).optional().describe('The text of an earlier line, where several read as `code`.'),
    change: z.string().trim().optional().describe("A change's id. Without `file`, one that could not be looked for."),
    service: z.string().trim().optional().describe('A service that Headwater does not know, as `check` names it.'),
    reason: z.string().trim().min(1),
  })
  .refine(
    ({ file, code, below, change, service }) =>
      (code || !below) && (service ? !(file ?? code ?? change) : change && (file || !code)),
    'must name a change, with its file and code if it has a line, or else a service',
  );

const entryPointSchema = z.strictObject({
  file: repositoryPath,
  function: z.string().optional().describe('`name` or `Class.method`. Without it, the file is run as a script.'),
  events: z.array(z.string()).optional().describe('Webhook event types to deliver to it.'),
  body: z.json().optional().describe("The request's JSON body."),
  arguments: z.array(z.json()).optional().describe('For a plain function.'),
});

const recordingSchema = z.strictObject({
  file: repositoryPath.describe('A JSON body as the provider sent it before the change.'),
  operation: z.string().optional().describe('What it answers, as in `GET /v1/orders/{id}`. Without it, a webhook.'),
});

export const repositoryConfigSchema = z.strictObject({
  server: z.url({ protocol: /^https?$/ }).optional(),
  signingKey: z.string().optional().describe("The server's pinned public key."),
  subscription: z.string().optional().describe("The subscription's id."),
  webhookVersions: z.record(z.string(), z.string()).optional().describe('The API version of webhooks, by provider.'),
  apiVersions: z.record(z.string(), z.string()).optional().describe('That of calls, where the code does not show it.'),
  share: z
    .array(z.enum(['paths', 'owners']), 'must be a list, such as [paths, owners]')
    .optional()
    .describe('What a report adds to each finding: its files and lines, and their owners by CODEOWNERS.'),
  snoozes: z.array(snoozeSchema).optional(),
  dismissed: z.array(dismissalSchema).optional().describe('Findings that are false.'),
  entryPoints: z.array(entryPointSchema).optional(),
  standIns: z
    .record(z.string(), repositoryPath)
    .optional()
    .describe('Files that replace a package or module during verification, by import specifier.'),
  env: z.record(z.string(), scalarText).optional().describe('Settings for verification. Never real secrets.'),
  recordings: z.array(recordingSchema).optional(),
  checks: z
    .array(z.array(z.string()).min(1))
    .optional()
    .describe('Commands that may judge a repair, each a program and its arguments. No shell is involved.'),
});

export type RepositoryConfig = z.infer<typeof repositoryConfigSchema>;
export type Dismissal = z.infer<typeof dismissalSchema>;
export type Snooze = z.infer<typeof snoozeSchema>;
