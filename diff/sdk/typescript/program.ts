// A compiler that sees the package's files and the standard library, and nothing else on this machine.

import type { CompilerHost, CompilerOptions, Node, Program, SourceFile } from 'typescript';
import { type PackageFiles, textOfPackageFile } from '../package/files.ts';
import { compilerFile, ts } from './compiler.ts';
import { STAND_IN_TEXT } from './stand-ins.ts';

const PACKAGE_ROOT = '/package/';
const LIBRARY = '/library/lib.es2020.d.ts';
const STAND_INS = '/stand-ins.d.ts';

const OPTIONS: CompilerOptions = {
  strict: true,
  noEmit: true,
  types: [],
  noLib: true,
  target: ts.ScriptTarget.ESNext,
  module: ts.ModuleKind.Preserve,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
};

let library: SourceFile | undefined;

function parse(file: string, text: string): SourceFile {
  // Comments are most of an SDK's bytes, and only a few tags are wanted from them.
  return ts.createSourceFile(file, text, {
    languageVersion: ts.ScriptTarget.ESNext,
    jsDocParsingMode: ts.JSDocParsingMode.ParseNone,
  });
}

function libraryFile(file: string): SourceFile | undefined {
  if (file !== LIBRARY) return undefined;
  library ??= parse(file, compilerFile('es2020.d.ts'));
  return library;
}

export function createProgram(
  name: string,
  files: PackageFiles,
  entries: Map<string, string>,
  allowJs = false,
): Program {
  const inside = (file: string) => (file.startsWith(PACKAGE_ROOT) ? file.slice(PACKAGE_ROOT.length) : '');
  const readFile = (file: string) => (file === STAND_INS ? STAND_IN_TEXT : textOfPackageFile(files, inside(file)));
  const host: CompilerHost = {
    readFile,
    fileExists: (file) => files.has(inside(file)),
    getSourceFile(file) {
      const text = readFile(file);
      return text === undefined ? libraryFile(file) : parse(file, text);
    },
    getDefaultLibFileName: () => LIBRARY,
    getCurrentDirectory: () => PACKAGE_ROOT,
    getCanonicalFileName: (file) => file,
    useCaseSensitiveFileNames: () => true,
    getNewLine: () => '\n',
    writeFile() {},
  };
  const roots = [...new Set(entries.values())].map((file) => PACKAGE_ROOT + file);
  // Some packages import their own files by the package's name.
  const paths = { [name]: roots.slice(0, 1), [`${name}/*`]: [`${PACKAGE_ROOT}*`] };
  return ts.createProgram([LIBRARY, ...roots, STAND_INS], { ...OPTIONS, paths, allowJs }, host);
}

export function sourceOf(program: Program, file: string): SourceFile | undefined {
  return program.getSourceFile(PACKAGE_ROOT + file);
}

/** The path inside the package of the file that holds a node; undefined for what is not the package's own. */
export function fileOf(node: Node): string | undefined {
  const { fileName } = node.getSourceFile();
  return fileName.startsWith(PACKAGE_ROOT) ? fileName.slice(PACKAGE_ROOT.length) : undefined;
}

export function isLibrary(node: Node | undefined): boolean {
  return node?.getSourceFile().fileName === LIBRARY;
}
