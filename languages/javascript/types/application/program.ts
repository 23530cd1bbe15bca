// The compiler's program for the application with one release of the package.
import type TypeScript from 'typescript';
import { ts } from '../../../../diff/sdk/typescript/compiler.ts';
import { globalsFileFor } from '../globals/files.ts';
import { DECLARES_GLOBALS, type Footprint, type Footprints } from '../releases/footprint.ts';
import type { PackageSupply, UpgradeSide } from '../releases/side.ts';
import { type ApplicationFiles, applicationFileAt, applicationFileOf, PARSING } from './files.ts';
import { withLazyImports } from './lazy-imports.ts';
import type { PackageUse, ReachedFiles } from './reach.ts';
import { requiresIn } from './requires.ts';
import { projectSettingsOf } from './settings.ts';
import { importModeOf, specifiersOf } from './syntax.ts';

const OPTIONS: TypeScript.CompilerOptions = {
  target: ts.ScriptTarget.ESNext,
  module: ts.ModuleKind.Preserve,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  jsx: ts.JsxEmit.Preserve,
  noLib: true,
  noResolve: true,
  types: [],
  allowJs: true,
  checkJs: true,
  noEmit: true,
  skipLibCheck: true,
  allowImportingTsExtensions: true,
  experimentalDecorators: true,
  // Both `import Client from` and `import * as Client from` then give what a CommonJS package exports.
  esModuleInterop: false,
  allowSyntheticDefaultImports: true,
  strict: false,
  // These two make the compiler follow `let` variables and `this`. Their own errors are not reported.
  noImplicitAny: true,
  noImplicitThis: true,
};

/** The packages' files. A file's name has its release's hash, so its tree never goes stale. */
export type ParsedFiles = Map<string, TypeScript.SourceFile | undefined>;

export interface ProgramInput extends PackageSupply {
  files: ApplicationFiles;
  reached: ReachedFiles;
  use: PackageUse;
  parsed: ParsedFiles;
  footprints: Footprints;
}

type ImportResolver = (literal: TypeScript.StringLiteralLike, from: string) => string | undefined;

function resolutionTo(resolvedFileName: string | undefined): TypeScript.ResolvedModuleWithFailedLookupLocations {
  const extension = /(?:\.d)?\.(?:[cm]?[jt]sx?|json)$/.exec(resolvedFileName ?? '')?.[0];
  return { resolvedModule: resolvedFileName && extension ? { resolvedFileName, extension } : undefined };
}

/** A program of exactly these files. `resolve` is asked only about the application's imports. */
function programOf(roots: TypeScript.SourceFile[], resolve: ImportResolver, input: ProgramInput): TypeScript.Program {
  const { files, reached, folders } = input;
  const byName = new Map(roots.map((file) => [file.fileName, file]));
  const { strictNullChecks } = projectSettingsOf(files.source, reached.checked[0] ?? '');
  return ts.createProgram(
    [...byName.keys()],
    { ...OPTIONS, strictNullChecks },
    {
      getSourceFile: (name) => byName.get(name),
      resolveModuleNameLiterals(literals, from) {
        const file = applicationFileOf(from);
        return literals.map((literal) => resolutionTo(file && resolve(literal, file)));
      },
      fileExists: (name) => folders.has(name),
      readFile: (name) => folders.read(name),
      getDefaultLibFileName: () => '/library/lib.d.ts',
      getCurrentDirectory: () => '/',
      getCanonicalFileName: (name) => name,
      useCaseSensitiveFileNames: () => true,
      getNewLine: () => '\n',
      writeFile() {},
    },
  );
}

function resolverFor(side: UpgradeSide, sides: UpgradeSide[], { files, reached, use }: ProgramInput): ImportResolver {
  return (literal, from) => {
    const subpath = use.subpathOf(from, literal.text);
    if (subpath !== undefined) return side.entry(subpath, importModeOf(literal));
    const local = files.resolver.resolve(from, literal.text);
    if (local) return reached.loaded.has(local) ? files.compilerNameOf(local) : undefined;
    // Types that one side alone has would give errors that are the application's own.
    const peerOf = (each: UpgradeSide) => each.peer(literal.text, importModeOf(literal));
    return sides.map(peerOf).every(Boolean) ? peerOf(side) : undefined;
  };
}

function packageFile(name: string, { folders, parsed }: ProgramInput): TypeScript.SourceFile | undefined {
  if (!parsed.has(name)) {
    const text = folders.read(name);
    const options = { ...PARSING, impliedNodeFormat: folders.formatOf(name) };
    parsed.set(name, text === undefined ? undefined : ts.createSourceFile(name, text, options));
  }
  return parsed.get(name);
}

/** The imports that lead out of the application, as the compiler finds them. */
function outsideImports(own: TypeScript.SourceFile[], input: ProgramInput): Parameters<ImportResolver>[] {
  const { files, use } = input;
  const found: Parameters<ImportResolver>[] = [];
  const note: ImportResolver = (literal, from) => {
    const isOutside = use.subpathOf(from, literal.text) !== undefined || !files.resolver.resolve(from, literal.text);
    if (isOutside) found.push([literal, from]);
    return undefined;
  };
  programOf(own, note, input);
  for (const literal of own.flatMap(requiresIn)) note(literal, applicationFileAt(literal));
  return found;
}

/** Which packages the types come from shows only as they are read, so this starts again after each download. */
async function footprintsOf(sides: UpgradeSide[], imports: Parameters<ImportResolver>[], input: ProgramInput) {
  const footprints = new Map<UpgradeSide, Footprint>();
  do {
    for (const side of sides) {
      const resolve = resolverFor(side, sides, input);
      const entries = imports.flatMap((each) => resolve(...each) ?? []);
      footprints.set(side, await input.footprints.of(entries, side));
    }
  } while (await input.store.fetchAsked());
  return footprints;
}

/** Downloads what the sides need. They share their globals: a type on one side alone would make errors of its own. */
export async function programsWith(sides: UpgradeSide[], input: ProgramInput) {
  const { files, reached, folders } = input;
  const withGlobals = [...reached.loaded].filter((file) => DECLARES_GLOBALS.test(files.text(file)));
  const own = [...new Set([...reached.checked, ...withGlobals])].map((file) => files.parse(file));
  const imports = outsideImports(own, input);
  const footprints = await footprintsOf(sides, imports, input);
  const globals = globalsFileFor({
    written: new Set([...reached.loaded].flatMap((file) => files.text(file).match(/[\w$]+/g) ?? [])),
    referenced: [
      ...imports.map(([literal]) => JSON.stringify(literal.text)),
      ...[...footprints.values()].flatMap(({ references }) => references),
    ],
  });
  return (side: UpgradeSide): TypeScript.Program => {
    const ofPackages = footprints.get(side)?.globalFiles.flatMap((name) => packageFile(name, input) ?? []) ?? [];
    const resolve = resolverFor(side, sides, input);
    return withLazyImports(programOf([globals, ...ofPackages, ...own], resolve, input), {
      has: (name) => folders.has(name),
      resolve: (from, specifier) => resolutionTo(side.resolve(from, specifier)),
      resolveOwn(from, specifier) {
        const literal = specifiersOf(from).get(specifier);
        return resolutionTo(literal && resolve(literal, applicationFileAt(literal)));
      },
      parse(name) {
        const file = applicationFileOf(name);
        if (file === undefined) return packageFile(name, input);
        return reached.loaded.has(file) ? files.parse(file) : undefined;
      },
    });
  };
}
