import type { Ecosystem, ProviderPackage } from '../schema/provider.ts';
import { WATCHED_ECOSYSTEMS } from '../schema/vocabulary.ts';
import { normalizePypiName } from '../text/pypi-name.ts';

const lowerCase = (name: string) => name.toLowerCase();

const NORMAL_NAMES: Partial<Record<Ecosystem, (name: string) => string>> = {
  pypi: normalizePypiName,
  // Each major release of a Go module has a path of its own.
  go: (name) => name.replace(/\/v\d+$/, ''),
  packagist: lowerCase,
  nuget: lowerCase,
};

/** What code imports, by each ecosystem's convention. Elsewhere it is the package's name. */
const USUAL_MODULES: Partial<Record<Ecosystem, (name: string) => string>> = {
  pypi: (name) => normalizePypiName(name).replaceAll('-', '_'),
  cargo: (name) => name.replaceAll('-', '_'),
  maven: (name) => name.replace(/:.*/, ''),
};

/** One spelling for all those that the registry takes for the same package. */
export function normalName(ecosystem: Ecosystem, name: string): string {
  return NORMAL_NAMES[ecosystem]?.(name) ?? name;
}

/** Equal for two spellings of one package. */
export function packageKey(ecosystem: Ecosystem, name: string): string {
  return `${ecosystem}:${normalName(ecosystem, name)}`;
}

/** What code imports to use a package. */
export function moduleOf({ ecosystem, name, module }: ProviderPackage): string {
  return module ?? USUAL_MODULES[ecosystem]?.(name) ?? name;
}

export function isWatchable(ecosystem: Ecosystem): ecosystem is (typeof WATCHED_ECOSYSTEMS)[number] {
  return WATCHED_ECOSYSTEMS.some((watched) => watched === ecosystem);
}
