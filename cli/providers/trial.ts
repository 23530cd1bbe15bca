// Runs each source's real collector once, as a first capture, and keeps nothing.

import { createUpstreams } from '../../net/upstreams.ts';
import { messageOf } from '../../platform/errors.ts';
import { shownLocation } from '../../store/watching/addresses.ts';
import { createComputePool } from '../../watcher/compute/pool.ts';
import { type CatalogSource, firstCapture } from '../../watcher/first-capture.ts';

export interface SourceTrial extends Omit<CatalogSource, 'options'> {
  ok: boolean;
  seconds: number;
  error?: string;
}

const AT_ONCE = 6;
const LONGEST_TRIAL_MS = 180_000;

/** In the order given. `onTrial` hears of each as it ends. */
export async function trySources(
  sources: CatalogSource[],
  onTrial: (trial: SourceTrial) => void,
): Promise<SourceTrial[]> {
  const upstreams = createUpstreams({ env: process.env });
  const pool = createComputePool();
  const trials: SourceTrial[] = [];
  const queue = sources.entries();
  const work = async () => {
    for (const [index, source] of queue) {
      const started = performance.now();
      const signal = AbortSignal.timeout(LONGEST_TRIAL_MS);
      const error = await firstCapture(source, { upstreams, pool, signal }).then(() => undefined, messageOf);
      const seconds = Math.round(performance.now() - started) / 1000;
      const { provider, kind, location } = source;
      const trial = { provider, kind, location: shownLocation(location), ok: error === undefined, seconds, error };
      trials[index] = trial;
      onTrial(trial);
    }
  };
  try {
    await Promise.all(Array.from({ length: AT_ONCE }, work));
    return trials;
  } finally {
    await Promise.all([upstreams.close(), pool.close()]);
  }
}
