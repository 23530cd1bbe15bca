// Waiting that ends on time, or when the caller says so.
import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { asHttpError, Refusal } from './errors.ts';
import type { RequestOptions } from './http.ts';

const TIMEOUT_MS = 120_000;

export const timedOut = (timeoutMs: number) => new Refusal('timeout', `it timed out after ${timeoutMs / 1000} s`);

/** Throws the signal's own reason if it aborts. */
export function wait(milliseconds: number, signal: AbortSignal | undefined): Promise<void> {
  return sleep(milliseconds, undefined, { signal }).catch(() => signal?.throwIfAborted());
}

/**
 * Runs `attempt` until the caller aborts or the time is up, and classifies what it throws. It does not wait for the
 * attempt to notice: undici ignores a signal while it is resolving a name, connecting or opening a tunnel.
 */
export function withDeadline<T>(
  shownUrl: string,
  { signal, timeoutMs = TIMEOUT_MS }: RequestOptions,
  attempt: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  if (signal?.aborted) return Promise.reject(signal.reason);
  // Not `AbortSignal.any`, which on Node 20 keeps memory for as long as the caller's signal lives.
  const controller = new AbortController();
  return new Promise((resolve, reject) => {
    const release = () => {
      clearTimeout(timer);
      signal?.removeEventListener('abort', cancel);
    };
    const fail = (error: unknown) => {
      release();
      reject(signal?.aborted ? signal.reason : asHttpError(shownUrl, error));
      controller.abort();
    };
    const cancel = () => fail(undefined);
    const timer = setTimeout(() => fail(timedOut(timeoutMs)), timeoutMs);
    // One signal may govern thousands of deliveries.
    if (signal) setMaxListeners(0, signal);
    signal?.addEventListener('abort', cancel);
    attempt(controller.signal).then(resolve, fail).then(release);
  });
}
