import type { Ecosystem, ProviderPackage } from '../schema/provider.ts';

/** The registry's own spelling of a name. PyPI ignores case and treats `-`, `_` and `.` alike (PEP 503). */
export function normalName(ecosystem: Ecosystem, name: string): string {
  return ecosystem === 'pypi' ? name.toLowerCase().replace(/[-_.]+/g, '-') : name;
}

/** Equal for two spellings of one package. */
export function packageKey(ecosystem: Ecosystem, name: string): string {
  return `${ecosystem}:${normalName(ecosystem, name)}`;
}

/** What code imports to use a package. */
export function moduleOf({ ecosystem, name, module }: ProviderPackage): string {
  return module ?? (ecosystem === 'pypi' ? normalName(ecosystem, name).replaceAll('-', '_') : name);
}
