import { setImmediate } from 'node:timers/promises';
import { collectGarbage } from '../../platform/collect-garbage.ts';
import { HeadwaterError, messageOf } from '../../platform/errors.ts';
import type { TypeGraph } from '../../schema/type-graph.ts';
import type { Comparison } from '../../specs/draft.ts';
import { companionsNamedIn } from './companions.ts';
import { compareSurfaces } from './compare.ts';
import type { PackageFiles } from './package/files.ts';
import type { PackageArchive, Surface } from './package/surface.ts';
import { readTarball } from './package/tarball.ts';
import { Focus } from './typescript/focus.ts';
import { readTypeScriptSurface } from './typescript/read.ts';

/** The files of an npm package that its surface is read from. */
function isSurfaceFile(file: string): boolean {
  return /(\.[cm]?[jt]s|(^|\/)package\.json)$/.test(file) && !file.includes('node_modules/');
}

const MANY_DECLARATIONS = 20_000;

const unpacked = new WeakMap<Uint8Array, PackageFiles>();

/** An archive is asked for its companions first, and for its surface next. */
async function filesOf({ bytes }: Pick<PackageArchive, 'bytes'>): Promise<PackageFiles> {
  const files = unpacked.get(bytes) ?? (await readTarball(bytes, isSurfaceFile));
  unpacked.set(bytes, files);
  return files;
}

/** The dependencies to read along with a release. A broken one has none, and says why when it is read. */
export function npmCompanionsOf(archive: PackageArchive): Promise<[name: string, range: string][]> {
  return filesOf(archive)
    .then((files) => companionsNamedIn(archive.name, files))
    .catch(() => []);
}

/** The public surface of an npm tarball, with its full type graph unless `focus` asks for less. */
export async function readNpmSurface(archive: PackageArchive, focus?: Focus): Promise<Surface> {
  try {
    const own = await filesOf(archive);
    const installed = new Map(own);
    for (const companion of archive.companions ?? []) {
      for (const [file, bytes] of await filesOf(companion)) installed.set(companion.folder + file, bytes);
    }
    const companions = archive.companions?.map(({ folder, sha256 }) => ({ folder, sha256 }));
    const surface = readTypeScriptSurface(archive, own, installed, focus);
    unpacked.delete(archive.bytes);
    // The compiler's trees are many times the size of the surface.
    if (surface.locations.size > MANY_DECLARATIONS) {
      // Within the same turn of the event loop, V8 may still hold on to them.
      await setImmediate();
      collectGarbage();
    }
    return { ...surface, companions };
  } catch (cause) {
    // The compiler recurses, and overflows the stack on absurdly nested declarations.
    if (!(cause instanceof HeadwaterError || cause instanceof RangeError)) throw cause;
    throw new HeadwaterError('input', `Cannot read ${archive.name}@${archive.version}. ${messageOf(cause)}`, { cause });
  }
}

export async function compareNpmPackages(old: PackageArchive, next: PackageArchive): Promise<Comparison> {
  return compareSurfaces(await readNpmSurface(old), await readNpmSurface(next));
}

/** The old side of the last step. */
let lastOld: Surface | undefined;
/** The types of both its sides. */
let lastGraphs = new Map<string, TypeGraph>();

function keyOf({ name, version, sha256, companions = [] }: Surface | PackageArchive): string {
  return [name, version, sha256, ...companions.map((companion) => companion.sha256)].join();
}

/** Reading is most of the cost. Where steps are compared newest first, the release between two is read only once. */
export async function compareNpmSteps(old: PackageArchive, next: PackageArchive): Promise<Comparison> {
  const after = lastOld && keyOf(lastOld) === keyOf(next) ? lastOld : await readNpmSurface(next);
  lastOld = await readNpmSurface(old);
  lastGraphs = new Map([lastOld, after].map((surface) => [keyOf(surface), surface.graph]));
  return compareSurfaces(lastOld, after);
}

/** The old side of the last step that was compared for an application. */
let lastInFocus: { surface: Surface; focus: Focus; words: ReadonlySet<string> } | undefined;
/** The types of every such step. They are small. */
const outlines = new Map<string, TypeGraph>();

/** Leaves out what changed behind the names that are not among the `words` of an application's code. */
export async function compareNpmStepsFor(words: ReadonlySet<string>, old: PackageArchive, next: PackageArchive) {
  const read = async (archive: PackageArchive) => {
    const focus = new Focus(words, 'outline');
    return { surface: await readNpmSurface(archive, focus), focus, words };
  };
  const isRead = lastInFocus?.words === words && keyOf(lastInFocus.surface) === keyOf(next);
  const after = (isRead && lastInFocus) || (await read(next));
  const before = await read(old);
  lastInFocus = before;
  const inEither = (part: 'followed' | 'passedOver') =>
    [...new Set([...before.focus[part], ...after.focus[part]])].sort();
  const comparison = compareSurfaces(before.surface, after.surface);
  const focus = inEither('followed');
  for (const { surface } of [before, after]) outlines.set(keyOf(surface) + focus, surface.graph);
  return { comparison, focus, passedOver: inEither('passedOver') };
}

/** A run often follows the comparison of its two releases, and needs their types again. */
export async function readNpmTypes(archive: PackageArchive): Promise<TypeGraph> {
  const { focus } = archive;
  if (!focus) return lastGraphs.get(keyOf(archive)) ?? (await readNpmSurface(archive)).graph;
  const kept = focus.rest === 'outline' ? outlines.get(keyOf(archive) + focus.words) : undefined;
  return kept ?? (await readNpmSurface(archive, new Focus(new Set(focus.words), focus.rest))).graph;
}
