import path from 'node:path';
import { HeadwaterError } from '../platform/errors.ts';
import { decodeText } from '../text/decode.ts';
import { type FileSource, MOST_FILE_BYTES, sortFiles } from './files.ts';
import { git, records } from './git.ts';

const MOST_LINKS = 8;

/** The files of a folder as they were at a git revision. Nothing is checked out. */
export function gitRevision(dir: string, revision: string): FileSource {
  const run = (args: string[], input?: string) => {
    const result = git(dir, args, input);
    if ('output' in result) return result.output;
    const hint = 'In a shallow clone, fetch that revision first.';
    throw new HeadwaterError(
      'input',
      `Cannot read ${dir} at "${revision}": ${result.failure.replace(/^fatal: |\.$/g, '')}. ${hint}`,
    );
  };
  const blobs = new Map<string, { id: string; readable: boolean; isLink: boolean }>();
  for (const record of records(run(['ls-tree', '-r', '-z', '--long', '--end-of-options', revision]))) {
    const [, mode = '', id = '', size, file = ''] = /^(\d+) blob (\w+) +(\d+)\t(.*)/s.exec(record) ?? [];
    if (file) blobs.set(file, { id, readable: Number(size) <= MOST_FILE_BYTES, isLink: mode === '120000' });
  }
  const { paths, setAside } = sortFiles([...blobs.keys()]);
  const texts = new Map<string, string>();
  const load = (files: string[]) => {
    const wanted = files.filter((file) => blobs.get(file)?.readable && !texts.has(file));
    if (wanted.length === 0) return;
    const output = run(
      ['cat-file', '--batch=%(objectsize)'],
      wanted.map((file) => `${blobs.get(file)?.id}\n`).join(''),
    );
    let position = 0;
    for (const file of wanted) {
      const start = output.indexOf('\n', position) + 1;
      const end = start + Number(output.toString('latin1', position, start));
      texts.set(file, decodeText(output.subarray(start, end)));
      position = end + 1;
    }
  };
  const read = (file: string, links: number): string | undefined => {
    const blob = blobs.get(file);
    // Starting git for each file would take seconds, and a reader of one file soon wants the others of its kind.
    const kind = path.extname(file);
    if (blob?.readable && !texts.has(file))
      load([...new Set([file, ...paths.filter((other) => kind !== '' && other.endsWith(kind))])]);
    const text = texts.get(file);
    if (!blob?.isLink || text === undefined) return text;
    // A link's blob is the path that it leads to.
    const isFollowed = links < MOST_LINKS && !path.posix.isAbsolute(text);
    return isFollowed ? read(path.posix.join(path.posix.dirname(file), text), links + 1) : undefined;
  };
  return { paths, setAside, read: (file) => read(file, 0) };
}
