// Every way a request can fail, classified once.
import { STATUS_CODES } from 'node:http';
import { HeadwaterError, messageOf } from '../platform/errors.ts';

/** Names are in lower case, and repeated headers are joined with commas. */
export type ResponseHeaders = Record<string, string | undefined>;

export type FailureReason = 'url' | 'address' | 'connection' | 'timeout' | 'redirect' | 'size' | 'content' | 'status';

export interface HttpFailure {
  reason: FailureReason;
  /** The cause, as a clause: "the connection was refused". */
  problem: string;
  status?: number;
  retryAfterMs?: number;
}

const PERMANENT_REASONS: ReadonlySet<FailureReason> = new Set(['url', 'address', 'redirect', 'size']);

function isTransient({ reason, status = 0, retryAfterMs }: HttpFailure): boolean {
  if (reason !== 'status') return !PERMANENT_REASONS.has(reason);
  return status >= 500 || status === 408 || status === 429 || retryAfterMs !== undefined;
}

/** Its kind is `unavailable` where trying again may help, and `input` where it will not. */
export class HttpError extends HeadwaterError implements HttpFailure {
  override name = 'HttpError';
  readonly reason: FailureReason;
  readonly problem: string;
  readonly status?: number;
  /** How long the upstream asked to be left alone. */
  readonly retryAfterMs?: number;

  /** `shownUrl` must be free of credentials. */
  constructor(shownUrl: string, failure: HttpFailure, options?: ErrorOptions) {
    super(
      isTransient(failure) ? 'unavailable' : 'input',
      `Request to ${shownUrl} failed: ${failure.problem}.`,
      options,
    );
    this.reason = failure.reason;
    this.problem = failure.problem;
    this.status = failure.status;
    this.retryAfterMs = failure.retryAfterMs;
  }
}

/** Thrown below the client, where the URL is out of sight. The client turns it into an `HttpError`. */
export class Refusal extends Error {
  constructor(
    readonly reason: FailureReason,
    problem: string,
  ) {
    super(problem);
  }
}

const UNTRUSTED = 'its TLS certificate is not trusted. If it comes from a private authority, set NODE_EXTRA_CA_CERTS';
const CAUSES: [code: RegExp, reason: FailureReason, problem: string][] = [
  [/^ECONNREFUSED$/, 'connection', 'the connection was refused'],
  [/^(ENOTFOUND|EAI_AGAIN)$/, 'connection', 'the host name could not be resolved'],
  [/^(ECONNRESET|EPIPE|UND_ERR_SOCKET|UND_ERR_RES_CONTENT_LENGTH)/, 'connection', 'the connection was dropped'],
  [/^(ETIMEDOUT|UND_ERR_CONNECT_TIMEOUT)$/, 'timeout', 'connecting timed out'],
  [/^UND_ERR_HEADERS_TIMEOUT$/, 'timeout', 'it timed out waiting for an answer'],
  [/^UND_ERR_BODY_TIMEOUT$/, 'timeout', 'it timed out in the middle of the answer'],
  [/SELF_SIGNED|UNABLE_TO_(VERIFY|GET_ISSUER)/, 'connection', UNTRUSTED],
];

function failureOfError(error: unknown): HttpFailure {
  if (error instanceof Refusal) return { reason: error.reason, problem: error.message };
  const code = String((error as NodeJS.ErrnoException).code);
  const [, reason = 'connection', problem = messageOf(error).trim() || code] =
    CAUSES.find(([pattern]) => pattern.test(code)) ?? [];
  return { reason, problem };
}

export function asHttpError(shownUrl: string, error: unknown): HttpError {
  return error instanceof HttpError ? error : new HttpError(shownUrl, failureOfError(error), { cause: error });
}

export const LONGEST_WAIT_MS = 86_400_000;

/** The wait that `Retry-After` (RFC 9110, 10.2.3) or a spent rate limit asks for, up to a day. */
export function retryAfterOf(headers: ResponseHeaders, now = Date.now()): number | undefined {
  const asked = headers['retry-after']?.trim();
  let wait = Number.NaN;
  if (asked) wait = Number.isNaN(Number(asked)) ? Date.parse(asked) - now : Number(asked) * 1000;
  else if (headers['x-ratelimit-remaining'] === '0') wait = Number(headers['x-ratelimit-reset']) * 1000 - now;
  return Number.isNaN(wait) ? undefined : Math.min(Math.max(Math.ceil(wait), 0), LONGEST_WAIT_MS);
}

/** GitHub refuses with 403 when a limit is reached, and asks for a minute where it names no time. */
const UNNAMED_WAIT_MS = 60_000;

export function failureOfStatus(status: number, headers: ResponseHeaders, body: string): HttpFailure {
  const mayAskToWait = status === 403 || status === 429 || status >= 500;
  const unnamedWait = status === 403 && /rate limit/i.test(body) ? UNNAMED_WAIT_MS : undefined;
  const retryAfterMs = mayAskToWait ? (retryAfterOf(headers) ?? unnamedWait) : undefined;
  const answer = `it answered ${status} ${STATUS_CODES[status] ?? ''}`.trim();
  const problem = retryAfterMs ? `${answer} and asked for a wait of ${Math.ceil(retryAfterMs / 1000)} s` : answer;
  return { reason: 'status', problem, status, retryAfterMs };
}
