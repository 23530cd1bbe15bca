// Shows releases to the compiler as folders, and finds the file that an import of one means. Nothing is installed.
// A release has one path whichever side uses it, so what both sides share is parsed once.
import type TypeScript from 'typescript';
import { ts } from '../../../../diff/sdk/typescript/compiler.ts';
import { DECLARATION_FILE, type NpmRelease, SCRIPT_FILE } from './release.ts';

const PACKAGE_PATH = /^\/packages\/(\w+)\/node_modules\/((?:@[^/]+\/)?[^/]+)\/?(.*)$/;

export type ImportMode = 'import' | 'require';

/** What is looked for: the types, or the JavaScript that Node would load. */
type Sought = 'types' | 'script';

const RESOLUTION: TypeScript.CompilerOptions = {
  module: ts.ModuleKind.Preserve,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  customConditions: ['node'],
  allowJs: true,
};

/** The compiler refuses to import from `@types` by that name. */
const folderOf = ({ manifest }: NpmRelease) => manifest.name.replace(/^@types\//, '');

export class PackageFolders {
  readonly #releases = new Map<string, NpmRelease>();
  readonly #manifests = new Map<string, string | undefined>();
  readonly #manifestCache = ts.createModuleResolutionCache('/', (name) => name).getPackageJsonInfoCache();
  readonly #resolved = new Map<string, string | undefined>();

  /** The release that a path lies in, and the file's name there. */
  locate(file: string): { release: NpmRelease; name: string } | undefined {
    const [, id = '', folder, name = ''] = PACKAGE_PATH.exec(file) ?? [];
    const release = this.#releases.get(id);
    return release && folder === folderOf(release) ? { release, name } : undefined;
  }

  has(file: string): boolean {
    const found = this.locate(file);
    return found?.release.files.has(found.name) ?? false;
  }

  read(file: string): string | undefined {
    const found = this.locate(file);
    if (!file.endsWith('/package.json')) return found?.release.read(found.name);
    if (!this.#manifests.has(file)) this.#manifests.set(file, found?.release.read(found.name));
    return this.#manifests.get(file);
  }

  /** `subpath` is empty or starts with a slash. Types are found even where `exports` hides them, as older settings do. */
  typesOf(release: NpmRelease, subpath: string, mode: ImportMode): string | undefined {
    const [from, specifier] = this.#importOf(release, subpath);
    return (
      this.#resolve(specifier, from, 'types', mode) ??
      this.#resolve(specifier, from, 'types', mode === 'import' ? 'require' : 'import') ??
      this.#resolve(specifier, from, 'types', undefined)
    );
  }

  /** With no `mode`, `exports` is ignored. */
  entryOf(release: NpmRelease, subpath: string, sought: Sought, mode: ImportMode | undefined): string | undefined {
    const [from, specifier] = this.#importOf(release, subpath);
    return this.#resolve(specifier, from, sought, mode);
  }

  /** For an import that stays inside a package. Declarations lead only to declarations. */
  within(from: string, specifier: string, mode: ImportMode): string | undefined {
    return this.#resolve(specifier, from, SCRIPT_FILE.test(from) ? 'script' : 'types', mode);
  }

  /** Whether Node takes a JavaScript file of a package for an ES module. */
  isEsModule(file: string): boolean {
    return this.formatOf(file) === ts.ModuleKind.ESNext;
  }

  formatOf(file: string): TypeScript.ResolutionMode {
    const options = { module: ts.ModuleKind.NodeNext, moduleResolution: ts.ModuleResolutionKind.NodeNext };
    return ts.getImpliedNodeFormatForFile(file, this.#manifestCache, this.#host('script'), options);
  }

  #importOf(release: NpmRelease, subpath: string): [from: string, specifier: string] {
    const id = release.sha256.slice(0, 16);
    this.#releases.set(id, release);
    return [`/packages/${id}/index.ts`, folderOf(release) + subpath];
  }

  #host(sought: Sought): TypeScript.ModuleResolutionHost {
    const isSought = (file: string) =>
      file.endsWith('.json') || (sought === 'script' ? SCRIPT_FILE.test(file) : !SCRIPT_FILE.test(file));
    return {
      fileExists: (file) => isSought(file) && this.has(file),
      readFile: (file) => this.read(file),
    };
  }

  #resolve(specifier: string, from: string, sought: Sought, mode: ImportMode | undefined): string | undefined {
    const key = [specifier, from.slice(0, from.lastIndexOf('/')), sought, mode].join('\n');
    if (this.#resolved.has(key)) return this.#resolved.get(key);
    const options = mode ? RESOLUTION : { ...RESOLUTION, resolvePackageJsonExports: false };
    const kind = mode === 'require' ? ts.ModuleKind.CommonJS : ts.ModuleKind.ESNext;
    const host = this.#host(sought);
    const { resolvedModule } = ts.resolveModuleName(specifier, from, options, host, undefined, undefined, kind);
    const file = resolvedModule?.resolvedFileName;
    this.#resolved.set(key, file);
    return file;
  }
}

/** A `.d.cts` file imports what `require` would. */
export function importModeIn(file: string): ImportMode {
  return DECLARATION_FILE.test(file) && file.endsWith('.cts') ? 'require' : 'import';
}
