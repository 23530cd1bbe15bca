// A message to a child process is copied several times in one go, which for a document of 10 MB holds up requests.
// So large bytes are taken out of a task's arguments, and follow through the child's input with no copy.
import type { Readable } from 'node:stream';
import { replacedWithin } from './replaced-within.ts';

const LARGE = 256 * 1024;

/** `piped` is to be written to the child's input, in its order. */
export function withoutLargeBytes(args: unknown[]): { args: unknown[]; piped: Uint8Array[] } {
  const piped: Uint8Array[] = [];
  const takeOut = (value: unknown) =>
    value instanceof Uint8Array && value.length >= LARGE ? { pipedAt: piped.push(value) - 1 } : value;
  return { args: replacedWithin(args, takeOut) as unknown[], piped };
}

/** The arguments as they were, given the `lengths` of what was piped. */
export async function withPipedBytes(args: unknown[], lengths: number[], input: Readable): Promise<unknown[]> {
  const all = Buffer.allocUnsafe(lengths.reduce((sum, length) => sum + length, 0));
  let filled = 0;
  for await (const chunk of input.iterator({ destroyOnReturn: false })) {
    filled += chunk.copy(all, filled);
    if (filled === all.length) break;
  }
  let end = 0;
  const piped = lengths.map((length) => {
    end += length;
    return all.subarray(end - length, end);
  });
  return replacedWithin(args, (value) => piped[Object(value).pipedAt] ?? value) as unknown[];
}
