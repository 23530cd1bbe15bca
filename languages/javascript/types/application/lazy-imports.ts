// Has the compiler read a module only when a type is asked of it. A large SDK has thousands of modules, of
// which an application uses a few. The result is that of reading them all, given that the files with global effects
// are among the program's roots.
//
// TypeScript has no public way to do this. The parts of it that are used here are declared below, and the build
// ships the one release of TypeScript that they were tested with.
import type TypeScript from 'typescript';
import { ts } from '../../../../diff/sdk/typescript/compiler.ts';

type Resolution = TypeScript.ResolvedModuleWithFailedLookupLocations;

/** The checker asks the program for each import's file when it first follows that import. */
interface ProgramInternals {
  getResolvedModule(from: TypeScript.SourceFile, specifier: string, mode: unknown): Resolution | undefined;
}

interface CompilerInternals {
  bindSourceFile(file: TypeScript.SourceFile, options: TypeScript.CompilerOptions): void;
}

const NO_REFERENCES = { imports: [], moduleAugmentations: [], ambientModuleNames: [] };

export interface LazyModules {
  has(file: string): boolean;
  resolve(from: string, specifier: string): Resolution;
  /** For an import of the application that the program has not seen, in a file that it lacks or by `require()`. */
  resolveOwn(from: TypeScript.SourceFile, specifier: string): Resolution;
  parse(file: string): TypeScript.SourceFile | undefined;
}

/** The program must be made with `noResolve`, and must not have a checker yet. */
export function withLazyImports(program: TypeScript.Program, modules: LazyModules): TypeScript.Program {
  const { getResolvedModule, getSourceFile } = program as TypeScript.Program & ProgramInternals;
  const loaded = new Map<string, TypeScript.SourceFile | undefined>();

  function load(name: string): TypeScript.SourceFile | undefined {
    const file = modules.parse(name);
    if (!file) return undefined;
    // What a program notes on each file that it reads.
    if (!('imports' in file && file.imports))
      Object.assign(file, { path: name, resolvedPath: name, originalFileName: name, ...NO_REFERENCES });
    (ts as unknown as CompilerInternals).bindSourceFile(file, program.getCompilerOptions());
    return file;
  }

  return Object.assign(program, {
    getResolvedModule: (from: TypeScript.SourceFile, specifier: string, mode: unknown) =>
      modules.has(from.fileName)
        ? modules.resolve(from.fileName, specifier)
        : (getResolvedModule(from, specifier, mode) ?? modules.resolveOwn(from, specifier)),
    getSourceFile(name: string) {
      if (!loaded.has(name)) loaded.set(name, getSourceFile(name) ?? load(name));
      return loaded.get(name);
    },
  });
}
