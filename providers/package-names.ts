import type { Ecosystem, ProviderPackage } from '../schema/provider.ts';
import { WATCHED_ECOSYSTEMS } from '../schema/vocabulary.ts';
import { normalizePypiName } from '../text/pypi-name.ts';

/** The registry's own spelling of a name. */
export function normalName(ecosystem: Ecosystem, name: string): string {
  return ecosystem === 'pypi' ? normalizePypiName(name) : name;
}

/** Equal for two spellings of one package. */
export function packageKey(ecosystem: Ecosystem, name: string): string {
  return `${ecosystem}:${normalName(ecosystem, name)}`;
}

/** What code imports to use a package. */
export function moduleOf({ ecosystem, name, module }: ProviderPackage): string {
  return module ?? (ecosystem === 'pypi' ? normalName(ecosystem, name).replaceAll('-', '_') : name);
}

export function isWatchable(ecosystem: Ecosystem): ecosystem is (typeof WATCHED_ECOSYSTEMS)[number] {
  return WATCHED_ECOSYSTEMS.some((watched) => watched === ecosystem);
}
