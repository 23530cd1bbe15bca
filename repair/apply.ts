import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { HeadwaterError, messageOf } from '../platform/errors.ts';
import { replaceFile, replaceFiles } from '../platform/replace-file.ts';
import type { FileChange } from './patch.ts';

const holds = (file: string, text: string) => existsSync(file) && readFileSync(file).equals(Buffer.from(text));

function nothingApplied(reason: string, cause?: unknown): HeadwaterError {
  return new HeadwaterError('unavailable', `Nothing was applied: ${reason}. Run the repair again.`, { cause });
}

/** Writes all of the changes or none. */
export async function applyChanges(root: string, changes: FileChange[]): Promise<void> {
  const files = changes.map(({ file, before = '', after }) => ({ file, target: path.join(root, file), before, after }));
  const edited = files.find(({ target, before }) => !holds(target, before));
  if (edited) throw nothingApplied(`${edited.file} changed while it was being repaired`);
  try {
    await replaceFiles(files.map(({ target, after }) => [target, after]));
  } catch (error) {
    // A file that cannot be renamed over, such as one that is mounted, fails after those before it were replaced.
    for (const { target, before, after } of files) if (holds(target, after)) await replaceFile(target, before);
    throw nothingApplied(messageOf(error), error);
  }
}
