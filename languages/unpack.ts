import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { mkdir, mkdtemp, readFile, rename, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import type { Upstreams } from '../net/upstreams.ts';
import { HeadwaterError } from '../platform/errors.ts';
import { sha256 } from '../platform/hash.ts';
import { isWithin } from '../sandbox/view.ts';
import { decodeText } from '../text/decode.ts';
import type { InstalledPackage } from './packages.ts';

/** An SDK with its dependencies. More is a mistake or an attack. */
export const MOST_PACKAGES = 400;

const RECEIPT = 'headwater-receipt.json';

export interface SdkRequest {
  name: string;
  /** Exact, or a range where the repository has no lockfile. */
  version: string;
  inventory: { packages: InstalledPackage[] };
  cacheFolder: string;
  upstreams: Pick<Upstreams, 'npm' | 'pypi'>;
}

export interface UnpackReceipt {
  version: string;
  /** Of the SDK's own archive. */
  sha256: string;
}

/** The repository's entries for an SDK. A spec can name any package, so one that is not among them is never run. */
export function inventoried(ecosystem: InstalledPackage['ecosystem'], { name, inventory }: SdkRequest) {
  const entries = inventory.packages.filter((entry) => entry.ecosystem === ecosystem && entry.name === name);
  if (entries.length > 0) return entries;
  throw new HeadwaterError('input', `${name} is not one of the repository's dependencies, so it will not be run.`);
}

export function lockfileMismatch({ name, version, file }: InstalledPackage): HeadwaterError {
  return new HeadwaterError(
    'conflict',
    `The registry's ${name}@${version} does not have the hash that ${file} records, so it will not be run. ` +
      'Check which registry is configured.',
  );
}

/** Writes regular files only, none executable and none outside `folder`. */
export function writeFiles(folder: string, files: Iterable<[string, Uint8Array]>): void {
  const made = new Set<string>();
  for (const [name, bytes] of files) {
    const file = path.join(folder, name);
    if (!isWithin(file, folder)) throw new HeadwaterError('input', `A package's file, ${name}, lies outside it.`);
    if (file === folder || name.endsWith('/')) continue;
    const parent = path.dirname(file);
    if (!made.has(parent)) mkdirSync(parent, { recursive: true });
    made.add(parent);
    writeFileSync(file, bytes);
  }
}

/** The cache's folder for `key`. It appears whole or not at all, whoever else is filling it at the same time. */
export async function unpackOnce(
  { name, cacheFolder }: SdkRequest,
  key: unknown[],
  fill: (folder: string) => Promise<UnpackReceipt>,
): Promise<UnpackReceipt & { root: string }> {
  const label = `${name.replace(/[^\w.-]+/g, '_')}-${sha256(JSON.stringify([name, ...key])).slice(0, 20)}`;
  const root = path.resolve(cacheFolder, 'sdks', label);
  const receipt = path.join(root, RECEIPT);
  if (!existsSync(receipt)) {
    await mkdir(path.dirname(root), { recursive: true, mode: 0o700 });
    const draft = await mkdtemp(`${root}.partial-`);
    try {
      await writeFile(path.join(draft, RECEIPT), JSON.stringify(await fill(draft)));
      await rename(draft, root);
    } catch (error) {
      if (!existsSync(receipt)) throw error;
    } finally {
      await rm(draft, { recursive: true, force: true });
    }
  }
  return { ...(JSON.parse(decodeText(await readFile(receipt))) as UnpackReceipt), root };
}
