import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import type { Ecosystem, Provider, ProviderPackage } from '../schema/provider.ts';
import { ECOSYSTEMS } from '../schema/vocabulary.ts';
import { decodeText } from '../text/decode.ts';
import { compiledCatalog, type IdentifiedFile } from './compiled.ts';
import { isWatchable, normalName, packageKey } from './package-names.ts';

export interface Catalog {
  /** In the order of their ids. */
  providers: readonly Provider[];
  byId(id: string): Provider | undefined;
  /** By an SDK or a related package. An exact entry wins over a pattern, and a longer pattern over a shorter. */
  byPackage(ecosystem: Ecosystem, name: string): Provider | undefined;
  /** `host` has no scheme and no port. An exact entry wins over a wildcard, and a longer wildcard over a shorter. */
  byHost(host: string): Provider | undefined;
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
  for (const provider of all.filter((provider) => ids.get(provider.id) === provider)) {
    for (const { ecosystem, name } of [...relatedPackagesOf(provider), ...provider.packages])
      packages.set(packageKey(ecosystem, name), provider);
    for (const host of provider.hosts) hosts.set(host, provider);
  }
  const patterns = [...packages.keys()].filter((key) => key.endsWith('*')).sort((a, b) => b.length - a.length);
  const byKey = (key: string) =>
    packages.get(key) ?? packages.get(patterns.find((pattern) => key.startsWith(pattern.slice(0, -1))) ?? '');
  return {
    providers: [...ids.values()].sort((a, b) => (a.id < b.id ? -1 : 1)),
    byId: (id) => ids.get(id),
    byPackage: (ecosystem, name) => byKey(packageKey(ecosystem, name)),
    byHost: (host) => hosts.get(hostPatterns(host).find((pattern) => hosts.has(pattern)) ?? ''),
  };
}

export function relatedPackagesOf({ relatedPackages = {} }: Provider): ProviderPackage[] {
  return ECOSYSTEMS.flatMap((ecosystem) => relatedPackages[ecosystem]?.map((name) => ({ ecosystem, name })) ?? []);
}

/** `a.b.c` gives `a.b.c`, `a.*.c`, `*.b.c` and `*.c`. */
function hostPatterns(host: string): string[] {
  const labels = host.toLowerCase().split('.');
  const inner = labels.slice(1, -1).map((_, at) => labels.with(at + 1, '*'));
  const below = labels.slice(1).map((_, at) => ['*', ...labels.slice(at + 1)]);
  return [labels, ...inner, ...below].map((pattern) => pattern.join('.'));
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
