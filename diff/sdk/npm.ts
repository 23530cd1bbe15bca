import type { Comparison } from '../../schema/draft.ts';
import { HeadwaterError, messageOf } from '../../schema/errors.ts';
import { compareSurfaces } from './compare.ts';
import type { PackageArchive, Surface } from './surface.ts';
import { readTarball } from './tarball.ts';
import { readTypeScriptSurface } from './typescript/read.ts';

/** The files of an npm package that its surface is read from. */
function isSurfaceFile(file: string): boolean {
  return /(\.[cm]?[jt]s|(^|\/)package\.json)$/.test(file) && !file.includes('node_modules/');
}

/** The public surface of an npm tarball, with its full type graph. */
export async function readNpmSurface(archive: PackageArchive): Promise<Surface> {
  try {
    return readTypeScriptSurface(archive, await readTarball(archive.bytes, isSurfaceFile));
  } catch (cause) {
    // The compiler recurses, and overflows the stack on absurdly nested declarations.
    if (!(cause instanceof HeadwaterError || cause instanceof RangeError)) throw cause;
    throw new HeadwaterError('input', `Cannot read ${archive.name}@${archive.version}. ${messageOf(cause)}`, { cause });
  }
}

export async function compareNpmPackages(old: PackageArchive, next: PackageArchive): Promise<Comparison> {
  return compareSurfaces(await readNpmSurface(old), await readNpmSurface(next));
}
