// One side of an upgrade: the release, and the packages that its types come from.
import { isBuiltin } from 'node:module';
import semver from 'semver';
import { libraryImportedAs } from '../../../../libraries/lookup.ts';
import type { InstalledPackage } from '../../../packages.ts';
import { type ImportMode, importModeIn, type PackageFolders } from './package-folders.ts';
import { NpmRelease, SCRIPT_FILE } from './release.ts';
import type { ReleaseStore, WantedRelease } from './store.ts';

export interface PackageSupply {
  store: ReleaseStore;
  folders: PackageFolders;
  /** The application's own copy of a package. */
  installed(name: string): InstalledPackage | undefined;
}

export function splitSpecifier(specifier: string): { name: string; subpath: string } {
  const [, name = '', subpath = ''] = /^((?:@[^/]+\/)?[^/]*)(.*)$/s.exec(specifier) ?? [];
  return { name, subpath };
}

const typesPackageOf = (name: string) => `@types/${name.replace(/^@(.*)\//, '$1__')}`;

/** DefinitelyTyped numbers its packages after the releases that they describe. Another major's would mislead. */
function describing({ manifest: { name, version } }: NpmRelease): WantedRelease {
  const { major = 0, minor = 0 } = semver.parse(version) ?? {};
  return { name: typesPackageOf(name), range: major > 0 ? `${major}` : `0.${minor}` };
}

/** A framework's declarations are many times an SDK's, and are the same on both sides. */
function isFramework(name: string): boolean {
  const library = libraryImportedAs('npm', name);
  return Boolean(library?.exports ?? library?.router);
}

export class UpgradeSide {
  /** The dependencies whose types were needed and could not be had. */
  readonly lacking = new Set<string>();
  readonly hasOwnTypes: boolean;

  constructor(
    readonly release: NpmRelease,
    private readonly supply: PackageSupply,
  ) {
    this.hasOwnTypes = [...release.files.keys()].some((file) => /^(?!.*node_modules\/).*\.d\.[cm]?ts$/.test(file));
  }

  /** What the application gets by importing the package: its types, those in `@types`, or else its JavaScript. */
  entry(subpath: string, mode: ImportMode): string | undefined {
    const { folders, store } = this.supply;
    const own = folders.typesOf(this.release, subpath, mode);
    if (own) return own;
    const script =
      folders.entryOf(this.release, subpath, 'script', mode) ??
      folders.entryOf(this.release, subpath, 'script', 'import');
    if (this.hasOwnTypes && (!script || folders.typesOf(this.release, '', mode))) return script;
    const described = store.ask(describing(this.release));
    if (!described) return undefined;
    return (described instanceof NpmRelease && folders.typesOf(described, subpath, mode)) || script;
  }

  /** A package that the application shares with the release, such as a schema library whose values it passes in. */
  peer(specifier: string, mode: ImportMode): string | undefined {
    const { name } = splitSpecifier(specifier);
    const isShared = Object.hasOwn(this.release.manifest.peerDependencies, name) && this.supply.installed(name);
    return isShared ? this.#dependency(this.release, specifier, mode) : undefined;
  }

  /** For an import in a package's file. */
  resolve(from: string, specifier: string): string | undefined {
    const { folders } = this.supply;
    const mode = importModeIn(from);
    const importer = folders.locate(from)?.release;
    if (!importer || isBuiltin(specifier)) return undefined;
    const inside = folders.within(from, specifier, mode);
    if (inside || /^[.#/]/.test(specifier) || SCRIPT_FILE.test(from)) return inside;
    const { name, subpath } = splitSpecifier(specifier);
    return name === this.release.manifest.name
      ? this.entry(subpath, mode)
      : this.#dependency(importer, specifier, mode);
  }

  #typesIn(wanted: WantedRelease, subpath: string, mode: ImportMode): string | undefined {
    const release = this.supply.store.ask(wanted);
    if (release === 'unreachable') this.lacking.add(wanted.name);
    return release instanceof NpmRelease ? this.supply.folders.typesOf(release, subpath, mode) : undefined;
  }

  #dependency(importer: NpmRelease, specifier: string, mode: ImportMode): string | undefined {
    const { name, subpath } = splitSpecifier(specifier);
    const declaredTypes = this.#wantedBy(importer, typesPackageOf(name));
    const wanted = declaredTypes ?? this.#wantedBy(importer, name);
    const release = wanted && this.supply.store.ask(wanted);
    const isOutsideRegistry = !wanted && Object.hasOwn(importer.manifest.dependencies, name);
    if (typeof release === 'string' || isOutsideRegistry) this.lacking.add(declaredTypes?.name ?? name);
    if (!(release instanceof NpmRelease)) return undefined;
    const own = this.supply.folders.typesOf(release, subpath, mode);
    return own ?? (declaredTypes ? undefined : this.#typesIn(describing(release), subpath, mode));
  }

  /** The application's copy where that fits, as a package manager would share it. Only the registry's are fetched. */
  #wantedBy({ manifest }: NpmRelease, alias: string): WantedRelease | undefined {
    const own = { ...manifest.optionalDependencies, ...manifest.dependencies };
    const isPeer = !Object.hasOwn(own, alias);
    if (isPeer && (!Object.hasOwn(manifest.peerDependencies, alias) || isFramework(alias))) return undefined;
    const declared = (isPeer ? manifest.peerDependencies : own)[alias]?.replace(/^latest$/, '') || '*';
    const [, name = alias, range = declared] = /^npm:(.+)@(.+)$/.exec(declared) ?? [];
    if (semver.validRange(range) === null) return undefined;
    const copy = this.supply.installed(name);
    const installed = semver.validRange(copy?.version ?? copy?.range ?? 'none') && (copy?.version ?? copy?.range);
    const fits = installed && (isPeer ? semver.intersects(installed, range) : semver.subset(installed, range));
    return { name, range: fits ? installed : range };
  }
}
