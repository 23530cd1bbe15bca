// What was read from a source is kept, and used again while it is fresh or the source cannot be reached.

import path from 'node:path';
import { derivedFile } from '../../artifacts/derived.ts';
import { messageOf } from '../../platform/errors.ts';

const FRESH_MS = 3_600_000;

/** For one request with its retries. */
export const REQUEST_LIMIT_MS = 20_000;

export interface ReadingOptions {
  cacheFolder: string;
  /** Asks the source even where the copy is fresh. */
  refresh?: boolean;
}

export interface KeptReading<Content> {
  /** Absent where the source has never been read. */
  content?: Content;
  /** When the source last gave or confirmed the content. */
  readAt?: string;
  /** Why the source could not be read now. */
  problem?: string;
}

/** `read` is given the copy, so that it can make a conditional request. */
export async function readKept<Content>(
  key: unknown[],
  { cacheFolder, refresh, freshMs = FRESH_MS }: ReadingOptions & { freshMs?: number },
  read: (copy: Content | undefined) => Promise<Content>,
): Promise<KeptReading<Content>> {
  const folder = path.join(cacheFolder, 'readings');
  const file = derivedFile<KeptReading<Content>>({ folder, madeBy: import.meta.url, inputs: key });
  const kept = await file.read();
  const age = Date.now() - Date.parse(kept?.readAt ?? '');
  if (kept && !refresh && age >= 0 && age < freshMs) return kept;
  try {
    const reading = { content: await read(kept?.content), readAt: new Date().toISOString() };
    await file.write(reading);
    return reading;
  } catch (error) {
    const isLate = error instanceof Error && error.name === 'TimeoutError';
    return { ...kept, problem: isLate ? 'It did not answer in time.' : messageOf(error) };
  }
}
