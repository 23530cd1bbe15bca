// The API version that an SDK sends by default, for releases that are newer than the catalog's table.
import { packageSystemOf } from '../languages/languages.ts';
import type { InstalledPackage } from '../languages/packages.ts';
import { compareNumbered } from '../languages/versions.ts';
import type { Upstreams } from '../net/upstreams.ts';
import { HeadwaterError } from '../platform/errors.ts';
import { isWatchable, packageKey } from '../providers/package-names.ts';
import type { ProviderPackage } from '../schema/provider.ts';
import type { Inventory } from './inventory.ts';

/**
 * The inventory with a row in its providers' `apiVersions` for each installed release that the table ends before.
 * A release is downloaded only where some client pins no version, and so sends the release's own.
 */
export async function withSentVersions(inventory: Inventory, upstreams: Upstreams): Promise<Inventory> {
  const warnings = [...inventory.warnings];

  async function sentBy({ ecosystem, name, version = '' }: InstalledPackage): Promise<[string, string][]> {
    if (!isWatchable(ecosystem)) return [];
    try {
      const archive = await upstreams[ecosystem].fetch(name, version);
      const sends = await packageSystemOf(ecosystem).readApiVersion?.(archive);
      return sends ? [[version, sends]] : [];
    } catch (error) {
      if (!(error instanceof HeadwaterError)) throw error;
      warnings.push(`The API version that ${name} ${version} sends could not be read: ${error.message}`);
      return [];
    }
  }

  async function completed(sdk: ProviderPackage): Promise<ProviderPackage> {
    const last = Object.keys(sdk.apiVersions ?? {})
      .sort(compareNumbered)
      .at(-1);
    if (!last) return sdk;
    const newer = inventory.packages.filter(
      ({ ecosystem, name, version }) =>
        packageKey(ecosystem, name) === packageKey(sdk.ecosystem, sdk.name) && compareNumbered(version ?? '', last) > 0,
    );
    const releases = new Map(newer.map((installed) => [installed.version, installed])).values();
    const rows = (await Promise.all(Array.from(releases, sentBy))).flat();
    return { ...sdk, apiVersions: { ...sdk.apiVersions, ...Object.fromEntries(rows) } };
  }

  const providers = await Promise.all(
    inventory.providers.map(async (provider) =>
      inventory.unpinnedClients.some((client) => client.provider === provider.id)
        ? { ...provider, packages: await Promise.all(provider.packages.map(completed)) }
        : provider,
    ),
  );
  return { ...inventory, providers, warnings };
}
