// Resolves Python's imports without knowing how the program is started, and so what is on its path.
import path from 'node:path';
import { foldersAbove } from '../../../checkout/files.ts';
import type { ModuleResolver } from '../../language.ts';

const IMPORT = /^[ \t]*(?:from[ \t]+([\w.]+)[ \t]+import[ \t]*(\([^)]*\)|(?:.*\\\r?\n)*.*)|import[ \t]+(.+))/gm;

export class PythonResolver implements ModuleResolver {
  readonly #files: Set<string>;
  readonly #folders: Set<string>;
  /** Folders that are no packages and hold packages or modules, as `src` does. */
  readonly #roots: string[];

  constructor(
    files: readonly string[],
    private readonly isSdk: (name: string) => boolean,
  ) {
    this.#files = new Set(files);
    this.#folders = new Set(files.flatMap(foldersAbove));
    const packages = files.filter((file) => file.endsWith('/__init__.py')).map((file) => foldersAbove(file)[1] ?? '.');
    this.#roots = [...new Set(packages)].filter((folder) => !this.#isPackage(folder));
  }

  /** A package is its `__init__.py`, also where it has none. */
  resolve(from: string, specifier: string): string | undefined {
    const dots = /^\.*/.exec(specifier)?.[0].length ?? 0;
    const parts = specifier.slice(dots).split('.').filter(Boolean);
    const above = foldersAbove(from);
    if (dots > 0) return this.#moduleAt(above[dots - 1] ?? '.', parts);
    // A module of the application that is named after an SDK does not hide it from the application.
    if (this.isSdk(parts[0] ?? '')) return undefined;
    const roots = [...above.filter((folder) => !this.#isPackage(folder)), ...this.#roots, ...above];
    for (const root of roots) {
      const file = this.#moduleAt(root, parts);
      if (file !== undefined && file !== from) return file;
    }
    return undefined;
  }

  /** `from a import b` gives both `a` and `a.b`. */
  specifiersIn(text: string): string[] {
    return [...text.matchAll(IMPORT)].flatMap(([, from, imported = '', modules = '']) => {
      const listed = (imported || modules).replace(/#.*/g, '').split(',');
      const names = listed.flatMap((item) => /[\w.]+/.exec(item)?.[0] ?? []);
      if (from === undefined) return names;
      return [from, ...names.map((name) => (from.endsWith('.') ? from + name : `${from}.${name}`))];
    });
  }

  submodule(file: string, name: string): string | undefined {
    return file.endsWith('__init__.py') ? this.resolve(file, `.${name}`) : undefined;
  }

  likelyTarget(from: string, specifier: string): string | undefined {
    return this.resolve(from, specifier);
  }

  #isPackage(folder: string): boolean {
    return this.#files.has(path.posix.join(folder, '__init__.py'));
  }

  #moduleAt(root: string, parts: string[]): string | undefined {
    const base = (root === '.' ? parts : [root, ...parts]).join('/') || '.';
    if (parts.length > 0 && this.#files.has(`${base}.py`)) return `${base}.py`;
    return this.#folders.has(base) ? path.posix.join(base, '__init__.py') : undefined;
  }
}
