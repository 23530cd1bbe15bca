import { readPythonArchive } from './python/archive.ts';
import { outlineReader } from './python/outline.ts';
import { pythonParser } from './python/parser.ts';
import { pythonSurface } from './python/surface.ts';
import type { PackageArchive, Surface } from './surface.ts';

/** The public surface of a wheel or an sdist. Its code is parsed and never run. */
export async function readPypiSurface(archive: PackageArchive): Promise<Surface> {
  const [files, parser] = await Promise.all([readPythonArchive(archive.bytes), pythonParser()]);
  return pythonSurface(archive, files, outlineReader(parser));
}
