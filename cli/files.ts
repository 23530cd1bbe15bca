import { readFile, stat } from 'node:fs/promises';
import { HeadwaterError, messageOf } from '../platform/errors.ts';

const MEBIBYTE = 1024 * 1024;

/** Reads a file that the user named, or says why it cannot be read. */
export async function readUserFile(file: string, maxBytes = 64 * MEBIBYTE): Promise<Buffer> {
  try {
    const { size } = await stat(file);
    if (size > maxBytes) throw new Error(`it is larger than the limit of ${maxBytes / MEBIBYTE} MiB`);
    return await readFile(file);
  } catch (cause) {
    const missing = (cause as NodeJS.ErrnoException).code === 'ENOENT';
    throw new HeadwaterError('input', `Cannot read ${file}: ${missing ? 'no such file' : messageOf(cause)}.`, {
      cause,
    });
  }
}
