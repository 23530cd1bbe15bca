// Which files of a repository are its own code, whatever they are read from.
import path from 'node:path';

/** A repository's files, on disk or at a git revision. */
export interface FileSource {
  /** The folder on disk whose settings, such as tsconfig.json, resolve imports. */
  root?: string;
  /** Sorted, relative, with `/`. Ignored, vendored and built files are left out. */
  paths: readonly string[];
  /** Built and vendored files, and those in submodules and linked folders. They count where the application imports them. */
  setAside?: readonly string[];
  /** Links to folders outside the repository, and submodules that are not checked out. */
  unreadFolders?: readonly string[];
  /**
   * Each file is read once. Undefined for one that is missing, unreadable or over `MOST_FILE_BYTES`, and for a link
   * that leads to none of the repository's files.
   */
  read(file: string): string | undefined;
}

export const MOST_FILE_BYTES = 64 * 1024 * 1024;

/** False for a binary file, and for UTF-16 with no byte order mark, both of which have a zero byte near the start. */
export function isText(text: string | undefined): text is string {
  return text !== undefined && !text.slice(0, 64).includes('\0');
}

/** Every file that an import may lead to. */
export function importableFiles({ paths, setAside = [] }: FileSource): string[] {
  return [...paths, ...setAside];
}

/** Folders that never hold a repository's own code, wherever they are. */
export const FOREIGN_FOLDER =
  /(?:^|\/)(?:node_modules|bower_components|jspm_packages|site-packages|dist-packages|__pycache__|__pypackages__|\.(?:git|hg|venv|tox|nox|eggs|yarn|pnpm-store|next|nuxt|output|svelte-kit|turbo|vercel|netlify|serverless|aws-sam|wrangler|cache))\//;
const BUILT_FILE = /(?:[.-]min\.[cm]?js|(?:^|\/)\.pnp\.[\w.]+)$/;
/** These are also names of routes and of Python packages, so they count only at the top of a project. */
const OUTPUT_FOLDERS = ['dist', 'build', 'out', 'coverage', 'vendor', 'third_party', 'storybook-static', 'Pods'];
const PROJECT_FILE = /(?:^|\/)(?:package\.json|pyproject\.toml|setup\.py|go\.mod|Gemfile|composer\.json|Podfile)$/;

/** Tells a repository's own files from vendored and built ones, and leaves out installed packages. */
export function sortFiles(listed: readonly string[]): Record<'paths' | 'setAside', string[]> {
  const files = new Set(listed.filter((file) => !FOREIGN_FOLDER.test(file)));
  const foreign = new Set<string>();
  const addOutputOf = (project: string) => {
    for (const folder of OUTPUT_FOLDERS.map((name) => path.posix.join(project, name))) {
      if (!files.has(`${folder}/__init__.py`)) foreign.add(folder);
    }
  };
  addOutputOf('.');
  for (const file of files) {
    if (PROJECT_FILE.test(file)) addOutputOf(path.posix.dirname(file));
    else if (file.endsWith('/pyvenv.cfg')) foreign.add(path.posix.dirname(file));
  }
  const sorted = { paths: [] as string[], setAside: [] as string[] };
  for (const file of [...files].sort()) {
    const isOwn = !BUILT_FILE.test(file) && !foldersAbove(file).some((folder) => foreign.has(folder));
    sorted[isOwn ? 'paths' : 'setAside'].push(file);
  }
  return sorted;
}

/** Nearest first, ending with `.`. */
export function foldersAbove(file: string): string[] {
  const folders: string[] = [];
  for (let end = file.lastIndexOf('/'); end > 0; end = file.lastIndexOf('/', end - 1)) folders.push(file.slice(0, end));
  return [...folders, '.'];
}
