import { z } from 'zod';
import { newSourceSchema, watchRequestSchema } from './sources.ts';
import { newSubscriptionSchema } from './subscriptions.ts';
import { newChannelSchema } from './webhooks.ts';

/** An entry's keys say which form it has, so that a mistake is reported against that form alone. */
const sourceEntrySchema = z.preprocess(
  (entry) => (typeof entry === 'string' ? { target: entry } : entry),
  newSourceSchema
    .partial()
    .extend({ target: watchRequestSchema.shape.target.optional() })
    .refine(({ target, kind, location }) => (target ? !kind && !location : kind && location), {
      error: 'needs either a target, or a kind and a location',
    }),
);

/** What an installation should hold. A setting that is left out has its default. */
export const desiredStateSchema = z.strictObject({
  sources: z.array(sourceEntrySchema).max(5000).nullish(),
  subscriptions: z
    .array(newSubscriptionSchema.omit({ installed: true }))
    .max(20_000)
    .nullish(),
  channels: z.array(newChannelSchema).max(1000).nullish(),
});

export const appliedSchema = z.object({
  items: z.array(
    z.object({
      type: z.enum(['source', 'subscription', 'webhook', 'channel']),
      name: z.string(),
      action: z.enum(['created', 'changed', 'removed', 'unchanged']),
      token: z.string().optional().describe("A new subscription's token, shown only here."),
      secret: z.string().optional().describe('The signing secret that was made for a new webhook, shown only here.'),
    }),
  ),
});

export type DesiredState = z.infer<typeof desiredStateSchema>;
export type Applied = z.infer<typeof appliedSchema>;
