import type { Context } from 'hono';
import type { Logger } from 'pino';
import { HeadwaterError } from '../platform/errors.ts';
import { explained } from '../store/database/outage.ts';
import { problem, STATUS_OF } from './problem.ts';
import { RateLimitError } from './rate-limit.ts';

/** An outage fails every request alike, so one line this often says it all. */
const OUTAGE_LOG_MS = 10_000;

/** Turns whatever a request threw into its answer. */
export function refusals(log: Logger): (error: unknown, context: Context) => Response {
  let quietUntil = 0;
  return (thrown, { req }) => {
    const error = explained(thrown);
    if (error instanceof RateLimitError)
      return problem(429, error.message, { 'retry-after': `${error.retryAfterSeconds}` });
    if (!(error instanceof HeadwaterError)) {
      log.error({ error, method: req.method, path: req.routePath }, 'A request failed');
      return problem(500, "The request failed on the server. The cause is in the server's log.");
    }
    if (error.kind === 'unavailable' && performance.now() >= quietUntil) {
      quietUntil = performance.now() + OUTAGE_LOG_MS;
      log.warn({ error: error.cause }, error.message);
    }
    return problem(STATUS_OF[error.kind], error.message);
  };
}
