// Which of the catalog's SDKs the code imports, whether or not a manifest names them.
import path from 'node:path';
import { ecosystemOf } from '../checkout/files.ts';
import { VERSIONING } from '../languages/versions.ts';
import type { Catalog } from '../providers/catalog.ts';
import { moduleOf, normalName } from '../providers/package-names.ts';
import type { Import } from './imports.ts';
import type { InstalledPackage } from './inventory.ts';

export type ImportedSdk = Pick<InstalledPackage, 'ecosystem' | 'name' | 'range' | 'file' | 'provider'> &
  Pick<Import, 'index'>;

/** Gives the SDK that an import in a file names, if it names one. */
export function sdkFinder(catalog: Catalog, declared: InstalledPackage[], paths: readonly string[]) {
  const aliases = new Map(declared.map(({ alias, name }) => [alias, name]));
  // An application's own `github/` is not the SDK of that name, unless the SDK is declared too.
  const ownModules = new Set(paths.map((file) => /(\w+)(?:\/__init__)?\.py$/.exec(file)?.[1]));
  const pythonSdks = catalog.providers
    .flatMap(({ packages }) => packages.filter(({ ecosystem }) => ecosystem === 'pypi'))
    .map((sdk) => ({ name: normalName('pypi', sdk.name), module: moduleOf(sdk) }))
    .filter(({ name, module }) => !ownModules.has(module) || declared.some((found) => found.name === name));
  const packageOf = {
    npm: (imported: string) => aliases.get(imported) ?? imported,
    pypi: (imported: string) => pythonSdks.find(({ module }) => `${imported}.`.startsWith(`${module}.`))?.name,
  };
  return (file: string, { name: imported, range, index }: Import): ImportedSdk | undefined => {
    const ecosystem = ecosystemOf(file);
    const name = packageOf[ecosystem](imported);
    const provider = name && catalog.byPackage(ecosystem, name)?.id;
    return provider ? { ecosystem, name, range, file, provider, index } : undefined;
  };
}

/** SDKs that no manifest names, as in a lone script, or a Deno function whose import carries the version. */
export function undeclared(imported: ImportedSdk[], declared: InstalledPackage[]): InstalledPackage[] {
  const named = new Set(declared.map(({ ecosystem, name }) => `${ecosystem} ${name}`));
  const found = new Map<string, InstalledPackage>();
  for (const { index, ...sdk } of imported) {
    if (!sdk.range && named.has(`${sdk.ecosystem} ${sdk.name}`)) continue;
    const workspace = sdk.range ? path.posix.dirname(sdk.file) : '.';
    const version = sdk.range && VERSIONING.npm.isVersion(sdk.range) ? sdk.range : undefined;
    const key = `${sdk.ecosystem} ${sdk.name} ${workspace}`;
    if (!found.has(key)) found.set(key, { ...sdk, version, workspace, direct: true });
  }
  return [...found.values()];
}
