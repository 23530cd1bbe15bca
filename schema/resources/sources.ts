import { z } from 'zod';
import { providerIdSchema, sha256Schema } from '../changespec.ts';
import { SOURCE_KINDS } from '../vocabulary.ts';
import { label, time } from './fields.ts';

const settings = {
  schedule: z.string().trim().max(200).describe('A cron line, in UTC.'),
  since: label.nullable().describe('The baseline version: each later release gets a draft.'),
  options: z.record(z.string(), z.unknown()).describe('Depends on the kind.'),
  paused: z.boolean(),
};

const settingsSchema = z.strictObject(settings).partial();
const location = z.string().trim().min(1).max(2000);

export const sourceChangeSchema = settingsSchema.extend({
  location: location
    .optional()
    .describe('Where a document has moved. It is compared with the last capture from the old address.'),
});

export const newSourceSchema = settingsSchema.extend({
  provider: providerIdSchema,
  kind: z.enum(SOURCE_KINDS),
  location,
});

export const watchRequestSchema = settingsSchema.extend({
  target: z.string().trim().min(1).max(2000).describe('A catalog id, `KIND:LOCATION`, or a URL.'),
  provider: providerIdSchema.optional(),
});

export const sourceSchema = z.object({
  id: z.string(),
  provider: z.string(),
  kind: z.enum(SOURCE_KINDS),
  location: z.string(),
  ...settings,
  installed: z.array(z.string()).describe('Versions that subscribed repositories have installed.'),
  createdAt: time,
  health: z.enum(['new', 'healthy', 'retrying', 'failing', 'silent', 'paused']),
  lastSuccessAt: time.nullable(),
  lastError: z.string().nullable(),
  lastErrorAt: time.nullable(),
  failures: z.int().describe('Failed captures since the last good one.'),
  lastNewsOn: z.iso.date().nullable(),
  nextRunAt: time.nullable(),
  capturing: z.boolean().describe('A capture is running or about to.'),
  activity: z.string().nullable().describe('What the running capture is doing.'),
});

const attemptSchema = z.object({
  id: z.int(),
  startedAt: time,
  finishedAt: time.nullable(),
  outcome: z.enum(['running', 'succeeded', 'failed', 'interrupted']),
  error: z.string().nullable(),
  drafted: z.int(),
});

const captureSchema = z.object({
  sha256: sha256Schema,
  url: z.string(),
  capturedAt: time,
  etag: z.string().nullable(),
  lastModified: z.string().nullable(),
});

export const sourceDetailSchema = sourceSchema.extend({
  attempts: z.array(attemptSchema),
  captures: z.array(captureSchema),
});

export type NewSource = z.infer<typeof newSourceSchema>;
export type SourceChange = z.infer<typeof sourceChangeSchema>;
export type WatchRequest = z.infer<typeof watchRequestSchema>;
export type Source = z.infer<typeof sourceSchema>;
export type SourceDetail = z.infer<typeof sourceDetailSchema>;
