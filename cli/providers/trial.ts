// Runs each source's real collector once, as a first capture, and keeps nothing.

import { createUpstreams, type Upstreams } from '../../net/upstreams.ts';
import { publicUrl } from '../../net/urls.ts';
import { messageOf } from '../../platform/errors.ts';
import { sha256 } from '../../platform/hash.ts';
import { parseInput } from '../../platform/validate.ts';
import type { ProviderSource } from '../../schema/provider.ts';
import type { Compute, Tasks } from '../../watcher/collector.ts';
import { type ComputePool, createComputePool } from '../../watcher/compute/pool.ts';
import { loadCollector } from '../../watcher/load-collector.ts';
import { shownLocation } from '../../watcher/targets.ts';

export interface TrialSource extends ProviderSource {
  provider: string;
}

export interface SourceTrial extends Omit<TrialSource, 'options'> {
  ok: boolean;
  seconds: number;
  error?: string;
}

const AT_ONCE = 6;
const LONGEST_TRIAL_MS = 180_000;

/** In the order given. `onTrial` hears of each as it ends. */
export async function trySources(
  sources: TrialSource[],
  onTrial: (trial: SourceTrial) => void,
): Promise<SourceTrial[]> {
  const upstreams = createUpstreams({ env: process.env });
  const pool = createComputePool();
  const trials: SourceTrial[] = [];
  const queue = sources.entries();
  const work = async () => {
    for (const [index, source] of queue) {
      const started = performance.now();
      const error = await collectOnce(source, upstreams, pool).then(() => undefined, messageOf);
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

async function collectOnce(
  { provider, kind, ...source }: TrialSource,
  upstreams: Upstreams,
  pool: ComputePool,
): Promise<void> {
  const collector = await loadCollector(kind);
  const location = parseInput(collector.location, source.location, 'The location');
  const options = parseInput(collector.options, source.options ?? {}, 'An option');
  const signal = AbortSignal.timeout(LONGEST_TRIAL_MS);
  const captured = new Map<string, Buffer>();
  await collector.collect({
    source: { provider, kind, location, options, since: null, installed: [] },
    state: null,
    upstreams,
    signal,
    now: () => new Date(),
    artifacts: { get: async (hash) => captured.get(hash) ?? Promise.reject(new Error(`${hash} was not captured.`)) },
    async capture(bytes, { url }) {
      const hash = sha256(bytes);
      captured.set(hash, Buffer.from(bytes));
      return { sha256: hash, url: publicUrl(url), capturedAt: new Date().toISOString() };
    },
    compute: ((name, ...args) => pool.run({ kind, name, args }, signal)) as Compute<Tasks>,
    commit: async () => undefined,
    report: () => undefined,
  });
}
