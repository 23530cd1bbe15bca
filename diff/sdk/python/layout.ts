// Which files of a distribution are importable, and under what names.
import { lastPart } from './expression.ts';

export interface ModuleFile {
  /** A namespace package has a folder and no file. */
  file: string;
  isPackage: boolean;
}

/** What stands beside the package in an sdist, and is not installed. */
const BESIDE =
  /^(?:docs?|examples?|samples?|scripts|tools|bin|build|benchmarks?|e2e|\w*_tests?|tests?_\w+|testing|venv|setup|noxfile)$/;
/** A package's tests and its command line are installed with it, and are not its API. */
const NOT_API = /(?:^|\.)(?:tests?|conftest)(?:\.|$)|^\w+\.cli(?:\.|$)/;
const MODULE_NAME = /^(?!\d)\p{ID_Continue}+(?:\.(?!\d)\p{ID_Continue}+)*$/u;

/** By dotted name. A stub wins over the code that it describes. */
export function modulesIn(paths: readonly string[], distribution: string): Map<string, ModuleFile> {
  const ownName = distribution.toLowerCase().replace(/[-.]/g, '_');
  const code = paths.filter((file) => /\.pyi?$/.test(file)).sort();
  const importPath = importRoot(code, ownName);
  const modules = new Map<string, ModuleFile>();
  for (const file of code) {
    const parts =
      importPath(file)
        ?.replace(/\.pyi?$/, '')
        .replace(/^(\w+)-stubs\//, '$1/')
        .split('/') ?? [];
    const isPackage = parts.at(-1) === '__init__';
    const name = parts.slice(0, isPackage ? -1 : undefined).join('.');
    const [top = ''] = parts;
    if (!MODULE_NAME.test(name) || top === '__proto__' || NOT_API.test(name) || (BESIDE.test(top) && top !== ownName))
      continue;
    if (!modules.get(name)?.file.endsWith('.pyi')) modules.set(name, { file, isPackage });
  }
  dropLooseScripts(modules, ownName);
  for (const [name, { file, isPackage }] of modules) {
    const parent = name.slice(0, -lastPart(name).length - 1);
    const folder = file.replace(isPackage ? /[^/]+\/[^/]*$/ : /[^/]+$/, '');
    if (name.includes('.') && !modules.has(parent)) modules.set(parent, { file: folder, isPackage: true });
  }
  return modules;
}

/** Gives a file's path from the folder that Python would search, or undefined for a file outside it. */
function importRoot(code: string[], ownName: string): (file: string) => string | undefined {
  if (code.includes('__init__.py')) return (file) => `${ownName}/${file}`;
  const hasCode = (folder: string) => code.some((file) => file.startsWith(folder));
  const installed = code
    .map((file) => /^(?:.*\/)?site-packages\//.exec(file)?.[0])
    .find((folder) => folder?.[0] !== '.');
  const nested = ['src/', 'lib/'].find((folder) => hasCode(folder) && !code.includes(`${folder}__init__.py`));
  const root = hasCode(`${ownName}/`) ? '' : (installed ?? nested ?? '');
  return (file) => (file.startsWith(root) ? file.slice(root.length).replace(/^[^/]+\.data\/p\w+lib\//, '') : undefined);
}

/** Beside a package, a top-level file with another name than the distribution's is a script. */
function dropLooseScripts(modules: Map<string, ModuleFile>, ownName: string): void {
  if (![...modules.values()].some(({ isPackage }) => isPackage)) return;
  for (const [name, { isPackage }] of modules) {
    if (!isPackage && !name.includes('.') && name !== ownName && !name.startsWith('_')) modules.delete(name);
  }
}
