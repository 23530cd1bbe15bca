import type { z } from 'zod';
import { HeadwaterError } from '../../platform/errors.ts';
import { plainIssue } from '../../platform/validate.ts';
import { wordsOf } from '../../text/names.ts';
import { truncate } from '../../text/words.ts';

const SHOWN_ISSUES = 3;

/** The fields that a page does not label with their own name. */
const LABELS: Record<string, string> = {
  target: 'what to watch',
  location: 'address',
  since: 'since version',
  topics: 'tell it of',
  url: 'URL',
  minSeverity: 'severity',
  maxSeverity: 'severity',
};

function sentenceOf(issue: z.core.$ZodIssue): string {
  const field = issue.path.findLast((key) => typeof key === 'string') ?? 'form';
  const label = LABELS[field] ?? wordsOf(field).join(' ');
  const isItem = typeof issue.path.at(-1) === 'number';
  const subject = `"${label.charAt(0).toUpperCase()}${label.slice(1)}"`;
  return `${isItem ? `${truncate(String(issue.input), 40)} in ${subject}` : subject} ${plainIssue(issue)}.`;
}

/** As `parseInput`, with errors that name fields as the page labels them. */
export function parseForm<Schema extends z.ZodType>(schema: Schema, fields: unknown): z.output<Schema> {
  const result = schema.safeParse(fields, { reportInput: true });
  if (result.success) return result.data;
  throw new HeadwaterError('input', result.error.issues.slice(0, SHOWN_ISSUES).map(sentenceOf).join(' '));
}
