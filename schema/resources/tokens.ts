import { z } from 'zod';
import { SCOPES } from '../vocabulary.ts';
import { label, time } from './fields.ts';

const holderName = label.refine((name) => !/^rule:/i.test(name), 'must not start with "rule:", which marks a rule');

export const newTokenSchema = z
  .strictObject({
    name: holderName.describe("Its holder's name, which reviews record."),
    scope: z.enum(SCOPES),
    subscriptionId: z.string().optional(),
  })
  .refine(({ scope, subscriptionId }) => (scope === 'subscriber') === (subscriptionId !== undefined), {
    path: ['subscriptionId'],
    error: 'is needed for a subscriber token, and for no other',
  });

export const tokenChangeSchema = z.strictObject({ name: holderName });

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
