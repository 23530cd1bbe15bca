import type { WatchedSource } from '../schema/resources/watched.ts';
import type { Store } from '../store/store.ts';
import { isPackageKind } from '../store/watching/addresses.ts';

/** Every source, cut down to what any token may know of it. */
export async function watchedSources(store: Store): Promise<WatchedSource[]> {
  return (await store.sources.list()).map(({ provider, kind, location, health, lastSuccessAt }) => ({
    provider,
    kind,
    health,
    lastSuccessAt,
    package: isPackageKind(kind) ? location : undefined,
  }));
}
