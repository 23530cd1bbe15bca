// Many SDKs keep their API's types in other packages of the same provider. Those are read along with the release.
import semver from 'semver';
import { type PackageFiles, textOfPackageFile } from './package/files.ts';
import type { PackageArchive } from './package/surface.ts';
import { dependenciesOf, isOfFamily, readManifest } from './typescript/manifest.ts';

const MAX_COMPANIONS = 24;
const IMPORTED = /(?:from|import)[\s(]*['"](@[\w.~-]+\/[\w.~-]+)/g;

/** The dependencies of the package's own family that its declarations import, each with its range. */
export function companionsNamedIn(name: string, files: PackageFiles): [name: string, range: string][] {
  const family = Object.entries(dependenciesOf(readManifest(files))).filter(([other]) => isOfFamily(name, other));
  const declarations = family.length > 0 ? [...files.keys()].filter((file) => /\.d\.[cm]?ts$/.test(file)) : [];
  const imports = declarations.flatMap((file) => [...(textOfPackageFile(files, file) ?? '').matchAll(IMPORTED)]);
  const imported = new Set(imports.map(([, other]) => other));
  return family.filter(([other, range]) => imported.has(other) && semver.validRange(range)).sort();
}

export interface CompanionSource<File> {
  companionsOf(archive: PackageArchive): Promise<[name: string, range: string][]>;
  /** Undefined when there is no such release to be had. */
  fetch(name: string, wanted: string): Promise<File | undefined>;
}

/**
 * A release's companions and theirs, laid out as npm would. As in an upgrade, one of the `earlier` release stays where
 * the range allows it. Any other is the lowest version in its range, which does not change with time.
 */
export async function gatherCompanions<File extends PackageArchive>(
  release: PackageArchive,
  source: CompanionSource<File>,
  earlier: readonly File[] = [],
): Promise<(File & { folder: string })[]> {
  const placed = new Map<string, File & { folder: string }>();
  const queue: (PackageArchive & { folder: string })[] = [{ ...release, folder: '' }];
  for (const parent of queue) {
    const missing = (await source.companionsOf(parent)).flatMap(([name, range]) => {
      const hoisted = placed.get(`node_modules/${name}/`);
      if (name === release.name || (hoisted && semver.satisfies(hoisted.version, range))) return [];
      return { name, range, folder: `${hoisted ? parent.folder : ''}node_modules/${name}/` };
    });
    const fetched = missing.slice(0, MAX_COMPANIONS - placed.size).map(async ({ name, range, folder }) => {
      const file =
        earlier.find((kept) => kept.name === name && semver.satisfies(kept.version, range)) ??
        (await source.fetch(name, String(semver.minVersion(range)))) ??
        (await source.fetch(name, range));
      return file ? [{ ...file, folder }] : [];
    });
    for (const companion of (await Promise.all(fetched)).flat()) {
      placed.set(companion.folder, companion);
      queue.push(companion);
    }
  }
  return [...placed.values()];
}
