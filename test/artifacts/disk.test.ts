import { readdirSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import files from 'node:fs/promises';
import path from 'node:path';
import { expect, it } from 'vitest';
import { diskArtifacts } from '../../artifacts/disk.ts';
import { spyOnBuiltin } from '../support/builtins.ts';
import { temporaryFolder } from '../support/folders.ts';
import { artifactContract, listAll } from './contract.ts';

const bytes = Buffer.from('release notes\n'.repeat(1000));
const longAgo = new Date('2020-01-01');

artifactContract('disk', () => {
  const folder = path.join(temporaryFolder(), 'artifacts');
  return { store: diskArtifacts(folder), overwrite: (key, blob) => writeFileSync(path.join(folder, key), blob) };
});

it('compresses, and renews the time of bytes that are put again', async () => {
  const folder = temporaryFolder();
  const store = diskArtifacts(folder);
  const hash = await store.put(bytes);
  const file = path.join(folder, hash.slice(0, 2), `${hash}.gz`);
  expect(statSync(file).size).toBeLessThan(bytes.length / 10);

  utimesSync(file, longAgo, longAgo);
  expect(await listAll(store)).toEqual([{ sha256: hash, storedAt: longAgo }]);
  await store.put(bytes);
  expect((await listAll(store))[0].storedAt.getTime()).toBeGreaterThan(Date.now() - 60_000);
});

it('leaves the old copy and nothing half-written when the disk fills', async () => {
  const folder = temporaryFolder();
  const store = diskArtifacts(folder);
  const hash = await store.put(bytes);
  spyOnBuiltin(files, 'writeFile').mockImplementationOnce(async (file, blob) => {
    writeFileSync(file, blob.subarray(0, 10));
    throw Object.assign(new Error('no space left on device'), { code: 'ENOSPC' });
  });
  await expect(store.put(bytes)).rejects.toThrow('the disk is full');
  expect(readdirSync(path.join(folder, 'staging'))).toEqual([]);
  expect(await store.get(hash)).toEqual(bytes);
});

it('clears what a dead process left, but not what a live one is writing', async () => {
  const folder = temporaryFolder({ 'staging/dead': 'x', 'staging/live': 'x' });
  utimesSync(path.join(folder, 'staging/dead'), longAgo, longAgo);
  await diskArtifacts(folder).put(bytes);
  expect(readdirSync(path.join(folder, 'staging'))).toEqual(['live']);
});
