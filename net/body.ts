// Reads an answer's body within a limit that holds after decompression too.
import { promisify } from 'node:util';
import { brotliDecompress, gunzip, inflate } from 'node:zlib';
import { decodeText } from '../text/decode.ts';
import { Refusal } from './errors.ts';
import type { StreamedResponse } from './exchange.ts';

export const MEBIBYTE = 1024 * 1024;
export const MAX_BYTES = 64 * MEBIBYTE;
export const ACCEPT_ENCODING = 'gzip, br';

const DECODERS = new Map([
  ['gzip', promisify(gunzip)],
  ['x-gzip', promisify(gunzip)],
  ['deflate', promisify(inflate)],
  ['br', promisify(brotliDecompress)],
]);

function tooLarge(maxBytes: number): Refusal {
  const limit = maxBytes >= MEBIBYTE ? `${Math.round(maxBytes / MEBIBYTE)} MiB` : `${maxBytes} bytes`;
  return new Refusal('size', `the answer is larger than the limit of ${limit}`);
}

/** Stops reading, and drops the connection, as soon as more than `maxBytes` have come. */
function readUpTo({ body }: StreamedResponse, maxBytes: number): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let length = 0;
    const finish = () => resolve(Buffer.concat(chunks));
    body.on('error', reject).on('end', finish);
    body.on('data', (chunk: Buffer) => {
      chunks.push(chunk);
      length += chunk.length;
      if (length <= maxBytes) return;
      finish();
      body.destroy();
    });
  });
}

export async function readBody(answer: StreamedResponse, maxBytes: number, { decode = true } = {}): Promise<Buffer> {
  const announcedTooLarge = Number(answer.headers['content-length']) > maxBytes;
  if (announcedTooLarge) answer.body.on('error', () => undefined).destroy();
  const bytes = announcedTooLarge ? undefined : await readUpTo(answer, maxBytes);
  if (!bytes || bytes.length > maxBytes) throw tooLarge(maxBytes);

  const encoding = answer.headers['content-encoding']?.trim().toLowerCase() ?? '';
  const decoder = DECODERS.get(encoding);
  if (!decode || !decoder || bytes.length === 0) return bytes;
  return decoder(bytes, { maxOutputLength: maxBytes, chunkSize: MEBIBYTE / 4 }).catch((error) => {
    if (error.code === 'ERR_BUFFER_TOO_LARGE') throw tooLarge(maxBytes);
    throw new Refusal('content', `the answer is not valid ${encoding}`);
  });
}

export const EXCERPT_BYTES = 4096;
export const EXCERPT_MS = 1000;

/** The start of a body that matters less than its status. Empty if it cannot be read promptly. */
export async function readExcerpt(answer: StreamedResponse): Promise<string> {
  const timer = setTimeout(() => answer.body.destroy(), EXCERPT_MS);
  try {
    const read = answer.headers['content-encoding'] === undefined ? readUpTo : readBody;
    return decodeText((await read(answer, EXCERPT_BYTES)).subarray(0, EXCERPT_BYTES));
  } catch {
    return '';
  } finally {
    clearTimeout(timer);
  }
}
