// A throwaway copy of a repository's own files, in which patches are tried. The repository is only read.
import {
  constants,
  copyFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import type { FileSource } from '../checkout/files.ts';
import { languageOf } from '../languages/languages.ts';
import type { LocalRepository } from '../verify/run/plan.ts';
import type { FileText } from './hooks.ts';
import type { FileChange } from './patch.ts';

const BYTE_ORDER_MARK = '\ufeff';
/** Most of the bytes of a web application, and nothing that a run reads. */
const MEDIA = /\.(png|jpe?g|gif|webp|avif|ico|svg|mp[34]|mov|webm|woff2?|ttf|otf|eot|pdf|zip|gz|mdx?|po|mo|map)$/i;

export function withTexts(source: FileSource, files: FileText[]): FileSource {
  const texts = new Map(files.map(({ file, text }) => [file, text]));
  return { ...source, read: (file) => texts.get(file) ?? source.read(file) };
}

/** Whether writing the file's text back would give the same bytes. */
export function isUtf8({ root, source }: LocalRepository, file: string): boolean {
  return Buffer.from(markOf(root, file) + source.read(file)).equals(readFileSync(path.join(root, file)));
}

/** Writing such a file would replace the link, or change another path's text too. */
export function isLinked({ root }: LocalRepository, file: string): boolean {
  const whole = path.join(root, file);
  return !existsSync(whole) || realpathSync(whole) !== whole;
}

function markOf(root: string, file: string): string {
  const mark = Buffer.from(BYTE_ORDER_MARK);
  return readFileSync(path.join(root, file)).subarray(0, mark.length).equals(mark) ? BYTE_ORDER_MARK : '';
}

/** The step from `source` to `files`, with each file's byte order mark put back. */
export function fileChangesOf(root: string, source: FileSource, files: FileText[]): FileChange[] {
  return files.map(({ file, text }) => {
    const mark = markOf(root, file);
    return { file, before: mark + source.read(file), after: mark + text };
  });
}

export class Worktree {
  readonly root = realpathSync(mkdtempSync(path.join(os.tmpdir(), 'headwater-repair-')));
  #patched: string[] = [];

  /** A link is copied as the file that it leads to, where that is one of the repository's. */
  constructor(
    private readonly original: LocalRepository,
    { withMedia = false } = {},
  ) {
    const files = [...original.source.paths, ...(original.source.setAside ?? []).filter(languageOf)].filter(
      (file) => withMedia || !MEDIA.test(file),
    );
    for (const folder of new Set(files.map(path.dirname))) mkdirSync(path.join(this.root, folder), { recursive: true });
    for (const file of files) {
      const from = path.join(original.root, file);
      if (isLinked(original, file) && original.source.read(file) === undefined) continue;
      if (!statSync(from, { throwIfNoEntry: false })?.isFile()) continue;
      copyFileSync(from, path.join(this.root, file), constants.COPYFILE_FICLONE);
    }
  }

  /** Makes the copy the original with exactly these files changed. A later text of a file wins. */
  hold(files: FileText[]): FileSource {
    const source = withTexts(this.original.source, files);
    const patched = files.map(({ file }) => file);
    for (const file of new Set([...this.#patched, ...patched])) {
      // The copy of a read-only file is read-only.
      rmSync(path.join(this.root, file), { force: true });
      writeFileSync(path.join(this.root, file), source.read(file) ?? '');
    }
    this.#patched = patched;
    return source;
  }

  remove(): void {
    rmSync(this.root, { recursive: true, force: true });
  }
}
