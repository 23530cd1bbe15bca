import { LRUCache } from 'lru-cache';
import { startLoop } from '../platform/loop.ts';
import { batches } from '../store/database/database.ts';
import type { AppParts } from './parts.ts';

const FLUSH_MS = 2000;
/** When thousands read at once, marks wait their turn and later ones replace them, so that writing never crowds out reading. */
const MARKS_A_FLUSH = 1000;
const MARKS_AT_ONCE = 250;
/** A subscription that stands still is noted this often. */
const REFRESH_MS = 10 * 60_000;

/** Notes how far each subscription has read, away from the path of its request. A crash may lose the last few marks. */
export function readMarks({ store, log, closing }: AppParts): (subscriptionId: string, position: number) => void {
  const noted = new LRUCache<string, number>({ max: 50_000, ttl: REFRESH_MS, ttlResolution: 1000 });
  const unsaved = new Map<string, number>();

  async function flush(): Promise<void> {
    for (const batch of batches([...unsaved].slice(0, MARKS_A_FLUSH), MARKS_AT_ONCE)) {
      if (closing.aborted) return;
      await store.subscriptions.recordReads(batch);
      for (const [id, position] of batch) if (unsaved.get(id) === position) unsaved.delete(id);
      await new Promise(setImmediate);
    }
  }

  const loop = startLoop(flush, FLUSH_MS, (error) => log.warn({ error }, 'Feed positions could not be saved'));
  closing.addEventListener('abort', loop.stop);

  return (subscriptionId, position) => {
    if (noted.get(subscriptionId) === position) return;
    noted.set(subscriptionId, position);
    unsaved.set(subscriptionId, position);
  };
}
