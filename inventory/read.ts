import type { FileSource } from '../checkout/files.ts';
import { workingTree } from '../checkout/working-tree.ts';
import { type Code, matchesIn } from '../languages/code-text.ts';
import { languageOf, PACKAGE_SYSTEMS } from '../languages/languages.ts';
import { ManifestReader } from '../languages/manifest-reader.ts';
import type { InstalledPackage } from '../languages/packages.ts';
import { unparsedCodeIn } from '../languages/unparsed-code.ts';
import { type Catalog, isSdkIn } from '../providers/catalog.ts';
import { hostsIn } from './hosts.ts';
import type { Inventory } from './inventory.ts';
import { pinsOf } from './pins.ts';
import { providersInUse } from './providers-in-use.ts';
import { sdkFinder, undeclared } from './sdk-imports.ts';
import { credentialsIn, isApplicationSettings, isEnvExample } from './settings.ts';
import { webhookUses } from './webhooks.ts';

const SETTING = /_(?:KEY|TOKEN|SECRET|URL|HOST|BASE|ENDPOINT)\b(?<=\b([A-Z][A-Z0-9_]{1,80}))/g;

/** What a repository uses. `repository` is a folder, or its files as `workingTree` or `gitRevision` gives them. */
export async function readInventory(repository: string | FileSource, catalog: Catalog): Promise<Inventory> {
  const source = typeof repository === 'string' ? workingTree(repository) : repository;
  const reader = new ManifestReader(source);
  const declared = await declaredPackages(reader, catalog);

  const sdkOf = sdkFinder(catalog, declared, source.paths);
  const mentions = new Set<string>();
  const files = textsOf(source, (file) => languageOf(file) !== undefined || isEnvExample(file)).map((code) => {
    const imports = languageOf(code.path)?.importsIn(code) ?? [];
    for (const { name } of imports) mentions.add(name);
    for (const [, setting = ''] of matchesIn(code, SETTING)) mentions.add(setting);
    return { ...code, sdks: imports.flatMap((found) => sdkOf(code.path, found) ?? []) };
  });
  const imported = files.flatMap(({ sdks }) => sdks);
  const withSettings = [...files, ...textsOf(source, isApplicationSettings)];
  const signs = {
    packages: [...declared, ...undeclared(imported, declared, catalog)],
    hosts: withSettings.flatMap((code) => hostsIn(code, catalog)),
    credentials: withSettings.flatMap((code) => credentialsIn(code, catalog)),
    webhooks: webhookUses(files, catalog),
    mentions: [...mentions].sort(),
  };

  const providers = providersInUse(catalog, signs, imported);
  const versions = await Promise.all(
    providers
      .filter(({ apiVersion }) => apiVersion)
      .map((provider) => {
        const using = files.map((code) => ({
          ...code,
          importedAt: code.sdks
            .filter((sdk) => sdk.provider === provider.id && isSdkIn(catalog, sdk))
            .map(({ index }) => index),
        }));
        return pinsOf(provider, using, source);
      }),
  );
  return {
    ...signs,
    pins: versions.flatMap(({ pins }) => pins),
    unpinnedClients: versions.flatMap(({ unpinnedClients }) => unpinnedClients),
    unparsed: unparsedCodeIn(source),
    providers,
    catalogued: catalog.providers.map(({ id }) => id),
    unread: [...new Set(reader.unread)],
    unusable: [...reader.unusable],
    warnings: [...new Set(reader.warnings)],
  };
}

async function declaredPackages(reader: ManifestReader, catalog: Catalog): Promise<InstalledPackage[]> {
  const declared: InstalledPackage[][] = [];
  for (const { ecosystem, manifestFiles, loadManifests } of PACKAGE_SYSTEMS) {
    if (!reader.source.paths.some((file) => manifestFiles.test(file))) continue;
    const providerOf = (name: string) => catalog.byPackage(ecosystem, name)?.id;
    // A related package that only another package needs says nothing more than that one does.
    const isSdk = (name: string) => isSdkIn(catalog, { ecosystem, name });
    const packages = (await loadManifests()).packagesIn(reader, isSdk);
    declared.push(packages.map((found) => ({ ...found, provider: providerOf(found.name) })));
  }
  return declared.flat();
}

function textsOf(source: FileSource, isWanted: (file: string) => boolean): Code[] {
  return source.paths.flatMap((file) => {
    const language = languageOf(file);
    const text = isWanted(file) ? source.read(file) : undefined;
    return text ? [{ path: file, language, text }] : [];
  });
}
