import path from 'node:path';
import type { Catalog } from '../../providers/catalog.ts';
import { moduleOf, normalName } from '../../providers/package-names.ts';
import type { Provider } from '../../schema/provider.ts';
import { type Code, matchesIn, placeOf } from './code-text.ts';
import { type FileSource, languageOf } from './files.ts';
import { hostsIn } from './hosts.ts';
import { type Import, importsIn } from './imports.ts';
import type { InstalledPackage, Inventory } from './inventory.ts';
import { npmPackages } from './npm/packages.ts';
import { pinsOf } from './pins.ts';
import { pythonPackages } from './python/packages.ts';
import { Reading } from './reading.ts';
import { VERSIONING } from './versions.ts';
import { workingTree } from './working-tree.ts';

/** These name a deployment's hosts and settings, and by convention hold no secret. */
const SETTINGS_EXAMPLE = /(?:^|\/)\.?env\.(?:\w+\.)?(?:example|sample|template)$/;
const SETTING = /_(?:KEY|TOKEN|SECRET|URL|HOST|BASE|ENDPOINT)\b(?<=\b([A-Z][A-Z0-9_]{1,80}))/g;

/** What a repository uses. `repository` is a folder, or its files as `workingTree` or `gitRevision` gives them. */
export function readInventory(repository: string | FileSource, catalog: Catalog): Inventory {
  const source = typeof repository === 'string' ? workingTree(repository) : repository;
  const reading = new Reading(source);
  const declared = [
    ...npmPackages(reading, (name) => catalog.byPackage('npm', name) !== undefined),
    ...pythonPackages(reading, (name) => catalog.byPackage('pypi', name) !== undefined),
  ].map((found) => ({ ...found, provider: catalog.byPackage(found.ecosystem, found.name)?.id }));

  const sdkOf = sdkFinder(catalog, declared, source.paths);
  const files = codeOf(source).map((code) => {
    const imports = code.language ? importsIn(code) : [];
    return { ...code, imports, sdks: imports.flatMap((found) => sdkOf(code, found) ?? []) };
  });
  const packages = [
    ...declared,
    ...undeclared(
      files.flatMap(({ sdks }) => sdks),
      declared,
    ),
  ];
  const hosts = files.flatMap((code) => hostsIn(code, catalog));
  const webhooks = webhookUses(files, catalog);
  const used = new Set(
    [...packages, ...hosts, ...webhooks.filter(({ certain }) => certain)].map(({ provider }) => provider),
  );
  const providers = catalog.providers.filter(({ id }) => used.has(id));
  const versions = providers.flatMap((provider) => {
    const importedAt = ({ sdks }: (typeof files)[number]) =>
      sdks.filter((sdk) => sdk.provider === provider.id).map(({ index }) => index);
    const using = () => files.map((code) => ({ ...code, importedAt: importedAt(code) }));
    return provider.apiVersion ? [pinsOf(provider, provider.apiVersion, using())] : [];
  });
  const mentions = files.flatMap((code) => [
    ...code.imports.map(({ name }) => name),
    ...Array.from(matchesIn(code, SETTING), ([, name = '']) => name),
  ]);
  return {
    packages,
    hosts,
    pins: versions.flatMap(({ pins }) => pins),
    unpinnedClients: versions.flatMap(({ unpinnedClients }) => unpinnedClients),
    webhooks: webhooks.map(({ certain, ...use }) => use),
    mentions: [...new Set(mentions)].sort(),
    providers,
    catalogued: catalog.providers.map(({ id }) => id),
    unread: [...new Set(reading.unread)],
    warnings: [...new Set(reading.warnings)],
  };
}

function codeOf(source: FileSource): Code[] {
  return source.paths.flatMap((file) => {
    const language = languageOf(file);
    const text = language || SETTINGS_EXAMPLE.test(file) ? source.read(file) : undefined;
    return text ? [{ path: file, language, text }] : [];
  });
}

type ImportedSdk = Pick<InstalledPackage, 'ecosystem' | 'name' | 'range' | 'file' | 'provider'> & Pick<Import, 'index'>;

/** Gives the catalog's SDK that an import names, if it names one. */
function sdkFinder(catalog: Catalog, declared: InstalledPackage[], paths: readonly string[]) {
  const aliases = new Map(declared.map(({ alias, name }) => [alias, name]));
  const isDeclared = (name: string) => declared.some((found) => found.name === normalName('pypi', name));
  // An application's own `box.py` or `github/` is not the SDK of that name.
  const isOwn = (module: string) =>
    paths.some((file) => `/${file}`.endsWith(`/${module}.py`) || `/${file}`.endsWith(`/${module}/__init__.py`));
  const pythonSdks = catalog.providers
    .flatMap(({ packages }) => packages.filter(({ ecosystem }) => ecosystem === 'pypi'))
    .map((sdk) => ({ name: sdk.name, module: moduleOf(sdk) }));
  const foreign = new Map<string, boolean>();
  return ({ path: file, language }: Code, { name: imported, range, index }: Import): ImportedSdk | undefined => {
    const ecosystem = language === 'python' ? 'pypi' : 'npm';
    let name = aliases.get(imported) ?? imported;
    if (ecosystem === 'pypi') {
      const sdk = pythonSdks.find(({ module }) => `${imported}.`.startsWith(`${module}.`));
      if (sdk && !foreign.has(sdk.name)) foreign.set(sdk.name, isDeclared(sdk.name) || !isOwn(sdk.module));
      name = sdk && foreign.get(sdk.name) ? normalName('pypi', sdk.name) : '';
    }
    const provider = catalog.byPackage(ecosystem, name)?.id;
    return provider ? { ecosystem, name, range, file, provider, index } : undefined;
  };
}

/** SDKs that no manifest names, as in a lone script, or a Deno function whose import carries the version. */
function undeclared(imported: ImportedSdk[], declared: InstalledPackage[]): InstalledPackage[] {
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

/** Providers share signature headers, as in Standard Webhooks, so a use is `certain` only in a file that names one. */
function webhookUses(files: Code[], catalog: Catalog) {
  const senders = new Map<string, Provider[]>();
  for (const provider of catalog.providers) {
    const [name] =
      Object.entries(provider.webhooks?.headers ?? {}).find(([, value]) => value.includes('{signature}')) ?? [];
    if (name) senders.set(name.toLowerCase(), [...(senders.get(name.toLowerCase()) ?? []), provider]);
  }
  // Django and FastAPI spell a header with `_`.
  const header = new RegExp(`(?:\\b|HTTP_)(${[...senders.keys()].join('|').replaceAll('-', '[-_]')})(?![\\w-])`, 'gi');
  return files.flatMap((code) => {
    const [match] = /signature|hmac/i.test(code.text) ? matchesIn(code, header) : [];
    const providers = senders.get(match?.[1]?.toLowerCase().replaceAll('_', '-') ?? '') ?? [];
    return providers.map(({ id }) => {
      const certain = code.text.toLowerCase().includes(id) || code.path.toLowerCase().includes(id);
      return { provider: id, certain, ...placeOf(code, match?.index ?? 0) };
    });
  });
}
