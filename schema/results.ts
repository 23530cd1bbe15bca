// What the job that ran a repository's code hands to the job that publishes. The second trusts none of it.
import { z } from 'zod';
import { findingsSchema } from './findings.ts';
import { repairReportSchema } from './repair.ts';

export const resultsSchema = findingsSchema.extend({
  repairs: z.array(repairReportSchema).default([]).describe('What `repair --json` printed, one for each spec.'),
});

export type Results = z.infer<typeof resultsSchema>;
