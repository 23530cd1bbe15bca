// Fetches two releases and compares them, and knows which of the two is at fault when that fails.
import { gatherCompanions } from '../../../diff/sdk/companions.ts';
import type { PackageArchive } from '../../../diff/sdk/package/surface.ts';
import type { PackageFile } from '../../../net/package-cache.ts';
import type { ListingFormat, PackageIndex, PackageRelease } from '../../../net/package-index.ts';
import { HeadwaterError } from '../../../platform/errors.ts';
import type { Citation } from '../../../schema/changespec.ts';
import type { Comparison } from '../../../specs/draft.ts';
import type { VersionPair } from './history.ts';
import type { ReleaseContext } from './state.ts';

export interface BrokenRelease {
  broken: string;
  error: unknown;
}

export interface ComparedPair {
  comparison: Comparison;
  old: Citation;
  next: Citation;
  /** The companions of both. */
  parts: Citation[];
}

interface Loaded {
  archive: PackageArchive;
  /** Called only once the archive has proved readable, so that a broken one is not stored at every attempt. */
  cite(): Promise<Citation>;
}

export interface ReleaseArchives {
  index: PackageIndex;
  listed: ReadonlyMap<string, PackageRelease>;
  /** Archives captured earlier, by version. */
  archives: Readonly<Record<string, Citation>>;
}

/** The listing of a package with thousands of releases takes too long to read in the server's own process. */
export function readingApart({ compute }: ReleaseContext): { readLarge: ListingFormat['read'] } {
  return { readLarge: (answer, name) => compute('readListing', answer, name) };
}

async function load(context: ReleaseContext, shelf: ReleaseArchives, version: string): Promise<Loaded | BrokenRelease> {
  const name = context.source.location;
  const [citation, release] = [shelf.archives[version], shelf.listed.get(version)];
  let error: unknown = new Error('the registry no longer lists it');
  try {
    if (citation) {
      const bytes = await context.artifacts.get(citation.sha256);
      return { archive: { name, version, sha256: citation.sha256, bytes }, cite: async () => citation };
    }
  } catch (cause) {
    // Downloading it again also repairs the stored copy.
    error = cause;
  }
  if (!release) return { broken: version, error };
  try {
    const { sha256, bytes, url, validators } = await shelf.index.download(name, release, { signal: context.signal });
    return { archive: { name, version, sha256, bytes }, cite: () => context.capture(bytes, { url, ...validators }) };
  } catch (cause) {
    return { broken: version, error: cause };
  }
}

/** A companion that the registry refuses is left out, with a warning. An outage fails the step, to be tried again. */
async function withCompanions(
  context: ReleaseContext,
  shelf: ReleaseArchives,
  loaded: Loaded | BrokenRelease,
  earlier?: PackageFile[],
) {
  if ('broken' in loaded) return loaded;
  const fetch = (name: string, wanted: string) =>
    shelf.index.fetch(name, wanted, readingApart(context)).catch((error) => {
      if (error instanceof HeadwaterError && error.kind === 'input') return undefined;
      throw error;
    });
  const companionsOf = (archive: PackageArchive) => context.compute('companionsOf', archive);
  return gatherCompanions(loaded.archive, { companionsOf, fetch }, earlier).then(
    (companions) => ({ ...loaded, archive: { ...loaded.archive, companions } }),
    (error): BrokenRelease => ({ broken: loaded.archive.version, error }),
  );
}

export async function comparePair(
  context: ReleaseContext,
  shelf: ReleaseArchives,
  { from, to }: VersionPair,
): Promise<ComparedPair | BrokenRelease> {
  const [before, after] = await Promise.all([load(context, shelf, from), load(context, shelf, to)]);
  if ('broken' in after) return after;
  const old = await withCompanions(context, shelf, before);
  if ('broken' in old) return old;
  const next = await withCompanions(context, shelf, after, old.archive.companions);
  if ('broken' in next) return next;

  let comparison: Comparison;
  try {
    comparison = await context.compute('compare', old.archive, next.archive);
  } catch (error) {
    context.signal.throwIfAborted();
    // A release that cannot be compared even with itself is the broken one.
    return context.compute('compare', old.archive, old.archive).then(
      () => ({ broken: to, error }),
      (ownError) => ({ broken: from, error: ownError }),
    );
  }
  const parts: Citation[] = [];
  for (const [side, { archive }] of [
    ['old', old],
    ['new', next],
  ] as const) {
    for (const { bytes, url, validators, folder } of archive.companions) {
      parts.push({ ...(await context.capture(bytes, { url, ...validators })), role: 'part', side, name: folder });
    }
  }
  return { comparison, old: await old.cite(), next: await next.cite(), parts };
}
