// What Headwater asks of a programming language. Each folder beside this file gives one `Language`.
//
// Every command loads the table of languages, so parsers, lockfile readers and runners are behind
// `load` functions, which are called only for a repository that has such files.
import type { FileSource } from '../checkout/files.ts';
import type { PackageArchive } from '../diff/sdk/package/surface.ts';
import type { Upstreams } from '../net/upstreams.ts';
import type { SandboxRuntime } from '../sandbox/backend.ts';
import type { Ecosystem, ProviderPackage } from '../schema/provider.ts';
import type { TypeGraph } from '../schema/type-graph.ts';
import type { FoundFunction } from './arguments.ts';
import type { Code, Lexicon } from './code-text.ts';
import type { Launch, LaunchRequest } from './launch.ts';
import type { ManifestReader } from './manifest-reader.ts';
import type { InstalledPackage } from './packages.ts';
import type { Dialect } from './places.ts';
import type { Entry, ModuleSource, Probe } from './protocol.ts';
import type { Move, Rewrite, SourceText } from './rewriting/move.ts';
import type { Syntax } from './tree.ts';
import type { TypeChecker } from './type-check.ts';
import type { Versioning } from './versions.ts';

export interface Language extends Lexicon {
  /** The name of its folder. */
  id: string;
  /** As reports name it. */
  name: string;
  /** Of its source files, each with its dot. */
  extensions: readonly string[];
  /** The paths that its own test runners take for tests. */
  testFiles: RegExp;
  /** Languages with one registry share this object. */
  packages: PackageSystem;
  /** The imports that may name a package, found without parsing. */
  importsIn(code: Code): PackageImport[];
  /** The offsets of the imports that compute their module's name, and may name this package. */
  computedImportsOf?(text: string, name: string): number[];
  /** Gives the function that says which package an import names, if it can name one of `sdks`. */
  packageFinder(known: KnownPackages): (imported: string) => string | undefined;

  /** Without it, values are not followed through the code: only its string literals are seen. */
  reading?: Reading;
  /** Without it, there is no `types` proof. */
  loadTypeChecker?(): Promise<TypeChecker>;
  /** Without it, there is no `run` proof. Needs `reading`. */
  loadExecutor?(): Promise<Executor>;
  /** Whether it is a file of markup that the executor does not run. */
  isComponent?(file: string): boolean;
  /** Without it, there are no patches. Needs `loadExecutor`, since a patch is checked by running it. */
  loadRewriter?(): Promise<Rewriter>;
}

export interface PackageImport {
  /** As the language names what it imports: `@acme/sdk`, or `acme.billing`. */
  name: string;
  /** The versions that the import itself asks for, as Deno's `npm:acme@14` does. */
  range?: string;
  /** The offset of the statement. */
  index: number;
}

export interface KnownPackages {
  /** The catalog's SDKs in this ecosystem. */
  sdks: readonly ProviderPackage[];
  /** What the repository's manifests name in this ecosystem. */
  declared: readonly InstalledPackage[];
  /** The repository's files in this language. */
  paths: readonly string[];
}

/** A registry, with the manifests and lockfiles that name its packages. */
export interface PackageSystem {
  ecosystem: Ecosystem;
  /** As in "the PyPI package acme". */
  registry: string;
  versioning: Versioning;
  /** Matches at least the path of every manifest. With none in a repository, `loadManifests` is not called. */
  manifestFiles: RegExp;
  /** Whether code may import a package by one word of its name: `acme` for `acme-sdk`. */
  importsByOtherName?: boolean;
  /** Folders of a project that packages are installed in, each with its folder of programs. */
  installFolders?: Record<string, string>;
  loadManifests(): Promise<Manifests>;
  /** The types that a release declares, which payloads are made from. */
  readTypes?(archive: PackageArchive): Promise<TypeGraph>;
  /** The API version that a release sends unless told otherwise. */
  readApiVersion?(archive: PackageArchive): Promise<string | undefined>;
  /** Lets a spec that cites no types use those of the repository's own release. */
  fetchInstalled?(upstreams: Upstreams, installed: InstalledPackage): Promise<PackageArchive>;
}

export interface Manifests {
  /** What each manifest names, and the packages of lockfiles that `isWanted` although nothing names them. */
  packagesIn(reader: ManifestReader, isWanted: (name: string) => boolean): InstalledPackage[];
  /** How a patch asks for a later release. */
  upgrading?: {
    /** The manifests that it may edit, relative to the package's workspace. */
    files: RegExp;
    /** The manifest with the package's requirement raised, in the notation that it had. */
    raise(text: string, installed: InstalledPackage, to: string): string;
    /** The same for a requirement that the manifest leaves to a file which several workspaces share. */
    raiseShared?(
      read: (file: string) => string | undefined,
      installed: InstalledPackage,
      to: string,
    ): Promise<{ file: string; text: string } | undefined>;
  };
}

export interface Reading {
  semantics: Semantics;
  dialectOf(file: string): Dialect;
  /** The package that an import specifier names, and the members of it that the specifier goes on to. */
  packageOf(specifier: string): { name: string; members: string[] };
  /** A file that stands for its folder, such as `index.ts`. */
  indexFile: RegExp;
  loadModules(repository: RepositoryCode): Promise<ModuleResolver>;
  /** Gives the function that turns a file's text into the tree that all languages share. */
  loadLowering(): Promise<(file: string, text: string) => Syntax>;
}

/** Where the same lowered tree means different things in different languages. */
export interface Semantics {
  /** Reading a member that is not there raises an error, which a handler may fall back from. */
  missingMemberThrows: boolean;
  /** `a["b"]` and `a.b` read different things. */
  keysDifferFromAttributes: boolean;
  /** A module's variables are its exports. */
  exportsAllVariables: boolean;
  /** Assigning to a name anywhere in a function writes the function's one variable of that name. */
  hasFunctionScope: boolean;
  /** A class with no constructor takes its fields as arguments, in order. */
  hasDataClasses: boolean;
  /** A plain function can have decorators, and not only a class or a method. */
  decoratesFunctions: boolean;
  /** By convention, the objects that SDKs return have methods that call the API. */
  resultsHaveMethods: boolean;
}

export interface RepositoryCode {
  root: string;
  source: FileSource;
  /** The files of this language that an import may lead to. */
  files: readonly string[];
  /** Whether a top-level module's name is that of an SDK being looked for. */
  isSdk(name: string): boolean;
}

/** How the files of one repository import each other, found without parsing them. */
export interface ModuleResolver {
  specifiersIn(text: string): string[];
  /** The repository's file that a specifier means. Undefined for a package. */
  resolve(from: string, specifier: string): string | undefined;
  /** The module `name` inside the package that `file` stands for, where that is also a member of it. */
  submodule?(file: string, name: string): string | undefined;
  /** A path or specifier that ends in the name of the file or folder meant, resolving as little as it can. */
  likelyTarget(from: string, specifier: string): string | undefined;
}

/** Runs an application's code in the sandbox. `protocol.ts` says how its process is spoken to. */
export interface Executor {
  /** Node can confine itself where the operating system offers no sandbox. */
  runtime: SandboxRuntime;
  /** Its process gives a handler's parameters what their framework would. Otherwise they get a request and a response. */
  fillsHandlerParameters: boolean;
  functionsIn(file: string, text: string): FileFunctions;
  launch(request: LaunchRequest): Promise<Launch>;
  /** For a process that asks for each module, rather than reading files itself. */
  moduleServer?(root: string, source: FileSource, instrumentation: Instrumentation): ModuleServer;
  /** What must be readable outside the repository for the programs installed in these workspaces to start. */
  programsFor?(root: string, workspaces: string[]): Promise<string[]>;
}

export interface FileFunctions {
  /** The function whose definition starts at an offset. */
  at(offset: number): FoundFunction | undefined;
  /** Outermost first. */
  around(offset: number): FoundFunction[];
}

export interface Instrumentation {
  probes: Probe[];
  entries: Entry[];
  /** Files whose failure to load is the run's failure. */
  essential: Set<string>;
  standIns: Record<string, string>;
}

export interface ModuleServer {
  /** `sdks` has the folder of each real SDK. */
  module(specifier: string, importer: string, sdks: Record<string, string>): Promise<ModuleSource>;
}

export interface Rewriter {
  /** Ways to carry out the moves in one file, the likelier first. */
  rewrite(source: SourceText, moves: Move[]): Promise<Rewrite[]>;
  outline(file: string, text: string): Promise<CodeOutline>;
  /** For a module that is gone: the one that may now export what it had. */
  parentModule?(module: string): string;
}

/** What is compared of a file before and after a patch. */
export interface CodeOutline {
  syntaxErrors: number;
  /** Places that catch an error and do not throw one. */
  handlers: number;
  throws: number;
  /** The last name of each callee. */
  calls: string[];
  /** Strings without their quotes, and numbers. */
  literals: string[];
  /** The packages that it loads, without the paths inside them. */
  packages: string[];
}
