import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import type { Ecosystem, Provider } from '../schema/provider.ts';
import { decodeText } from '../text/decode.ts';
import { compiledCatalog, type IdentifiedFile } from './compiled.ts';
import { isWatchable, normalName, packageKey } from './package-names.ts';

export interface Catalog {
  /** In the order of their ids. */
  providers: readonly Provider[];
  byId(id: string): Provider | undefined;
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
    for (const { ecosystem, name } of provider.packages) packages.set(packageKey(ecosystem, name), provider);
    for (const host of provider.hosts) hosts.set(host, provider);
  }
  return {
    providers: [...ids.values()].sort((a, b) => (a.id < b.id ? -1 : 1)),
    byId: (id) => ids.get(id),
    byPackage: (ecosystem, name) => packages.get(packageKey(ecosystem, name)),
    byHost: (host) => hosts.get(hostPatterns(host).find((pattern) => hosts.has(pattern)) ?? ''),
  };
}

/** `a.b.c` gives `a.b.c`, `*.b.c` and `*.c`. */
function hostPatterns(host: string): string[] {
  const labels = host.toLowerCase().split('.');
  return labels.map((_, start) => (start === 0 ? labels : ['*', ...labels.slice(start)]).join('.'));
}

function complete({ sources = [], packages = [], hosts = [], ...rest }: IdentifiedFile): Provider {
  const implied = packages
    .filter(({ ecosystem, name }) => !sources.some(({ kind, location }) => kind === ecosystem && location === name))
    // As `watch` stores it, or a subscription would watch the package a second time.
    .flatMap(({ ecosystem, name }) =>
      isWatchable(ecosystem) ? { kind: ecosystem, location: normalName(ecosystem, name) } : [],
    );
  return { ...rest, sources: [...sources, ...implied], packages, hosts };
}
