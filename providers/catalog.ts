import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import type { Ecosystem, Provider, ProviderPackage } from '../schema/provider.ts';
import { ECOSYSTEMS } from '../schema/vocabulary.ts';
import { decodeText } from '../text/decode.ts';
import { compiledCatalog, type IdentifiedFile } from './compiled.ts';
import { matchesHost } from './host-patterns.ts';
import { isWatchable, normalName, packageKey } from './package-names.ts';

export interface Catalog {
  /** In the order of their ids. */
  providers: readonly Provider[];
  byId(id: string): Provider | undefined;
  /** By an SDK or a related package. An exact entry wins over a pattern, and a longer pattern over a shorter. */
  byPackage(ecosystem: Ecosystem, name: string): Provider | undefined;
  /** `host` has no scheme and no port. An exact entry wins over a wildcard, and a longer wildcard over a shorter. */
  byHost(host: string): Provider | undefined;
  /** By the longest prefix that the name begins with, as `ACME_API_KEY` does with `ACME`. */
  bySetting(name: string): Provider | undefined;
}

/** Where users keep providers of their own. */
export function providerFolders(dataFolder: string, env = process.env): string[] {
  return [path.resolve(env.HEADWATER_PROVIDERS || path.join(dataFolder, 'providers'))];
}

/** The built-in providers, and those in `folders`. A later file replaces an earlier one of the same id. */
export async function loadCatalog({ folders = [] }: { folders?: readonly string[] } = {}): Promise<Catalog> {
  const files: IdentifiedFile[] = JSON.parse(decodeText(readFileSync(compiledCatalog())));
  for (const folder of folders.filter((folder) => existsSync(folder))) {
    const { readProviderFolder } = await import('./folder.ts');
    files.push(...readProviderFolder(folder));
  }
  return createCatalog(files);
}

/** Where two providers claim a package or a host, the later one has it. */
export function createCatalog(files: readonly IdentifiedFile[]): Catalog {
  const all = files.map(complete);
  const ids = new Map(all.map((provider) => [provider.id, provider]));
  const packages = new Map<string, Provider>();
  const hosts = new Map<string, Provider>();
  const prefixes = new Map<string, Provider>();
  for (const provider of all.filter((provider) => ids.get(provider.id) === provider)) {
    for (const { ecosystem, name } of [...relatedPackagesOf(provider), ...provider.packages])
      packages.set(packageKey(ecosystem, name), provider);
    for (const host of provider.hosts) hosts.set(host, provider);
    for (const prefix of settingPrefixesOf(provider)) prefixes.set(prefix, provider);
  }
  const patterns = wildcardsAmong(packages);
  const hostPatterns = wildcardsAmong(hosts);
  const byHost = (host: string) =>
    hosts.get(host) ?? hosts.get(hostPatterns.find((pattern) => matchesHost(pattern, host)) ?? '');
  const bySetting = (name: string): Provider | undefined =>
    prefixes.get(name) ?? (name.includes('_') ? bySetting(name.slice(0, name.lastIndexOf('_'))) : undefined);
  const byKey = (key: string) =>
    packages.get(key) ?? packages.get(patterns.find((pattern) => key.startsWith(pattern.slice(0, -1))) ?? '');
  return {
    providers: [...ids.values()].sort((a, b) => (a.id < b.id ? -1 : 1)),
    byId: (id) => ids.get(id),
    byPackage: (ecosystem, name) => byKey(packageKey(ecosystem, name)),
    byHost: (host) => byHost(host.toLowerCase()),
    bySetting,
  };
}

/** The keys that have a `*`, the longest first. */
function wildcardsAmong(entries: Map<string, Provider>): string[] {
  return [...entries.keys()].filter((key) => key.includes('*')).sort((a, b) => b.length - a.length);
}

export function settingPrefixesOf({ id, settingPrefixes }: Provider): string[] {
  return settingPrefixes ?? [id.toUpperCase().replace(/[^A-Z\d]/g, '_')];
}

/**
 * Whether the service watches one of the provider's packages for a repository that has it. Outside an npm scope,
 * anyone can publish a name that fits a pattern, or have a private package so named, so there it must be listed.
 */
export function isWatchedOnDemand(provider: Provider, { ecosystem, name }: ProviderPackage): boolean {
  const isListed = isAmong([...provider.packages, ...relatedPackagesOf(provider)], { ecosystem, name });
  return isWatchable(ecosystem) && (isListed || name.startsWith('@'));
}

/** False for a package that is only related to a provider. */
export function isSdkIn(catalog: Catalog, wanted: ProviderPackage): boolean {
  return isAmong(catalog.byPackage(wanted.ecosystem, wanted.name)?.packages ?? [], wanted);
}

function isAmong(packages: ProviderPackage[], { ecosystem, name }: ProviderPackage): boolean {
  return packages.some(
    (listed) => listed.ecosystem === ecosystem && normalName(ecosystem, listed.name) === normalName(ecosystem, name),
  );
}

export function relatedPackagesOf({ relatedPackages = {} }: Provider): ProviderPackage[] {
  return ECOSYSTEMS.flatMap((ecosystem) => relatedPackages[ecosystem]?.map((name) => ({ ecosystem, name })) ?? []);
}

function complete({ sources = [], packages = [], hosts = [], ...rest }: IdentifiedFile): Provider {
  const implied = packages
    .filter(({ secondary }) => !secondary)
    .filter(({ ecosystem, name }) => !sources.some(({ kind, location }) => kind === ecosystem && location === name))
    // As `watch` stores it, or a subscription would watch the package a second time.
    .flatMap(({ ecosystem, name }) =>
      isWatchable(ecosystem) ? { kind: ecosystem, location: normalName(ecosystem, name) } : [],
    );
  return { ...rest, sources: [...sources, ...implied], packages, hosts };
}
