import { HeadwaterError, messageOf } from '../../platform/errors.ts';
import type { TypeGraph } from '../../schema/type-graph.ts';
import type { Comparison } from '../../specs/draft.ts';
import { compareSurfaces } from './compare.ts';
import type { PackageArchive, Surface } from './package/surface.ts';
import { readPythonArchive } from './python/archive.ts';
import { outlineReader } from './python/outline.ts';
import { pythonParser } from './python/parser.ts';
import { pythonSurface } from './python/surface.ts';

/** The public surface of a wheel or an sdist, with its full type graph. Its code is parsed and never run. */
export async function readPypiSurface(archive: PackageArchive): Promise<Surface> {
  return read(archive, outlineReader(await pythonParser()));
}

export async function comparePypiPackages(old: PackageArchive, next: PackageArchive): Promise<Comparison> {
  const readOutline = outlineReader(await pythonParser());
  const before = await read(old, readOutline);
  return compareSurfaces(before, await read(next, readOutline, before.graph));
}

async function read(archive: PackageArchive, readOutline: ReturnType<typeof outlineReader>, earlier?: TypeGraph) {
  try {
    return pythonSurface(archive, await readPythonArchive(archive.bytes), readOutline, earlier);
  } catch (cause) {
    // Absurdly nested code overflows the stack.
    if (!(cause instanceof HeadwaterError || cause instanceof RangeError)) throw cause;
    throw new HeadwaterError('input', `Cannot read ${archive.name} ${archive.version}. ${messageOf(cause)}`, { cause });
  }
}
