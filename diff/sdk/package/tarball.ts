import { once } from 'node:events';
import path from 'node:path';
import { createGunzip, gzipSync } from 'node:zlib';
import { Header } from 'tar/header';
import { Parser } from 'tar/parse';
import { Pax } from 'tar/pax';
import { HeadwaterError, messageOf } from '../../../platform/errors.ts';
import type { PackageFiles } from './files.ts';

const MEBIBYTE = 1024 * 1024;
const BLOCK = 512;

export const PACKAGE_LIMITS = {
  entries: 100_000,
  unpackedBytes: 1024 * MEBIBYTE,
  /** Of the files that are read, which are held in memory. */
  keptBytes: 256 * MEBIBYTE,
};

const FILE_TYPES = new Set(['File', 'OldFile', 'ContiguousFile']);

/** The regular files of a .tar.gz that `keep` accepts, by their path below the top folder. Nothing touches the disk. */
export async function readTarball(
  bytes: Uint8Array,
  keep: (file: string) => boolean,
  limits = PACKAGE_LIMITS,
): Promise<Map<string, Buffer>> {
  const files = new Map<string, Buffer>();
  const used = { entries: 0, unpackedBytes: 0, keptBytes: 0 };
  const gunzip = createGunzip({ chunkSize: MEBIBYTE });
  const spend = (what: keyof typeof used, amount: number) => {
    used[what] += amount;
    if (used[what] <= limits[what]) return;
    const limit = what === 'entries' ? `${limits.entries} entries` : `${limits[what] / MEBIBYTE} MiB unpacked`;
    gunzip.destroy(new Error(`it is past the limit of ${limit}`));
  };
  const parser = new Parser({
    strict: true,
    onReadEntry(entry) {
      spend('entries', 1);
      const file = path.posix.normalize(entry.path).split('/').slice(1).join('/');
      if (FILE_TYPES.has(entry.type) && keep(file)) {
        spend('keptBytes', entry.size);
        const chunks: Buffer[] = [];
        entry.on('data', (chunk) => chunks.push(chunk)).on('end', () => files.set(file, Buffer.concat(chunks)));
      }
      entry.resume();
    },
  });
  gunzip.on('data', (chunk: Buffer) => {
    // The parser would inflate a second layer at once, past every limit.
    if (used.unpackedBytes === 0 && chunk[0] === 0x1f) gunzip.destroy(new Error('it is compressed twice'));
    spend('unpackedBytes', chunk.length);
    if (!gunzip.destroyed) parser.write(chunk);
  });
  gunzip.on('end', () => parser.end()).on('error', (error) => parser.emit('error', error));
  parser.on('error', () => gunzip.destroy());
  try {
    gunzip.end(bytes);
    await once(parser, 'end');
  } catch (cause) {
    throw new HeadwaterError('input', `The package archive cannot be read as .tar.gz: ${messageOf(cause)}.`, { cause });
  }
  return files;
}

/** A .tar.gz of `files` under one top folder. The same files give the same bytes. */
export function writeTarball(files: PackageFiles): Buffer {
  const blocks = [...files]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .flatMap(([file, content]) => {
      const entry = { path: `package/${file}`, size: content.length };
      const [header, block] = [
        new Header({ ...entry, mode: 0o644, type: 'File', mtime: new Date(0) }),
        Buffer.alloc(BLOCK),
      ];
      const longPath = header.encode(block) ? [new Pax(entry).encode()] : [];
      return [...longPath, block, content, Buffer.alloc(-content.length & (BLOCK - 1))];
    });
  return gzipSync(Buffer.concat([...blocks, Buffer.alloc(2 * BLOCK)]), { level: 1 });
}
