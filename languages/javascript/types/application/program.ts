// The compiler's program for the application with one release of the package.
import { readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import path from 'node:path';
import type TypeScript from 'typescript';
import { LIBRARY_FOLDER, ts } from '../../../../diff/sdk/typescript/compiler.ts';
import { decodeText } from '../../../../text/decode.ts';
import type { PackageSupply, UpgradeSide } from '../releases/side.ts';
import { type ApplicationFiles, applicationFileOf, PARSING } from './files.ts';
import type { PackageUse, ReachedFiles } from './reach.ts';
import { projectSettingsOf } from './settings.ts';
import { importModeOf } from './syntax.ts';

const STANDARD_LIBRARY = '/library/';
const NEEDS_NODE = /\b(?:NodeJS\.|Buffer\b)/;

const OPTIONS: TypeScript.CompilerOptions = {
  target: ts.ScriptTarget.ESNext,
  module: ts.ModuleKind.Preserve,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  jsx: ts.JsxEmit.Preserve,
  lib: ['lib.esnext.d.ts', 'lib.dom.d.ts'],
  types: [],
  allowJs: true,
  checkJs: true,
  noEmit: true,
  skipLibCheck: true,
  allowImportingTsExtensions: true,
  experimentalDecorators: true,
  libReplacement: false,
  strict: false,
  // These two make the compiler follow `let` variables and `this`. Their own errors are not reported.
  noImplicitAny: true,
  noImplicitThis: true,
};

/** The standard library and the packages' files. A file's name has its release's hash, so its tree never goes stale. */
export type ParsedFiles = Map<string, TypeScript.SourceFile | undefined>;

export interface ProgramInput extends PackageSupply {
  files: ApplicationFiles;
  reached: ReachedFiles;
  use: PackageUse;
  parsed: ParsedFiles;
  /** Shared by both sides: Node's types on one side alone would make new errors of the application's own. */
  runtime: { needsNode: boolean };
}

function hostFor(side: UpgradeSide, input: ProgramInput, onNodeImport: () => void): TypeScript.CompilerHost {
  const { files, reached, use, folders, parsed } = input;
  const read = (name: string) =>
    name.startsWith(STANDARD_LIBRARY)
      ? decodeText(readFileSync(path.join(LIBRARY_FOLDER, path.posix.basename(name))))
      : folders.read(name);

  function resolve(literal: TypeScript.StringLiteralLike, from: string): string | undefined {
    const file = applicationFileOf(from);
    if (file === undefined) {
      if (isBuiltin(literal.text)) onNodeImport();
      return side.resolve(from, literal.text);
    }
    const subpath = use.subpathOf(file, literal.text);
    if (subpath !== undefined) return side.entry(subpath, importModeOf(literal));
    const local = files.resolver.resolve(file, literal.text);
    if (local) return reached.loaded.has(local) ? files.parse(local).fileName : undefined;
    return side.peer(literal.text, importModeOf(literal));
  }

  return {
    getSourceFile(name, options) {
      const file = applicationFileOf(name);
      if (file !== undefined) return reached.loaded.has(file) ? files.parse(file) : undefined;
      if (!parsed.has(name)) {
        const text = read(name);
        parsed.set(
          name,
          text === undefined ? undefined : ts.createSourceFile(name, text, { ...Object(options), ...PARSING }),
        );
      }
      return parsed.get(name);
    },
    resolveModuleNameLiterals: (literals, from) =>
      literals.map((literal) => {
        const resolvedFileName = resolve(literal, from);
        const extension = /(?:\.d)?\.[cm]?[jt]sx?$/.exec(resolvedFileName ?? '')?.[0];
        return { resolvedModule: resolvedFileName && extension ? { resolvedFileName, extension } : undefined };
      }),
    resolveTypeReferenceDirectiveReferences: (references, from) =>
      references.map((reference) => {
        const resolvedFileName = side.reference(from, typeof reference === 'string' ? reference : reference.fileName);
        return { resolvedTypeReferenceDirective: resolvedFileName ? { resolvedFileName, primary: true } : undefined };
      }),
    fileExists: (name) => folders.has(name),
    readFile: (name) => folders.read(name),
    getDefaultLibFileName: () => `${STANDARD_LIBRARY}lib.d.ts`,
    getCurrentDirectory: () => '/',
    getCanonicalFileName: (name) => name,
    useCaseSensitiveFileNames: () => true,
    getNewLine: () => '\n',
    writeFile() {},
  };
}

/** Which packages the types come from shows only as they are read, so the program is made again after each download. */
export async function programWith(side: UpgradeSide, input: ProgramInput): Promise<TypeScript.Program> {
  const { files, reached, folders, store, runtime } = input;
  const { strictNullChecks } = projectSettingsOf(files.source, reached.checked[0] ?? '');
  const roots = reached.checked.map((file) => files.parse(file).fileName);
  const host = hostFor(side, input, () => {
    runtime.needsNode = true;
  });
  for (;;) {
    const nodeTypes: string | undefined = runtime.needsNode ? side.nodeTypes() : undefined;
    const program: TypeScript.Program = ts.createProgram(
      [...roots, ...(nodeTypes ? [nodeTypes] : [])],
      { ...OPTIONS, strictNullChecks },
      host,
    );
    runtime.needsNode ||= program
      .getSourceFiles()
      .some(({ fileName, text }) => folders.has(fileName) && NEEDS_NODE.test(text));
    const isNodeLeftOut = runtime.needsNode && !nodeTypes && side.nodeTypes() !== undefined;
    if (!(await store.fetchAsked()) && !isNodeLeftOut) return program;
  }
}
