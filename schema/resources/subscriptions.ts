import { z } from 'zod';
import { providerIdSchema, severitySchema } from '../changespec.ts';
import { WATCHED_ECOSYSTEMS } from '../vocabulary.ts';
import { label, time } from './fields.ts';
import { issuedWebhookSchema, receiverSchema } from './webhooks.ts';

const settings = {
  repository: label,
  providers: z.array(providerIdSchema).min(1).max(500),
  minSeverity: severitySchema.describe('The least severity that a spec must reach. Default: `info`.'),
  includeDrafts: z.boolean(),
};

const installed = z
  .array(z.strictObject({ ecosystem: z.enum(WATCHED_ECOSYSTEMS), name: label, version: label }))
  .max(200)
  .describe("When present, the server watches the subscription's catalog providers and backfills from these versions.");

export const subscriptionChangeSchema = z.strictObject({ ...settings, installed }).partial();
export const newSubscriptionSchema = subscriptionChangeSchema
  .required({ repository: true, providers: true })
  .extend({ webhook: receiverSchema.optional() });

export const subscriptionSchema = z.object({
  id: z.string(),
  ...settings,
  createdAt: time,
  readAt: time.nullable().describe('When it last read its feed.'),
});

export const issuedSubscriptionSchema = subscriptionSchema.extend({
  token: z.string(),
  webhook: issuedWebhookSchema.optional(),
});

export type IssuedSubscription = z.infer<typeof issuedSubscriptionSchema>;
export type NewSubscription = z.infer<typeof newSubscriptionSchema>;
export type SubscriptionChange = z.infer<typeof subscriptionChangeSchema>;
export type ReportedPackage = z.infer<typeof installed>[number];
export type Subscription = z.infer<typeof subscriptionSchema>;
