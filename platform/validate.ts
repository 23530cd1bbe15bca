import type { z } from 'zod';
import { HeadwaterError } from './errors.ts';

const SHOWN_ISSUES = 5;

/** How zod's own messages begin. Any other was written for its schema. */
const STOCK_MESSAGE = /^(Invalid|Too (small|big)|Unrecognized)\b/;
const TYPES: Record<string, string> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  object: 'an object',
  record: 'an object',
};
const FORMATS: Record<string, string> = {
  date: 'a date, as in 2026-04-30',
  datetime: 'a time in UTC, as in 2026-04-30T12:00:00Z',
  url: 'a URL',
};
const UNITS: Record<string, string> = { string: 'characters', array: 'items' };

function bound(origin: string, relation: string, limit: number | bigint): string {
  return UNITS[origin] ? `must have ${relation} ${limit} ${UNITS[origin]}` : `must be ${relation} ${limit}`;
}

/** What is wrong, in words that follow the field's name. */
export function plainIssue(issue: z.core.$ZodIssue): string {
  if (!STOCK_MESSAGE.test(issue.message)) return issue.message;
  switch (issue.code) {
    case 'invalid_type':
      return issue.message.endsWith('undefined') ? 'is missing' : `must be ${TYPES[issue.expected] ?? issue.expected}`;
    case 'too_small':
      if (UNITS[issue.origin] && issue.minimum === 1) return 'must not be empty';
      return bound(issue.origin, issue.inclusive ? 'at least' : 'more than', issue.minimum);
    case 'too_big':
      return bound(issue.origin, issue.inclusive ? 'at most' : 'less than', issue.maximum);
    case 'invalid_value':
      return `must be ${issue.values.length > 1 ? 'one of ' : ''}${issue.values.filter((value) => value !== '').join(', ')}`;
    case 'invalid_format':
      return FORMATS[issue.format] ? `must be ${FORMATS[issue.format]}` : 'does not have the expected form';
    case 'unrecognized_keys':
      return `has no field called ${issue.keys.map((key) => `"${key}"`).join(' or ')}`;
    case 'invalid_key':
      return issue.issues.map(plainIssue).join(', and ');
    default:
      return 'has none of the forms that are allowed';
  }
}

export function describeIssues({ issues }: Pick<z.ZodError, 'issues'>): string {
  const shown = issues.slice(0, SHOWN_ISSUES).map((issue) => {
    return issue.path.length > 0
      ? `${issue.path.join('.')}: ${plainIssue(issue)}`
      : plainIssue(issue).replace(/^(?=must |has |is |does )/, 'it ');
  });
  if (issues.length > SHOWN_ISSUES) shown.push(`and ${issues.length - SHOWN_ISSUES} more`);
  return shown.join('; ');
}

/** Validates data at a boundary. `what` names it in the error, as in "headwater.yaml", and `hint` follows the error. */
export function parseInput<Schema extends z.ZodType>(
  schema: Schema,
  value: unknown,
  what: string,
  hint = '',
): z.output<Schema> {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  throw new HeadwaterError('input', `${what} is not valid: ${describeIssues(result.error)}${hint && `.${hint}`}`);
}
