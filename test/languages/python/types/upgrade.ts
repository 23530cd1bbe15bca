// Checks a small application against two small releases of the package `acme`.
import { writeTarball } from '../../../../diff/sdk/package/tarball.ts';
import { pythonTypeChecker } from '../../../../languages/python/types/checker.ts';

type Files = string | Record<string, string>;

/** Without the indentation and the first line break that a template literal has. */
function dedented(text: string): string {
  const indent = /^\n( *)/.exec(text)?.[1];
  return indent === undefined ? text : text.slice(1).replaceAll(new RegExp(`^ {0,${indent.length}}`, 'gm'), '');
}

export function filesOf(files: Files, only: string): Map<string, string> {
  const entries = Object.entries(typeof files === 'string' ? { [only]: files } : files);
  return new Map(entries.map(([file, text]) => [file, dedented(text)]));
}

export function compareWith(old: Files, next: Files, application: Files) {
  const texts = filesOf(application, 'app.py');
  const paths = [...texts.keys()];
  const archiveOf = (files: Files) =>
    writeTarball(new Map([...filesOf(files, 'acme/__init__.py')].map(([file, text]) => [file, Buffer.from(text)])));
  return pythonTypeChecker.compare({
    source: { paths, read: (file: string) => texts.get(file) },
    files: paths,
    upgrade: { name: 'acme', from: '1.0.0', to: '2.0.0' },
    releaseBytes: async (side: string) => archiveOf(side === 'old' ? old : next),
  } as never);
}

/** The lines that the checker names, and those that the application marks with `# FAIL` or `# DOUBT`. */
export async function foundAndMarked(old: Files, next: Files, application: Files) {
  const { breaks } = await (await compareWith(old, next, application)).check();
  const found = breaks.map(({ file, line, isDoubt }) => `${file}:${line} ${isDoubt ? 'DOUBT' : 'FAIL'}`);
  const marked = [...filesOf(application, 'app.py')].flatMap(([file, text]) =>
    text.split('\n').flatMap(
      (line, at) =>
        /# (FAIL|DOUBT)/
          .exec(line)
          ?.slice(1)
          .map((mark) => `${file}:${at + 1} ${mark}`) ?? [],
    ),
  );
  return { found: [...new Set(found)].sort(), marked: marked.sort(), breaks };
}
