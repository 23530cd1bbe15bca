import { HttpError } from '../net/errors.ts';
import { HeadwaterError } from '../platform/errors.ts';

const DELAYS_MS = [5000, 20_000, 80_000, 300_000, 1_200_000];

/**
 * How long to wait before trying a failed capture again, or undefined to leave it to the schedule: because the
 * schedule comes first, because the tries are spent, or because the same input would fail the same way.
 */
export function retryDelay(
  error: unknown,
  tries: number,
  untilScheduledMs: number,
  random = Math.random,
): number | undefined {
  const backoff = (DELAYS_MS[tries - 1] ?? Number.POSITIVE_INFINITY) * (0.8 + 0.4 * random());
  const asked = error instanceof HttpError ? error.retryAfterMs : undefined;
  if (asked !== undefined) return Math.max(asked, Math.min(backoff, untilScheduledMs));
  if (error instanceof HeadwaterError && error.kind === 'input') return undefined;
  return backoff < untilScheduledMs ? backoff : undefined;
}
