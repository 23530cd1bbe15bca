import { compareSurfaces } from '../../../diff/sdk/compare.ts';
import { readNpmSurface } from '../../../diff/sdk/npm.ts';
import type { PackageArchive, Surface } from '../../../diff/sdk/surface.ts';
import type { Comparison } from '../../../schema/draft.ts';

/** Steps run newest first, so the old side of one is the new side of the next. Reading is most of a step's cost. */
let lastOld: Surface | undefined;

function isOf(surface: Surface | undefined, { name, version, sha256 }: PackageArchive): surface is Surface {
  return surface?.sha256 === sha256 && surface.name === name && surface.version === version;
}

export async function compare(old: PackageArchive, next: PackageArchive): Promise<Comparison> {
  const after = isOf(lastOld, next) ? lastOld : await readNpmSurface(next);
  lastOld = await readNpmSurface(old);
  return compareSurfaces(lastOld, after);
}
