// Runs a source's collector once, with no store and no memory of an earlier capture.

import type { Upstreams } from '../net/upstreams.ts';
import { publicUrl } from '../net/urls.ts';
import { sha256 } from '../platform/hash.ts';
import { parseInput } from '../platform/validate.ts';
import type { ChangeSpec } from '../schema/changespec.ts';
import type { ProviderSource } from '../schema/provider.ts';
import { draftSpec } from '../specs/draft.ts';
import type { Compute, Tasks } from './collector.ts';
import type { ComputePool } from './compute/pool.ts';
import { loadCollector } from './load-collector.ts';

export interface CatalogSource extends ProviderSource {
  provider: string;
}

interface CaptureMeans {
  upstreams: Upstreams;
  pool: ComputePool;
  signal: AbortSignal;
  /** No watch follows, so the drafts must tell all that the source says as it stands. */
  isOnly?: boolean;
}

/** The drafts that a service would make when it began to watch the source. */
export async function firstCapture(
  { provider, kind, ...source }: CatalogSource,
  { upstreams, pool, signal, isOnly }: CaptureMeans,
): Promise<ChangeSpec[]> {
  const collector = await loadCollector(kind);
  const location = parseInput(collector.location, source.location, 'The location');
  const options = parseInput(collector.options, source.options ?? {}, 'An option');
  const captured = new Map<string, Buffer>();
  const drafts: ChangeSpec[] = [];
  const collect = (isOnly && collector.collectOnce) || collector.collect;
  await collect({
    source: { provider, kind, location, options, since: null, installed: [] },
    state: null,
    // Only a step between two captures asks for it.
    provider: async () => undefined,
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
    async commit({ steps = [] }) {
      drafts.push(...steps.map((step) => draftSpec({ provider, kind, location }, step)));
    },
    report: () => undefined,
  });
  return drafts;
}
