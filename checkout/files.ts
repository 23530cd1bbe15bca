// Which files of a repository are its own code, whatever they are read from.
import path from 'node:path';

/** A repository's files, on disk or at a git revision. */
export interface FileSource {
  /** The folder, for files that are on disk. */
  root?: string;
  /** Sorted, relative, with `/`. Ignored, vendored and built files are left out. */
  paths: readonly string[];
  /** Each file is read once. Undefined for one that is missing, unreadable, a link, or larger than its limit. */
  read(file: string): string | undefined;
}

const MEBIBYTE = 1024 * 1024;
const DATA_FILE = /(?:\.(?:json|ya?ml|toml|xml|txt|in|sum)|lock(?:file)?)$/;

/** Code this large was not written by hand; a lockfile may be much larger. */
export function sizeLimit(file: string): number {
  return (DATA_FILE.test(file) ? 64 : 2) * MEBIBYTE;
}

/** Folders that never hold a repository's own code, wherever they are. */
export const FOREIGN_FOLDER =
  /(?:^|\/)(?:node_modules|bower_components|jspm_packages|site-packages|dist-packages|__pycache__|__pypackages__|\.(?:git|hg|venv|tox|nox|eggs|yarn|pnpm-store|next|nuxt|output|svelte-kit|turbo|vercel|netlify|serverless|aws-sam|wrangler|cache))\//;
const BUILT_FILE = /(?:[.-]min\.[cm]?js|(?:^|\/)\.pnp\.[\w.]+)$/;
/** These are also names of routes and of Python packages, so they count only at the top of a project. */
const OUTPUT_FOLDERS = ['dist', 'build', 'out', 'coverage', 'vendor', 'third_party', 'storybook-static'];
const PROJECT_FILE = /(?:^|\/)(?:package\.json|pyproject\.toml|setup\.py)$/;

/** Leaves out vendored and built code, and sorts. */
export function ownFiles(listed: readonly string[]): string[] {
  const files = new Set(listed.filter((file) => !FOREIGN_FOLDER.test(file) && !BUILT_FILE.test(file)));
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
  return [...files].filter((file) => !foldersAbove(file).some((folder) => foreign.has(folder))).sort();
}

/** Nearest first, ending with `.`. */
export function foldersAbove(file: string): string[] {
  const folders: string[] = [];
  for (let end = file.lastIndexOf('/'); end > 0; end = file.lastIndexOf('/', end - 1)) folders.push(file.slice(0, end));
  return [...folders, '.'];
}
