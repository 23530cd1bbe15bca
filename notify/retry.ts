// What follows from a receiver's answer, or from having none.
import { STATUS_CODES } from 'node:http';
import type { Receipt } from '../net/http.ts';
import type { AttemptOutcome, Claim } from '../store/notify/claims.ts';
import { oneLine } from '../text/markdown.ts';
import { truncate } from '../text/words.ts';
import { MESSAGE_FORMATS } from './formats/formats.ts';

const [SECOND, MINUTE, HOUR] = [1000, 60_000, 3_600_000];
/** The schedule that Standard Webhooks suggests: a little over three days in all. */
const RETRY_DELAYS_MS = [5 * SECOND, 5 * MINUTE, 30 * MINUTE, ...[2, 5, 10, 14, 20, 24].map((hours) => hours * HOUR)];
const FAILING_DAYS_TO_DISABLE = 3;
/** Up to a fifth later, in a few steps, so that thousands of failures are recorded in a few statements. */
const JITTER_STEPS = 8;
const MOST_JITTER = 0.2;
const OVERLOADED = new Set([429, 502, 504]);
const OVERLOAD_QUIET_MS = 5 * SECOND;
const EXCERPT_CHARACTERS = 200;

/** Error pages often repeat the URL that was asked for. */
function excerptOf(text: string, url: string): string {
  const { pathname, search, username, password } = new URL(url);
  const parts = [
    pathname,
    search,
    ...`${pathname}${search}/${username}/${password}`.split(/[/?&=]/).filter(({ length }) => length >= 6),
  ];
  const hidden = parts.filter(({ length }) => length > 1).reduce((rest, part) => rest.replaceAll(part, '…'), text);
  return truncate(oneLine(hidden.replace(/<[^<>]*>/g, ' ')), EXCERPT_CHARACTERS);
}

function errorOf({ status, text }: Receipt, url: string): string {
  const answer = `It answered ${status} ${STATUS_CODES[status] ?? ''}`.trim();
  if (status >= 300 && status < 400) return `${answer}. Redirects are not followed: give the webhook the final URL.`;
  const excerpt = excerptOf(text, url);
  return excerpt ? `${answer}: ${excerpt}` : `${answer}.`;
}

/** `error` stands for the answer where none came. */
export function outcomeOf(claim: Claim, answer: Receipt | { error: string }, random = Math.random): AttemptOutcome {
  const receipt = 'error' in answer ? undefined : answer;
  const status = receipt?.status ?? null;
  if (status !== null && status >= 200 && status < 300) return { claim, status, error: null };
  const failure = { claim, status, error: 'error' in answer ? answer.error : errorOf(answer, claim.url) };
  if (status && [410, ...(MESSAGE_FORMATS[claim.format].gone ?? [])].includes(status)) {
    return { ...failure, disable: `It answered ${status} ${STATUS_CODES[status]}.` };
  }
  if (claim.message.notice.type === 'webhook.test') return failure;

  const quietMs = receipt?.retryAfterMs ?? (OVERLOADED.has(status ?? 0) ? OVERLOAD_QUIET_MS : undefined);
  const delay = RETRY_DELAYS_MS[claim.failures];
  if (delay !== undefined) {
    const jitter = (Math.floor(random() * JITTER_STEPS) / JITTER_STEPS) * MOST_JITTER;
    return { ...failure, quietMs, retryInMs: Math.max(Math.round(delay * (1 + jitter)), quietMs ?? 0) };
  }
  const failingMs = Date.parse(claim.claimedAt) - Date.parse(claim.failingSince ?? claim.claimedAt);
  if (failingMs < FAILING_DAYS_TO_DISABLE * 24 * HOUR) return { ...failure, quietMs };
  return { ...failure, disable: `Every attempt has failed since ${claim.failingSince?.slice(0, 10)}.` };
}
