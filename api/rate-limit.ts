import { LRUCache } from 'lru-cache';

const MINUTE_MS = 60_000;
const REMEMBERED_KEYS = 50_000;

export class RateLimitError extends Error {
  constructor(
    cause: string,
    readonly retryAfterSeconds: number,
  ) {
    super(`${cause} Try again in ${retryAfterSeconds} s.`);
  }
}

/** A minute's worth may come at once, and each key's allowance comes back evenly. Each process counts for itself. */
export function allowances(perMinute: number, now: () => Date) {
  const byKey = new LRUCache<string, { left: number; at: number }>({ max: REMEMBERED_KEYS });
  const msEach = MINUTE_MS / perMinute;
  return {
    /** Gives 0, or the seconds to wait if nothing is left. */
    take(key: string): number {
      const at = now().getTime();
      const last = byKey.get(key) ?? { left: perMinute, at };
      const left = Math.min(perMinute, last.left + Math.max(at - last.at, 0) / msEach);
      byKey.set(key, { left: left < 1 ? left : left - 1, at });
      return left < 1 ? Math.ceil(((1 - left) * msEach) / 1000) : 0;
    },

    giveBack(key: string): void {
      const last = byKey.get(key);
      if (last) last.left += 1;
    },
  };
}

/** Counts one request of a token, or throws a `RateLimitError`. */
export type RateLimit = (tokenId: string) => void;

export function rateLimit(requestsAMinute: number, now: () => Date): RateLimit {
  if (requestsAMinute === 0) return () => {};
  const { take } = allowances(requestsAMinute, now);
  return (tokenId) => {
    const seconds = take(tokenId);
    if (seconds === 0) return;
    throw new RateLimitError(`This token is past its limit of ${requestsAMinute} requests a minute.`, seconds);
  };
}
