// The one way to write over a file: a full disk, a signal or a power cut leaves the old content or the new.
import { randomUUID } from 'node:crypto';
import { constants, renameSync, rmSync, type Stats } from 'node:fs';
import { access, open, readdir, realpath, rm, stat, writeFile } from 'node:fs/promises';
import path from 'node:path';

export interface ReplaceOptions {
  /** Without it, the file keeps the permissions that it had. */
  mode?: number;
  /** The file can be made again, so it is not worth a wait for the disk. */
  isCache?: boolean;
}

type FileContent = string | Uint8Array | AsyncIterable<Uint8Array>;

const PARTIAL_NAME = /^\.headwater-[\da-f-]{36}\.partial$/;
/** A partial file that has not grown for this long was left by a process that was killed. */
const ABANDONED_MS = 3_600_000;
const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Those that this process is writing. */
const partialFiles = new Set<string>();

function removePartialFiles(): void {
  for (const file of partialFiles) rmSync(file, { force: true });
}

/** Lets the signal end the process as it would have, unless the program has a handler of its own. */
function stopCleanly(signal: NodeJS.Signals): void {
  if (process.listenerCount(signal) > 1) return;
  removePartialFiles();
  process.off(signal, stopCleanly).kill(process.pid, signal);
}

/** Removes the file if the process ends. Gives the function that calls this off. */
function removeOnStop(file: string): () => void {
  const listen = (how: 'on' | 'off') => {
    process[how]('exit', removePartialFiles);
    for (const signal of STOP_SIGNALS) process[how](signal, stopCleanly);
  };
  if (partialFiles.add(file).size === 1) listen('on');
  return () => {
    partialFiles.delete(file);
    if (partialFiles.size === 0) listen('off');
  };
}

async function removeAbandoned(folder: string): Promise<void> {
  for (const name of (await readdir(folder)).filter((each) => PARTIAL_NAME.test(each))) {
    const file = path.join(folder, name);
    if (Date.now() - (await stat(file)).mtimeMs > ABANDONED_MS) await rm(file);
  }
}

/** A new name survives a power cut only once its folder is flushed. Windows cannot open a folder to do so. */
export async function flushFolder(folder: string): Promise<void> {
  if (process.platform === 'win32') return;
  const handle = await open(folder, 'r');
  await handle.sync().finally(() => handle.close());
}

async function writePartial(file: string, content: FileContent, old: Stats | undefined, how: ReplaceOptions) {
  const handle = await open(file, 'wx', how.mode ?? old?.mode);
  try {
    // Only root may give a file away, and some file systems have neither owners nor modes.
    if (old) await handle.chown(old.uid, old.gid).catch(() => undefined);
    if (old) await handle.chmod(how.mode ?? old.mode).catch(() => undefined);
    await writeFile(handle, content);
    if (!how.isCache) await handle.sync();
  } finally {
    await handle.close();
  }
}

/**
 * Every new content is complete on disk before the first takes its file's place, and no signal is handled between
 * one and the next. A link stays a link, and a read-only file is refused.
 */
export async function replaceFiles(contents: [file: string, FileContent][], how: ReplaceOptions = {}): Promise<void> {
  const staged: { partial: string; target: string; release?: () => void }[] = [];
  try {
    for (const [file, content] of contents) {
      const old = await stat(file).catch(() => undefined);
      // A pipe or a device, such as /dev/stdout, has no content to lose and must stay what it is.
      if (old && !old.isFile()) {
        await writeFile(file, content);
        continue;
      }
      if (old) await access(file, constants.W_OK);
      const target = old ? await realpath(file) : file;
      const folder = path.dirname(target);
      const partial = path.join(folder, `.headwater-${randomUUID()}.partial`);
      if (!how.isCache) await removeAbandoned(folder).catch(() => undefined);
      staged.push({ partial, target, release: how.isCache ? undefined : removeOnStop(partial) });
      await writePartial(partial, content, old, how);
    }
    for (const { partial, target } of staged) renameSync(partial, target);
  } catch (error) {
    for (const { partial } of staged) await rm(partial, { force: true }).catch(() => undefined);
    throw error;
  } finally {
    for (const { release } of staged) release?.();
  }
  if (how.isCache) return;
  // The files are in place by now, and some file systems cannot flush a folder.
  for (const folder of new Set(staged.map(({ target }) => path.dirname(target))))
    await flushFolder(folder).catch(() => undefined);
}

/** Writes the file whole or not at all. */
export function replaceFile(file: string, content: FileContent, how: ReplaceOptions = {}): Promise<void> {
  return replaceFiles([[file, content]], how);
}
