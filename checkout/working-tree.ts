import {
  closeSync,
  constants,
  existsSync,
  fstatSync,
  openSync,
  readdirSync,
  readFileSync,
  realpathSync,
  statSync,
} from 'node:fs';
import path from 'node:path';
import ignore, { type Ignore } from 'ignore';
import { HeadwaterError } from '../platform/errors.ts';
import { decodeText } from '../text/decode.ts';
import { type FileSource, FOREIGN_FOLDER, MOST_FILE_BYTES, sortFiles } from './files.ts';
import { git, records } from './git.ts';

/** The files of a folder as they are now, with or without git. */
export function workingTree(dir: string): FileSource {
  if (!existsSync(dir) || !statSync(dir).isDirectory()) {
    throw new HeadwaterError('input', `${dir} is not a folder. Name the folder of a repository.`);
  }
  const root = realpathSync.native(dir);
  const entries = listWithGit(root) ?? walk(root, '', []);
  // A submodule and a link to a folder are listed as one entry, which seldom has an extension.
  const folders = new Set(entries.filter((entry) => !path.extname(entry) && isFolder(path.join(root, entry))));
  const files = entries.filter((entry) => !folders.has(entry));
  const inFolders = [...folders].flatMap((folder) => filesUnder(root, folder, files));
  const listed = new Set([...files, ...inFolders]);
  const { paths, setAside } = sortFiles(files);
  const texts = new Map<string, string | undefined>();
  const realFolders = new Map<string, string | undefined>();

  function readFile(file: string): string | undefined {
    const folder = path.posix.dirname(file);
    if (!realFolders.has(folder)) realFolders.set(folder, realPathIn(root, folder));
    const text = realFolders.get(folder) === folder ? readText(root, file) : undefined;
    if (text !== undefined) return text;
    // A link may lead out of the repository, or to a secret in it such as `.git/config` or an ignored `.env`.
    const target = realPathIn(root, file);
    return target !== undefined && listed.has(target) ? readText(root, target) : undefined;
  }

  return {
    root,
    paths,
    setAside: [...setAside, ...inFolders],
    unreadFolders: [...folders].filter((folder) => !inFolders.some((file) => file.startsWith(`${folder}/`))),
    read(file) {
      if (!texts.has(file)) texts.set(file, readFile(file));
      return texts.get(file);
    },
  };
}

function isFolder(file: string): boolean {
  try {
    return statSync(file).isDirectory();
  } catch {
    return false;
  }
}

/** The path from `root` with every link resolved. Undefined where it leads out of `root`, or to nothing. */
function realPathIn(root: string, file: string): string | undefined {
  try {
    const real = path.relative(root, realpathSync.native(path.join(root, file))).replaceAll(path.sep, '/');
    return /^\.\.(?:\/|$)/.test(real) || path.isAbsolute(real) ? undefined : real || '.';
  } catch {
    return undefined;
  }
}

/** The files of a submodule, or those of `files` that a link to a folder gives a second path. */
function filesUnder(root: string, folder: string, files: readonly string[]): string[] {
  const real = realPathIn(root, folder);
  if (real === undefined) return [];
  if (real === folder) return walk(root, `${folder}/`, []);
  return files.filter((file) => file.startsWith(`${real}/`)).map((file) => folder + file.slice(real.length));
}

/** Git also knows the files that are committed although a pattern ignores them. */
function listWithGit(dir: string): string[] | undefined {
  const listed = git(dir, ['ls-files', '-z', '-t', '-cod', '--exclude-standard', '--exclude=node_modules']);
  // Nothing is listed for a folder that an enclosing repository ignores.
  if ('failure' in listed || listed.output.length === 0) return undefined;
  const files = new Set<string>();
  for (const record of records(listed.output)) {
    const [tag, file] = [record[0], record.slice(2)];
    // A deleted file is listed twice, the second time as R; S is outside a sparse checkout.
    if (tag === 'R' || tag === 'S') files.delete(file);
    else if (!file.endsWith('/')) files.add(file);
    else for (const nested of walk(dir, file, [])) files.add(nested);
  }
  return [...files];
}

interface IgnoreFile {
  prefix: string;
  rules: Ignore;
}

/** `prefix` is empty or ends with `/`. `inherited` has the nearest .gitignore first. */
function walk(dir: string, prefix: string, inherited: IgnoreFile[]): string[] {
  const patterns = readText(dir, `${prefix}.gitignore`);
  const own = patterns && { prefix, rules: ignore({ ignorecase: false, allowRelativePaths: true }).add(patterns) };
  const ignoreFiles = own ? [own, ...inherited] : inherited;
  return entriesOf(path.join(dir, prefix)).flatMap((entry) => {
    const file = prefix + entry.name + (entry.isDirectory() ? '/' : '');
    if (FOREIGN_FOLDER.test(file) || isIgnored(file, ignoreFiles)) return [];
    if (entry.isDirectory()) return walk(dir, file, ignoreFiles);
    return entry.isFile() || entry.isSymbolicLink() ? [file] : [];
  });
}

/** A folder that cannot be opened, such as a database's volume, is passed over as git passes over it. */
function entriesOf(folder: string) {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}

function isIgnored(file: string, ignoreFiles: IgnoreFile[]): boolean {
  for (const { prefix, rules } of ignoreFiles) {
    const { ignored, unignored } = rules.test(file.slice(prefix.length));
    if (ignored || unignored) return ignored;
  }
  return false;
}

export function readText(dir: string, file: string): string | undefined {
  let descriptor: number | undefined;
  try {
    // Links are the caller's to resolve, and a named pipe would block.
    descriptor = openSync(`${dir}/${file}`, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
    const stats = fstatSync(descriptor);
    return stats.isFile() && stats.size <= MOST_FILE_BYTES ? decodeText(readFileSync(descriptor)) : undefined;
  } catch {
    return undefined;
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}
