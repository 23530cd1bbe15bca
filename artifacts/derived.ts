// Files in the cache folder that hold what was slow to work out.

import { mkdir, readFile } from 'node:fs/promises';
import path from 'node:path';
import manifest from '../package.json' with { type: 'json' };
import { sha256 } from '../platform/hash.ts';
import { replaceFile } from '../platform/replace-file.ts';
import { decodeText } from '../text/decode.ts';

/** Others may be filling the same cache, so a file appears whole or not at all. */
export async function writeWhole(file: string, content: string | Uint8Array): Promise<void> {
  await mkdir(path.dirname(file), { recursive: true, mode: 0o700 });
  await replaceFile(file, content, { isCache: true });
}

interface Derivation {
  folder: string;
  /** The caller's `import.meta.url`. A bundled file's name has a hash of all the code that it leads to. */
  madeBy: string;
  inputs: unknown[];
  /** False where a later try may do better, as after a failed download. */
  isFinal?(): boolean;
}

/** The place of one result, as JSON under the hash of its inputs. A cache that cannot be written is no cache. */
export function derivedFile<Result>({ folder, madeBy, inputs }: Omit<Derivation, 'isFinal'>) {
  const file = path.join(folder, `${sha256(JSON.stringify([manifest.version, path.basename(madeBy), inputs]))}.json`);
  return {
    read: (): Promise<Result | undefined> =>
      readFile(file)
        .then((bytes) => JSON.parse(decodeText(bytes)))
        .catch(() => undefined),
    write: (result: Result) => writeWhole(file, JSON.stringify(result)).catch(() => undefined),
  };
}

/** The result of `derive`, which is called only where none is kept. */
export async function derivedOnce<Result>(derivation: Derivation, derive: () => Promise<Result>): Promise<Result> {
  const file = derivedFile<Result>(derivation);
  const kept = await file.read();
  if (kept !== undefined) return kept;
  const result = await derive();
  if (derivation.isFinal?.() ?? true) await file.write(result);
  return result;
}
