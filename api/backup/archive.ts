// A backup's container: a gzipped tar archive, written and read one entry at a time.
import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { constants, createGunzip, createGzip } from 'node:zlib';
import { Header } from 'tar';
import { replaceFile } from '../../platform/replace-file.ts';

export interface ArchiveEntry {
  name: string;
  bytes: Uint8Array;
}

const BLOCK = 512;
const CHUNK_BYTES = 256 * 1024;
const PRIVATE = 0o600;
const paddingOf = (size: number) => -size & (BLOCK - 1);

async function* blocksOf(entries: AsyncIterable<ArchiveEntry>): AsyncIterable<Uint8Array> {
  for await (const { name, bytes } of entries) {
    const block = Buffer.alloc(BLOCK);
    new Header({ path: name, size: bytes.length, mode: PRIVATE, type: 'File', mtime: new Date() }).encode(block);
    yield* [block, bytes, Buffer.alloc(paddingOf(bytes.length))];
  }
  yield Buffer.alloc(2 * BLOCK);
}

/** The file appears whole and durable or not at all, and only its owner can read it. */
export async function writeArchive(file: string, entries: AsyncIterable<ArchiveEntry>): Promise<void> {
  const zipped = createGzip({ level: constants.Z_BEST_SPEED, chunkSize: CHUNK_BYTES });
  // An error among the entries comes out where the bytes are written.
  const zipping = pipeline(blocksOf(entries), zipped).catch(() => {});
  try {
    await replaceFile(file, zipped, { mode: PRIVATE });
  } finally {
    zipped.destroy();
    await zipping;
  }
}

/** Ends without an error only once the checksum of the whole file has been found right. */
export async function* readArchive(file: string): AsyncGenerator<ArchiveEntry, void> {
  const unzipped = createGunzip({ chunkSize: CHUNK_BYTES });
  // An error of either stream comes out where the bytes are read.
  pipeline(createReadStream(file), unzipped).catch(() => {});
  let chunks: Buffer[] = [];
  let held = 0;
  let entry: { name: string; size: number } | undefined;
  const wanted = () => (entry ? entry.size + paddingOf(entry.size) : BLOCK);

  for await (const chunk of unzipped) {
    chunks.push(chunk);
    held += chunk.length;
    if (held < wanted()) continue;
    let rest = Buffer.concat(chunks);
    while (rest.length >= wanted()) {
      const bytes = rest.subarray(0, entry?.size ?? BLOCK);
      rest = rest.subarray(wanted());
      if (entry) yield { name: entry.name, bytes };
      entry = entry ? undefined : entryOf(new Header(bytes));
    }
    [chunks, held] = [[rest], rest.length];
  }
}

function entryOf({ nullBlock, cksumValid, path: name = '', size = 0 }: Header) {
  if (!nullBlock && !cksumValid) throw new Error('an entry has no valid header');
  return nullBlock ? undefined : { name, size };
}
