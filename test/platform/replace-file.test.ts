import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync, utimesSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, it } from 'vitest';
import { writeArchive } from '../../api/backup/archive.ts';
import { packagePath } from '../../platform/package-path.ts';
import { replaceFile, replaceFiles } from '../../platform/replace-file.ts';
import { temporaryFolder } from '../support/folders.ts';

function folderWith(files = {}) {
  const folder = temporaryFolder({ file: 'old', ...files });
  const file = path.join(folder, 'file');
  return { folder, file, names: () => readdirSync(folder).sort(), text: () => readFileSync(file, 'utf8') };
}

async function* failingAfter(first) {
  yield first;
  throw new Error('no space left');
}

it('leaves the old content, and nothing else, when the write fails halfway', async () => {
  const { file, names, text } = folderWith();
  await expect(replaceFile(file, failingAfter(Buffer.from('half')))).rejects.toThrow('no space left');
  await expect(writeArchive(file, failingAfter({ name: 'a', bytes: Buffer.alloc(9) }))).rejects.toThrow('no space');
  expect([text(), names()]).toEqual(['old', ['file']]);
});

it('replaces several files only once all are written', async () => {
  const { folder, file, names, text } = folderWith({ other: 'old' });
  const other = path.join(folder, 'other');
  const replaceBoth = (content) =>
    replaceFiles([
      [file, 'new'],
      [other, content],
    ]);
  await expect(replaceBoth(failingAfter(Buffer.from('half')))).rejects.toThrow('no space left');
  expect([text(), names()]).toEqual(['old', ['file', 'other']]);
  await replaceBoth('newer');
  expect([text(), readFileSync(other, 'utf8'), names()]).toEqual(['new', 'newer', ['file', 'other']]);
});

it('keeps a link and the permissions, unless it is given a mode', async () => {
  const { folder, file, text } = folderWith();
  const link = path.join(folder, 'link');
  symlinkSync('file', link);
  chmodSync(file, 0o764);
  await replaceFile(link, 'new');
  expect([text(), lstatSync(link).isSymbolicLink(), statSync(file).mode & 0o777]).toEqual(['new', true, 0o764]);
  await replaceFile(file, 'secret', { mode: 0o600 });
  expect(statSync(file).mode & 0o777).toBe(0o600);
});

it('removes what a killed process left, but not what another is still writing', async () => {
  const [abandoned, growing] = [1, 2].map(() => `.headwater-${randomUUID()}.partial`);
  const { folder, file, names } = folderWith({ [abandoned]: '', [growing]: '', 'mine.partial': '' });
  for (const name of [abandoned, 'mine.partial']) utimesSync(path.join(folder, name), 1000, 1000);
  await replaceFile(file, 'new');
  expect(names()).toEqual([growing, 'file', 'mine.partial']);
});

it('removes its partial file at a signal, which still ends the process', async () => {
  const { file, names, text } = folderWith();
  const script = `const { replaceFile } = await import('${pathToFileURL(packagePath('platform/replace-file.ts'))}');
    await replaceFile(process.argv[1], (async function* () {
      yield Buffer.from('half');
      console.log('writing');
      await new Promise((resolve) => setTimeout(resolve, 50_000));
    })());`;
  const child = spawn(process.execPath, ['--import', 'tsx', '--input-type=module', '-e', script, file]);
  await once(child.stdout, 'data');
  expect(names()).toHaveLength(2);
  child.kill('SIGTERM');
  expect([await once(child, 'exit'), text(), names()]).toEqual([[null, 'SIGTERM'], 'old', ['file']]);
});
