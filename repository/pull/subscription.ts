// What a repository should subscribe to, and what it tells the server of itself.

import type { Inventory } from '../../inventory/inventory.ts';
import type { ServiceClient } from '../../net/service-client.ts';
import { isWatchable } from '../../providers/package-names.ts';
import type { ReportedPackage } from '../../schema/resources/subscriptions.ts';
import type { WatchedSource } from '../../schema/resources/watched.ts';
import { type Sdk, sdksOf } from './coverage.ts';

/** The server takes no more. */
const MOST_INSTALLED = 200;

export interface ProviderUsage {
  watched: WatchedSource[];
  sdks: Sdk[];
  /** The ids of the providers in use. */
  used: string[];
}

/**
 * The server lists what it watches, so the names of the repository's other packages never leave it.
 * A verdict must rest on the `signed` list, where there is one.
 */
export async function readUsage(
  server: ServiceClient,
  inventory: Inventory,
  signed?: WatchedSource[],
): Promise<ProviderUsage> {
  const watched = signed ?? (await server.get<{ items: WatchedSource[] }>('/v1/watched')).items;
  const sdks = sdksOf(inventory, watched);
  const used = new Set([...inventory.providers.map(({ id }) => id), ...sdks.map(({ provider }) => provider)]);
  return { watched, sdks, used: [...used].sort() };
}

/** The versions that the server backfills from. */
export function installedOf(sdks: readonly Sdk[], providers: readonly string[]): ReportedPackage[] {
  return sdks
    .flatMap(({ provider, ecosystem, name, version }) =>
      version && isWatchable(ecosystem) && providers.includes(provider) ? { ecosystem, name, version } : [],
    )
    .slice(0, MOST_INSTALLED);
}
