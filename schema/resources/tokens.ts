import { z } from 'zod';
import { SCOPES } from '../vocabulary.ts';
import { label, time } from './fields.ts';

export const newTokenSchema = z
  .strictObject({
    name: label.describe("Its holder's name, which reviews record."),
    scope: z.enum(SCOPES),
    subscriptionId: z.string().optional(),
  })
  .refine(({ scope, subscriptionId }) => (scope === 'subscriber') === (subscriptionId !== undefined), {
    path: ['subscriptionId'],
    error: 'is needed for a subscriber token, and for no other',
  });

export const tokenChangeSchema = z.strictObject({ name: label });

export const tokenSchema = z.object({
  id: z.string(),
  name: z.string(),
  scope: z.enum(SCOPES),
  subscriptionId: z.string().nullable(),
  createdAt: time,
  revokedAt: time.nullable(),
});

export type NewToken = z.infer<typeof newTokenSchema>;
export type Token = z.infer<typeof tokenSchema>;
