// Which of the catalog's SDKs the code imports, whether or not a manifest names them.
import path from 'node:path';
import type { PackageImport } from '../languages/language.ts';
import { languageOf, languagesOf, packageSystemOf } from '../languages/languages.ts';
import type { InstalledPackage } from '../languages/packages.ts';
import { type Catalog, isSdkIn } from '../providers/catalog.ts';
import type { Ecosystem } from '../schema/provider.ts';

export type ImportedSdk = Pick<InstalledPackage, 'ecosystem' | 'name' | 'range' | 'file' | 'provider'> &
  Pick<PackageImport, 'index'>;

/** Gives the SDK that an import in a file names, if it names one. */
export function sdkFinder(catalog: Catalog, declared: InstalledPackage[], paths: readonly string[]) {
  const known = catalog.providers.flatMap(({ packages }) => packages);
  const finders = new Map(
    languagesOf(paths).map((language) => {
      const isOwn = ({ ecosystem }: { ecosystem: Ecosystem }) => ecosystem === language.packages.ecosystem;
      return [
        language,
        language.packageFinder({
          sdks: known.filter(isOwn),
          declared: declared.filter(isOwn),
          paths: paths.filter((file) => languageOf(file) === language),
        }),
      ];
    }),
  );
  return (file: string, { name: imported, range, index }: PackageImport): ImportedSdk | undefined => {
    const language = languageOf(file);
    const name = language && finders.get(language)?.(imported);
    if (!name) return undefined;
    const { ecosystem } = language.packages;
    const provider = catalog.byPackage(ecosystem, name)?.id;
    return provider ? { ecosystem, name, range, file, provider, index } : undefined;
  };
}

/** SDKs that no manifest names, as in a lone script, or a Deno function whose import carries the version. */
export function undeclared(
  imported: ImportedSdk[],
  declared: InstalledPackage[],
  catalog: Catalog,
): InstalledPackage[] {
  const named = new Set(declared.map(({ ecosystem, name }) => `${ecosystem} ${name}`));
  const found = new Map<string, InstalledPackage>();
  for (const { index, ...sdk } of imported) {
    // A related package that no manifest names comes with one that is named.
    if (!sdk.range && (named.has(`${sdk.ecosystem} ${sdk.name}`) || !isSdkIn(catalog, sdk))) continue;
    const workspace = sdk.range ? path.posix.dirname(sdk.file) : '.';
    const version = sdk.range && packageSystemOf(sdk.ecosystem).versioning.isVersion(sdk.range) ? sdk.range : undefined;
    const key = `${sdk.ecosystem} ${sdk.name} ${workspace}`;
    if (!found.has(key)) found.set(key, { ...sdk, version, workspace, direct: true });
  }
  return [...found.values()];
}
