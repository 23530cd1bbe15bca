// What npm and PyPI have in common: releases that are listed, chosen, downloaded, checked and cached.
import { createHash } from 'node:crypto';
import { HeadwaterError } from '../platform/errors.ts';
import { sha256 } from '../platform/hash.ts';
import { MEBIBYTE } from './body.ts';
import { HttpError } from './errors.ts';
import type { Download, GetOptions } from './http.ts';
import { type PackageFile, packageCache } from './package-cache.ts';
import { publicUrl } from './urls.ts';

export interface PackageRelease {
  version: string;
  /** In UTC as `toISOString` writes it, where the registry says. */
  publishedAt?: string;
  /** Present when it is deprecated (npm) or yanked (PyPI). The reason may be empty; `pointer` is into the listing. */
  withdrawn?: { reason: string; pointer: string };
  /** The tarball, wheel or source distribution. */
  url: string;
  /** The strongest hash that the registry publishes for it. */
  hash?: { algorithm: string; hex: string };
  /** On PyPI, all its wheels, for a caller that needs the one for a certain interpreter. */
  wheels?: ({ filename: string } & Pick<PackageRelease, 'url' | 'hash'>)[];
}

export interface Listing {
  /** In no order. Empty when the answer is `notModified`. */
  releases: PackageRelease[];
  /** npm's dist-tags. */
  tags: Map<string, string>;
  answer: Download;
}

type Abortable = Pick<GetOptions, 'signal'>;
/** `readLarge` takes the place of the format's own `read` for a listing that would hold up the event loop. */
type Reading = { readLarge?: ListingFormat['read'] };
type ListOptions = Pick<GetOptions, 'signal' | 'validators'> & Reading;

export interface PackageIndex {
  /** Where the user's settings say that a package is listed, without credentials. It sends nothing. */
  originOf(name: string): Promise<string>;
  /** Every release of a package. Conditional when given `validators`. */
  list(name: string, options?: ListOptions): Promise<Listing>;
  /** The release that an exact version, a tag or a range means. Only an exact version gives a yanked one. */
  resolve(name: string, wanted: string): Promise<PackageRelease>;
  /** A release's file, checked against its published hash. */
  download(name: string, release: PackageRelease, options?: Abortable): Promise<PackageFile>;
  /** Resolves and downloads. With a cache folder, an exact version that was fetched before needs no network. */
  fetch(name: string, wanted: string, options?: Reading): Promise<PackageFile>;
}

/** How to read one ecosystem's listings. */
export interface ListingFormat {
  read(answer: Download, name: string): Omit<Listing, 'answer'> | Promise<Omit<Listing, 'answer'>>;
  pick(listing: Listing, wanted: string): PackageRelease | undefined;
}

/** How to reach one ecosystem's registry. */
export interface Registry {
  /** The media types to ask for a listing in. */
  accept: string;
  /** What to check when a package is missing or access is refused. */
  advice: string;
  /** Throws if `name` cannot be a package's. */
  listingUrl(name: string): Promise<string>;
  /** A GET with the credentials and trust that the user configured for this package and URL. */
  get(name: string, url: string, options: GetOptions): Promise<Download>;
  format(): Promise<ListingFormat>;
}

const LISTING_LIMITS = { maxBytes: 128 * MEBIBYTE };
const LARGE_LISTING = MEBIBYTE / 4;
const FILE_LIMITS = { maxBytes: 128 * MEBIBYTE, timeoutMs: 300_000, headers: { 'accept-encoding': 'identity' } };
const ACCESS_STATUSES = new Set([401, 403, 404]);

function checkIntegrity({ version, hash }: PackageRelease, name: string, bytes: Uint8Array): void {
  const actual = hash && createHash(hash.algorithm).update(bytes).digest('hex');
  if (!hash || actual === hash.hex) return;
  throw new HeadwaterError(
    'unavailable',
    `${name}@${version} failed its integrity check: the registry lists the ${hash.algorithm} hash ` +
      `${hash.hex.slice(0, 16)}…, but the ${bytes.length} bytes that it served have ${actual?.slice(0, 16)}….`,
  );
}

export function packageIndex(registry: Registry, cacheFolder: string | undefined): PackageIndex {
  const cache = cacheFolder === undefined ? undefined : packageCache(cacheFolder);
  /** Both sides of a comparison resolve at once, and share one request. */
  const listing = new Map<string, Promise<Listing>>();

  const originOf = async (name: string) => publicUrl(await registry.listingUrl(name));

  async function list(name: string, { readLarge, ...options }: ListOptions = {}): Promise<Listing> {
    const url = await registry.listingUrl(name);
    const request = { ...options, ...LISTING_LIMITS, headers: { accept: registry.accept } };
    const answer = await registry.get(name, url, request).catch((error) => {
      if (!(error instanceof HttpError) || error.kind !== 'input' || !ACCESS_STATUSES.has(error.status ?? 0))
        throw error;
      throw new HttpError(publicUrl(url), { ...error, problem: `${error.problem}. ${registry.advice}` });
    });
    if (answer.notModified) return { releases: [], tags: new Map(), answer };
    const read = readLarge && answer.bytes.length > LARGE_LISTING ? readLarge : (await registry.format()).read;
    return { ...(await read(answer, name)), answer };
  }

  async function resolve(name: string, wanted: string, options?: Reading): Promise<PackageRelease> {
    const shared = listing.get(name) ?? list(name, options).finally(() => listing.delete(name));
    listing.set(name, shared);
    const [listed, { pick }] = await Promise.all([shared, registry.format()]);
    const release = pick(listed, wanted);
    if (release) return release;
    const latest = pick(listed, 'latest');
    const hint = latest ? ` The latest is ${latest.version}.` : '';
    throw new HeadwaterError('input', `${name} has no version that matches "${wanted}".${hint}`);
  }

  async function download(name: string, release: PackageRelease, options: Abortable = {}): Promise<PackageFile> {
    const { bytes, validators } = await registry.get(name, release.url, { ...options, ...FILE_LIMITS });
    checkIntegrity(release, name, bytes);
    const { version, url } = release;
    const releasedOn = dayOf(release);
    const capturedAt = new Date().toISOString();
    return { name, version, releasedOn, sha256: sha256(bytes), bytes, url: publicUrl(url), capturedAt, validators };
  }

  async function fetch(name: string, wanted: string, options?: Reading): Promise<PackageFile> {
    // Two registries may hold different bytes under one name and version.
    const origin = await originOf(name);
    const exact = await cache?.read(origin, wanted);
    if (exact) return exact;
    const release = await resolve(name, wanted, options);
    const cached = await cache?.read(origin, release.version);
    if (cached) return cached;
    const file = await download(name, release);
    await cache?.write(origin, file);
    return file;
  }

  return { originOf, list, resolve, download, fetch };
}

/** A registry's timestamp in one spelling, so that timestamps compare as text. Undefined if it is not one. */
export function timestampOf(value: unknown): string | undefined {
  const time = typeof value === 'string' && /^\d{4}-/.test(value) ? Date.parse(value) : Number.NaN;
  return time > 0 ? new Date(time).toISOString() : undefined;
}

export function dayOf({ publishedAt }: Pick<PackageRelease, 'publishedAt'>): string | undefined {
  return publishedAt?.slice(0, 'YYYY-MM-DD'.length);
}

/** Both registries mark a release with `true` or a reason, and lift the mark with `false` or an empty reason. */
export function withdrawal(mark: string | boolean | null | undefined, pointer: string): PackageRelease['withdrawn'] {
  return mark ? { reason: mark === true ? '' : mark, pointer } : undefined;
}
