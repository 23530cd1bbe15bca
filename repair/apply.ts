import { accessSync, chmodSync, constants, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { HeadwaterError, messageOf } from '../platform/errors.ts';
import { replaceFile } from '../platform/replace-file.ts';
import type { FileChange } from './patch.ts';

/** Writes all of the changes or none. Each new text is complete on disk before the first takes a file's place. */
export async function applyChanges(root: string, changes: FileChange[]): Promise<void> {
  const files = changes.map((change) => {
    const target = path.join(root, change.file);
    return { ...change, target, staged: `${target}.${process.pid}.headwater` };
  });
  const replaced: typeof files = [];
  try {
    for (const { file, target, staged, before, after } of files) {
      if (!readFileSync(target).equals(Buffer.from(before ?? '')))
        throw new Error(`${file} changed while it was being repaired`);
      accessSync(target, constants.W_OK);
      writeFileSync(staged, after, { flag: 'wx' });
      chmodSync(staged, statSync(target).mode);
    }
    for (const file of files) {
      renameSync(file.staged, file.target);
      replaced.push(file);
    }
  } catch (error) {
    for (const { staged } of files) rmSync(staged, { force: true });
    for (const { target, before = '' } of replaced) await replaceFile(target, before);
    throw new HeadwaterError('unavailable', `Nothing was applied: ${messageOf(error)}. Run the repair again.`, {
      cause: error,
    });
  }
}
