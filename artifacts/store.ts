// Captured bytes under their SHA-256. Hashing, compression and checking live here; a back end only keeps blobs.
import { subtle } from 'node:crypto';
import { promisify } from 'node:util';
import { constants, gunzip, gzip } from 'node:zlib';
import { HeadwaterError } from '../platform/errors.ts';

interface StoredArtifact {
  sha256: string;
  /** When these bytes were last put. */
  storedAt: Date;
}

export interface ArtifactStore {
  /** Resolves with the SHA-256 once the bytes are durable. Putting them again repairs the copy and renews `storedAt`. */
  put(bytes: Uint8Array): Promise<string>;
  /** The bytes, checked against their hash. Throws an `ArtifactError` if they are missing or damaged. */
  get(sha256: string): Promise<Uint8Array>;
  has(sha256: string): Promise<boolean>;
  list(): AsyncIterable<StoredArtifact>;
  /** With `storedBefore`, spares an artifact that was put again since then, as one about to be cited has been, and gives false. */
  delete(sha256: string, options?: { storedBefore?: Date }): Promise<boolean>;
}

/** Where blobs are kept. Keys have the form `ab/abcd….gz`. */
export interface Blobs {
  /** Replaces the blob whole or not at all, and resolves once it is durable. */
  write(key: string, blob: Uint8Array): Promise<void>;
  read(key: string): Promise<Uint8Array | undefined>;
  writtenAt(key: string): Promise<Date | undefined>;
  list(): AsyncIterable<{ key: string; writtenAt: Date }>;
  /** Succeeds when there is no such blob. */
  remove(key: string): Promise<void>;
}

const PROBLEMS = {
  missing: { kind: 'not-found', text: 'is not in the artifact store' },
  damaged: { kind: 'unavailable', text: 'is damaged: its bytes no longer match its hash. Restore it from a backup' },
} as const;

export class ArtifactError extends HeadwaterError {
  override name = 'ArtifactError';

  constructor(
    readonly problem: keyof typeof PROBLEMS,
    readonly sha256: string,
  ) {
    super(PROBLEMS[problem].kind, `Artifact ${sha256} ${PROBLEMS[problem].text}.`);
  }
}

const KEY = /^([0-9a-f]{2})\/(\1[0-9a-f]{62})\.gz$/;
/** The first bytes of gzip and zip files, which gain nothing from another pass. */
const COMPRESSED = new Set(['1f8b', '504b']);
const CHUNK_BYTES = 256 * 1024;

function keyOf(sha256: string): string {
  const key = `${sha256.slice(0, 2)}/${sha256}.gz`;
  if (!KEY.test(key)) throw new HeadwaterError('input', 'An artifact is named by 64 lower-case hexadecimal digits.');
  return key;
}

/** Off the event loop, as a document may have many megabytes. */
async function hashOf(bytes: Uint8Array): Promise<string> {
  return Buffer.from(await subtle.digest('SHA-256', bytes)).toString('hex');
}

function compress(bytes: Uint8Array): Promise<Uint8Array> {
  const compressed = COMPRESSED.has(Buffer.from(bytes.subarray(0, 2)).toString('hex'));
  const level = compressed ? constants.Z_NO_COMPRESSION : constants.Z_DEFAULT_COMPRESSION;
  return promisify(gzip)(bytes, { level, chunkSize: CHUNK_BYTES });
}

export function artifactStore(blobs: Blobs): ArtifactStore {
  return {
    async put(bytes) {
      const [sha256, blob] = await Promise.all([hashOf(bytes), compress(bytes)]);
      await blobs.write(keyOf(sha256), blob);
      return sha256;
    },

    async get(sha256) {
      const blob = await blobs.read(keyOf(sha256));
      if (!blob) throw new ArtifactError('missing', sha256);
      const bytes = await promisify(gunzip)(blob, { chunkSize: CHUNK_BYTES }).catch(() => undefined);
      if (!bytes || (await hashOf(bytes)) !== sha256) throw new ArtifactError('damaged', sha256);
      return bytes;
    },

    has: async (sha256) => (await blobs.writtenAt(keyOf(sha256))) !== undefined,

    async *list() {
      for await (const { key, writtenAt } of blobs.list()) {
        const sha256 = KEY.exec(key)?.[2];
        if (sha256) yield { sha256, storedAt: writtenAt };
      }
    },

    async delete(sha256, { storedBefore } = {}) {
      const key = keyOf(sha256);
      if (storedBefore) {
        const storedAt = await blobs.writtenAt(key);
        if (!storedAt || storedAt >= storedBefore) return false;
      }
      await blobs.remove(key);
      return true;
    },
  };
}
