// Reading the manifests of an ecosystem whose packages are listed but never installed or run.
import path from 'node:path';
import { foldersAbove } from '../checkout/files.ts';
import { normalName } from '../providers/package-names.ts';
import type { Ecosystem } from '../schema/provider.ts';
import type { Manifests } from './language.ts';
import type { ManifestReader } from './manifest-reader.ts';
import type { InstalledPackage } from './packages.ts';
import { numberedVersioning } from './versions.ts';

export type NamedDependency = Pick<InstalledPackage, 'name' | 'version' | 'range'> & { direct?: boolean };

export interface ManifestFormat {
  files: RegExp;
  /** `above` gives the text of each file with that path in the manifest's folder or above, nearest first. */
  read(text: string, above: (name: string) => string[]): NamedDependency[];
  /** The folder whose code gets the packages, from the manifest's own. */
  projectFolder?: string;
  /** The nearest one in the manifest's folder or above gives the exact versions. */
  lockfile?: { name: string; read(text: string): NamedDependency[] };
}

export function manifestsOf(ecosystem: Ecosystem, formats: readonly ManifestFormat[]): Manifests {
  return {
    packagesIn(reader, isWanted) {
      const found = formats.flatMap((format) =>
        reader.source.paths
          .filter((file) => format.files.test(file))
          .flatMap((file) => packagesOfManifest(ecosystem, format, file, reader)),
      );
      const named = new Set(found.filter(({ direct }) => direct).map(({ name }) => name));
      const kept = found.filter(({ name, direct }) => direct || (!named.has(name) && isWanted(name)));
      return [...new Map(kept.map((each) => [`${each.workspace} ${each.name}`, each])).values()];
    },
  };
}

function packagesOfManifest(
  ecosystem: Ecosystem,
  { read, lockfile, projectFolder = '.' }: ManifestFormat,
  file: string,
  reader: ManifestReader,
): InstalledPackage[] {
  const filesAbove = (name: string) =>
    foldersAbove(file)
      .map((folder) => path.posix.join(folder, name))
      .filter((other) => reader.has(other));
  const above = (name: string) => filesAbove(name).flatMap((other) => reader.lockfile(other, (text) => text) ?? []);
  const normal = (all: NamedDependency[] = []) =>
    all.map((each) => ({ ...each, ecosystem, name: normalName(ecosystem, each.name) }));

  const workspace = path.posix.join(path.posix.dirname(file), projectFolder);
  const stated = normal(reader.manifest(file, (text) => read(text, above)));
  const [lock = ''] = lockfile ? filesAbove(lockfile.name) : [];
  const locked = normal(lockfile && reader.lockfile(lock, lockfile.read));
  const direct = stated.map((each) => {
    const version = lockedVersionOf(each, locked);
    return { direct: true, ...each, workspace, ...(version ? { version, file: lock } : { file }) };
  });
  const others = locked.map((each) => ({ ...each, direct: false, workspace: path.posix.dirname(lock), file: lock }));
  return [...direct, ...others];
}

/** Where a lockfile has several releases of a package, the lowest that the range allows. */
function lockedVersionOf({ name, range = '' }: NamedDependency, locked: NamedDependency[]): string | undefined {
  const { compare, satisfies } = numberedVersioning;
  const versions = locked.flatMap((each) => (each.name === name ? (each.version ?? []) : [])).sort(compare);
  return versions.find((version) => satisfies(version, range)) ?? versions.at(-1);
}

/** For a format in which a bare version means exactly that release. */
export function versionOrRange(written = ''): Pick<NamedDependency, 'version' | 'range'> {
  if (numberedVersioning.isVersion(written)) return { version: written.replace(/^v/, '') };
  return /\d/.test(written) && !written.includes('$') ? { range: written } : {};
}
