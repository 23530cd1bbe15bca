import { z } from 'zod';
import { sourceSchema } from './sources.ts';

/** What any token may know of a source. A URL may be private, so only a package's name is given. */
export const watchedSourceSchema = sourceSchema
  .pick({ provider: true, kind: true, health: true, lastSuccessAt: true })
  .extend({ package: z.string().optional() });

export type WatchedSource = z.infer<typeof watchedSourceSchema>;
