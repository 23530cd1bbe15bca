import { z } from 'zod';
import { providerIdSchema, severitySchema } from '../changespec.ts';
import { CHANNEL_TOPICS, DELIVERY_FORMATS, DELIVERY_STATES, WEBHOOK_FORMATS } from '../notice.ts';
import { label, pageQuery, time } from './fields.ts';

const format = z.enum(WEBHOOK_FORMATS);

const secret = z
  .string()
  .trim()
  .regex(/^whsec_[A-Za-z0-9+/]+={0,2}$/, { error: 'must be "whsec_" and base64', abort: true })
  .refine((text) => {
    const bytes = Buffer.byteLength(text.slice('whsec_'.length), 'base64');
    return bytes >= 24 && bytes <= 64;
  }, 'must hold 24 to 64 bytes')
  .describe('Your own signing secret. Default: a random one.');

/** Where deliveries go. */
export const receiverSchema = z.strictObject({
  url: z
    .string()
    .trim()
    .min(1)
    .max(2000)
    .regex(/^[^\s\p{Cc}]*$/u, 'must not hold spaces or control characters'),
  format: format.optional().describe("Default: `slack` or `discord` for those services' URLs, and else `standard`."),
  secret: secret.optional(),
});

const filter = {
  topics: z.array(z.enum(CHANNEL_TOPICS)).min(1).describe('Default: `findings`, `digest` and `fleet`.'),
  providers: z.array(providerIdSchema).max(500).describe('Default: empty, which means all.'),
  minSeverity: severitySchema.describe('Of findings, releases and drafts. Default: `info`.'),
};

export const newChannelSchema = receiverSchema.extend({ name: label, ...z.object(filter).partial().shape });

export const newWebhookSchema = newChannelSchema
  .partial({ name: true })
  .extend({ subscriptionId: z.string().optional().describe('Without it, this is a team channel.') });

export const webhookChangeSchema = newChannelSchema.omit({ secret: true }).extend({ enabled: z.boolean() }).partial();

export const rotationSchema = z.strictObject({
  secret: secret.optional(),
  overlapHours: z.number().min(0).max(720).default(24).describe('How long the old secret signs as well.'),
});

export const webhookSchema = z.object({
  id: z.string(),
  subscriptionId: z.string().nullable().describe('Null for a team channel.'),
  repository: z.string().nullable(),
  name: z.string(),
  format: z.enum(DELIVERY_FORMATS),
  url: z.string().describe('Only the origin: the rest may be a secret.'),
  filter: z.object(filter).nullable().describe("A channel's. A subscription's webhook follows the subscription's."),
  health: z.enum(['healthy', 'failing', 'disabled']),
  failingSince: time.nullable(),
  disabledAt: time.nullable(),
  disabledReason: z.string().nullable(),
  createdAt: time,
});

export const issuedWebhookSchema = webhookSchema.extend({ secret: z.string().describe('Shown only here.') });

export const webhookQuerySchema = z.object({
  subscriptionId: z.string().optional(),
  kind: z.enum(['channel', 'subscription']).optional(),
  ...pageQuery(),
});

const attemptSchema = z.object({
  at: time,
  status: z.int().nullable().describe('Null where there was no answer.'),
  error: z.string().nullable(),
});

export const deliverySchema = z.object({
  id: z.string().describe('Sent as `webhook-id`.'),
  webhookId: z.string(),
  webhookName: z.string(),
  type: z.string(),
  data: z.unknown(),
  state: z
    .enum(DELIVERY_STATES)
    .describe('`pending` waits for its first attempt or a retry. `held` waits for its webhook to be enabled.'),
  createdAt: time,
  nextAttemptAt: time.nullable(),
  attempts: z.array(attemptSchema),
});

export const deliveryQuerySchema = z.object({
  webhookId: z.string().optional(),
  subscriptionId: z.string().optional(),
  state: z.enum(DELIVERY_STATES).optional(),
  ...pageQuery(),
});

export const readKeySchema = z.object({ key: z.string(), atomUrl: z.string(), calendarUrl: z.string() });

export type NewWebhook = z.infer<typeof newWebhookSchema>;
export type WebhookChange = z.infer<typeof webhookChangeSchema>;
export type Rotation = z.infer<typeof rotationSchema>;
export type Webhook = z.infer<typeof webhookSchema>;
export type IssuedWebhook = z.infer<typeof issuedWebhookSchema>;
export type WebhookQuery = z.infer<typeof webhookQuerySchema>;
export type DeliveryAttempt = z.infer<typeof attemptSchema>;
export type Delivery = z.infer<typeof deliverySchema>;
export type DeliveryQuery = z.infer<typeof deliveryQuerySchema>;
export type ReadKey = z.infer<typeof readKeySchema>;
