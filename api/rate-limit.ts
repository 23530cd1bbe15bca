import { LRUCache } from 'lru-cache';

const MINUTE_MS = 60_000;
const REMEMBERED_TOKENS = 50_000;

export class RateLimitError extends Error {
  constructor(
    requestsAMinute: number,
    readonly retryAfterSeconds: number,
  ) {
    super(`This token is past its limit of ${requestsAMinute} requests a minute. Try again in ${retryAfterSeconds} s.`);
  }
}

/** Counts one request of a token, or throws a `RateLimitError`. */
export type RateLimit = (tokenId: string) => void;

/** A minute's worth may come at once, and the allowance comes back evenly. Each process counts for itself. */
export function rateLimit(requestsAMinute: number, now: () => Date): RateLimit {
  if (requestsAMinute === 0) return () => {};
  const allowances = new LRUCache<string, { left: number; at: number }>({ max: REMEMBERED_TOKENS });
  const msARequest = MINUTE_MS / requestsAMinute;
  return (tokenId) => {
    const at = now().getTime();
    const last = allowances.get(tokenId) ?? { left: requestsAMinute, at };
    const left = Math.min(requestsAMinute, last.left + Math.max(at - last.at, 0) / msARequest);
    allowances.set(tokenId, { left: left < 1 ? left : left - 1, at });
    if (left < 1) throw new RateLimitError(requestsAMinute, Math.ceil(((1 - left) * msARequest) / 1000));
  };
}
