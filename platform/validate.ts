import type { z } from 'zod';
import { HeadwaterError } from './errors.ts';

const SHOWN_ISSUES = 5;

export function describeIssues({ issues }: Pick<z.ZodError, 'issues'>): string {
  const shown = issues.slice(0, SHOWN_ISSUES).map(({ path, message }) => {
    return path.length > 0 ? `${path.join('.')}: ${message}` : message;
  });
  if (issues.length > SHOWN_ISSUES) shown.push(`and ${issues.length - SHOWN_ISSUES} more`);
  return shown.join('; ');
}

/** Validates data at a boundary. `what` names it in the error, as in "headwater.yaml". */
export function parseInput<Schema extends z.ZodType>(schema: Schema, value: unknown, what: string): z.output<Schema> {
  const result = schema.safeParse(value);
  if (!result.success) throw new HeadwaterError('input', `${what} is not valid: ${describeIssues(result.error)}`);
  return result.data;
}
