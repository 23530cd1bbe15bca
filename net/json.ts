import type { z } from 'zod';
import { describeIssues } from '../platform/validate.ts';
import { decodeText } from '../text/decode.ts';
import { HttpError } from './errors.ts';
import type { Download } from './http.ts';

/** The error for a 200 that is not what was asked for, such as a login page. */
export function unexpectedAnswer({ url, bytes }: Download, what: string, detail: string): HttpError {
  const problem = bytes.length === 0 ? 'the answer is empty' : `the answer is not ${what} (${detail})`;
  return new HttpError(url, { reason: 'content', problem });
}

/** Validates a JSON answer. `what` names what was expected, as in "a list of releases". */
export function parseAnswer<T>(download: Download, schema: z.ZodType<T>, what: string): T {
  let value: unknown;
  try {
    value = JSON.parse(decodeText(download.bytes));
  } catch {
    throw unexpectedAnswer(download, what, 'it is not JSON');
  }
  const result = schema.safeParse(value);
  if (!result.success) throw unexpectedAnswer(download, what, describeIssues(result.error));
  return result.data;
}
