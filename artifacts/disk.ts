import { randomUUID } from 'node:crypto';
import { mkdir, readdir, readFile, rename, rm, stat, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { HeadwaterError, messageOf } from '../platform/errors.ts';
import { flushFolder } from '../platform/replace-file.ts';
import { type ArtifactStore, artifactStore } from './store.ts';

/** Files are written here and then renamed, so that no reader sees part of one. */
const STAGING = 'staging';
/** A staged file this old was left by a process that died. */
const ABANDONED_MS = 3_600_000;

function ignoreMissing(error: NodeJS.ErrnoException): undefined {
  if (error.code !== 'ENOENT') throw error;
}

async function modifiedAt(file: string): Promise<Date | undefined> {
  return (await stat(file).catch(ignoreMissing))?.mtime;
}

async function* filesIn(folder: string): AsyncIterable<{ name: string; writtenAt: Date }> {
  for (const name of await readdir(folder)) {
    const writtenAt = await modifiedAt(path.join(folder, name));
    if (writtenAt) yield { name, writtenAt };
  }
}

async function makeFolder(folder: string): Promise<void> {
  if (await mkdir(folder, { recursive: true })) await flushFolder(path.dirname(folder));
}

/** Artifacts as gzip files in `folder`, which is made on the first write. Several processes may share it. */
export function diskArtifacts(folder: string): ArtifactStore {
  const staging = path.join(folder, STAGING);

  async function prepareStaging(): Promise<void> {
    await makeFolder(folder);
    await makeFolder(staging);
    for await (const { name, writtenAt } of filesIn(staging)) {
      if (Date.now() - writtenAt.getTime() > ABANDONED_MS) await rm(path.join(staging, name), { force: true });
    }
  }

  return artifactStore({
    async write(key, blob) {
      const staged = path.join(staging, randomUUID());
      const file = path.join(folder, key);
      try {
        await prepareStaging();
        await writeFile(staged, blob, { flush: true });
        await makeFolder(path.dirname(file));
        await rename(staged, file);
        await flushFolder(path.dirname(file));
      } catch (cause) {
        await rm(staged, { force: true }).catch(() => undefined);
        const full = (cause as NodeJS.ErrnoException).code === 'ENOSPC';
        const reason = full ? 'the disk is full. Free some space' : messageOf(cause);
        throw new HeadwaterError('unavailable', `Cannot store an artifact in ${folder}: ${reason}.`, { cause });
      }
    },

    read: (key) => readFile(path.join(folder, key)).catch(ignoreMissing),

    writtenAt: (key) => modifiedAt(path.join(folder, key)),

    async *list() {
      const shards = (await readdir(folder).catch(ignoreMissing)) ?? [];
      for (const shard of shards.filter((name) => /^[0-9a-f]{2}$/.test(name))) {
        for await (const { name, writtenAt } of filesIn(path.join(folder, shard))) {
          yield { key: `${shard}/${name}`, writtenAt };
        }
      }
    },

    remove: (key) => rm(path.join(folder, key), { force: true }),
  });
}
