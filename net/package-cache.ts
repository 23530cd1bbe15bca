// Downloaded packages, kept so that comparing the same versions again needs no network.

import { mkdir, readFile } from 'node:fs/promises';
import path from 'node:path';
import { sha256 } from '../platform/hash.ts';
import { replaceFile } from '../platform/replace-file.ts';
import { decodeText } from '../text/decode.ts';
import type { Validators } from './http.ts';

export interface PackageFile {
  name: string;
  version: string;
  /** YYYY-MM-DD. */
  releasedOn?: string;
  sha256: string;
  bytes: Uint8Array;
  /** Without credentials. */
  url: string;
  capturedAt: string;
  validators: Validators;
}

/** Entries are checked on reading, so a torn or damaged one is a miss. A cache that cannot be written is no cache. */
export function packageCache(cacheFolder: string) {
  const folder = path.join(cacheFolder, 'downloads');
  const entryOf = (origin: string, version: string) => path.join(folder, sha256(`${origin}\n${version}`));

  return {
    async read(origin: string, version: string): Promise<PackageFile | undefined> {
      const entry = entryOf(origin, version);
      try {
        const [facts, bytes] = await Promise.all([readFile(`${entry}.json`).then(decodeText), readFile(entry)]);
        const file: PackageFile = { ...JSON.parse(facts), bytes };
        return file.sha256 === sha256(bytes) ? file : undefined;
      } catch {
        return undefined;
      }
    },

    async write(origin: string, { bytes, ...facts }: PackageFile): Promise<void> {
      const entry = entryOf(origin, facts.version);
      // Packages from a private registry are for this user alone.
      await mkdir(folder, { recursive: true, mode: 0o700 })
        .then(() => replaceFile(entry, bytes, { isCache: true }))
        .then(() => replaceFile(`${entry}.json`, JSON.stringify(facts), { isCache: true }))
        .catch(() => undefined);
    },
  };
}
