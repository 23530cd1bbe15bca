import { compareSurfaces } from '../../../diff/sdk/compare.ts';
import { readNpmSurface } from '../../../diff/sdk/npm.ts';
import type { PackageArchive, Surface } from '../../../diff/sdk/package/surface.ts';
import type { Comparison } from '../../../specs/draft.ts';

export { npmCompanionsOf as companionsOf } from '../../../diff/sdk/npm.ts';

/** Steps run newest first, so the old side of one is the new side of the next. Reading is most of a step's cost. */
let lastOld: Surface | undefined;

function keyOf({ name, version, sha256, companions = [] }: Surface | PackageArchive): string {
  return [name, version, sha256, ...companions.map((companion) => companion.sha256)].join();
}

export async function compare(old: PackageArchive, next: PackageArchive): Promise<Comparison> {
  const after = lastOld && keyOf(lastOld) === keyOf(next) ? lastOld : await readNpmSurface(next);
  lastOld = await readNpmSurface(old);
  return compareSurfaces(lastOld, after);
}
