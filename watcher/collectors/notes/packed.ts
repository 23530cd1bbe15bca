// A release as the server's process holds it. Copying thousands of entries to and from a worker would hold up requests.
import { deserialize, serialize } from 'node:v8';
import type { FingerprintedRelease } from '../../../diff/notes/fingerprint.ts';

export type PackedRelease = Omit<FingerprintedRelease, 'entries'> & { packedEntries: Uint8Array };

export function packRelease({ entries, ...release }: FingerprintedRelease): PackedRelease {
  return { ...release, packedEntries: serialize(entries) };
}

export function unpackRelease({ packedEntries, ...release }: PackedRelease): FingerprintedRelease {
  return { ...release, entries: deserialize(packedEntries) };
}
