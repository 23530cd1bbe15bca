import { HeadwaterError } from '../platform/errors.ts';
import { decodeText } from '../text/decode.ts';
import { type FileSource, languageOf, ownFiles, sizeLimit } from './files.ts';
import { git, records } from './git.ts';

/** Read together, since starting git for each of them would take seconds. */
const LIKELY_READ = /(?:package\.json|\.toml|requirements[^/]*)$/;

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
  const blobs = new Map<string, { id: string; readable: boolean }>();
  for (const record of records(run(['ls-tree', '-r', '-z', '--long', '--end-of-options', revision]))) {
    const [, mode = '', id = '', size, file = ''] = /^(\d+) blob (\w+) +(\d+)\t(.*)/s.exec(record) ?? [];
    if (file) blobs.set(file, { id, readable: mode.startsWith('100') && Number(size) <= sizeLimit(file) });
  }
  const paths = ownFiles([...blobs.keys()]);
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
  return {
    paths,
    read(file) {
      load(
        texts.size > 0
          ? [file]
          : [...new Set([file, ...paths.filter((path) => languageOf(path) || LIKELY_READ.test(path))])],
      );
      return texts.get(file);
    },
  };
}
