// Notices that the clock was put back, be it now, on another machine, or while no process ran.
import type { WatcherParts } from './capture.ts';
import { nextRun } from './schedule.ts';

const CHECK_MS = 60_000;

/** Gives a function to call often. It looks at the start, once a minute, and as soon as time has gone backwards. */
export function clockCheck({ store, log }: Pick<WatcherParts, 'store' | 'log'>): () => Promise<void> {
  let lastSeen = Number.POSITIVE_INFINITY;
  let nextCheck = 0;
  return async () => {
    const now = store.now().getTime();
    if (now < lastSeen || performance.now() >= nextCheck) {
      const mended = (await store.mendTimes()) + (await store.sources.rescheduleLate(nextRun));
      if (mended > 0) log.warn({ mended }, 'The clock ran ahead earlier. Work that it put off is taken up now');
      nextCheck = performance.now() + CHECK_MS;
    }
    lastSeen = now;
  };
}
