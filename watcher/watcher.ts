// The scheduler and the capture workers. Any number of these may share a database.

import { startLoop } from '../platform/loop.ts';
import { runCapture, type WatcherParts } from './capture.ts';
import { clockCheck } from './clock.ts';
import { createComputePool } from './compute/pool.ts';
import { nextRun } from './schedule.ts';

const POLL_MS = 1000;
/** Captures mostly wait for the network, so that a few slow upstreams hold up no other. */
const CAPTURES_AT_ONCE = 32;

/** Gives the function that stops it. Captures that it cuts short go back in the queue. */
export function startWatcher(parts: WatcherParts): () => Promise<void> {
  const { store, log } = parts;
  const pool = parts.computePool ?? createComputePool();
  const checkClock = clockCheck(parts);
  const running = new Map<Promise<void>, AbortController>();

  async function step(): Promise<void> {
    await checkClock();
    await store.sources.enqueueDue(nextRun);
    if (running.size >= CAPTURES_AT_ONCE) return;
    for (const lease of await store.jobs.claim(CAPTURES_AT_ONCE - running.size)) {
      const stop = new AbortController();
      const capture = runCapture(parts, pool, lease, stop).finally(() => {
        running.delete(capture);
        loop.wake();
      });
      running.set(capture, stop);
    }
  }

  const loop = startLoop(step, POLL_MS, (error) => log.error({ error }, 'The job queue could not be read'));
  const stopListening = store.signals.on('jobs', loop.wake);
  loop.wake();

  return async () => {
    stopListening();
    await loop.stop();
    for (const stop of running.values()) stop.abort();
    await Promise.all(running.keys());
    if (!parts.computePool) pool.close();
  };
}
