// Resolves imports to the repository's own files, whether or not anything is installed or built.

import { realpathSync } from 'node:fs';
import path from 'node:path';
import { ResolverFactory } from 'oxc-resolver';
import { type FileSource, foldersAbove } from '../../../checkout/files.ts';
import { fromLibraries } from '../../../libraries/lookup.ts';
import type { ModuleResolver } from '../../language.ts';
import { IMPORT_START } from '../imports.ts';

const IMPORT = new RegExp(String.raw`\b${IMPORT_START}['"]([^'"\n]+)['"]`, 'g');
const EXTENSIONS = ['.ts', '.tsx', '.js', '.jsx', '.mts', '.cts', '.mjs', '.cjs', '.d.ts'];
/** Aliases that frameworks define outside tsconfig.json, with the folders that they stand for. */
const ALIASES: [RegExp, string[]][] = [
  ...fromLibraries<[RegExp, string[]]>(({ aliases }) => aliases),
  [/^(?:@{1,2}|~{1,2}|#)\/?/, ['src', 'app', '.']],
  [/^(?=src\/)/, ['.']],
];

interface Workspace {
  folder: string;
  manifest: { main?: unknown; module?: unknown; types?: unknown; exports?: unknown };
}

export class JavaScriptResolver implements ModuleResolver {
  readonly #root: string;
  readonly #known = new Map<string, string | undefined>();
  readonly #aliases = new Map<string, string>();
  readonly #resolver = new ResolverFactory({
    tsconfig: 'auto',
    extensions: EXTENSIONS,
    extensionAlias: { '.js': ['.ts', '.tsx', '.js'], '.mjs': ['.mts', '.mjs'], '.cjs': ['.cts', '.cjs'] },
    conditionNames: ['import', 'require', 'node'],
    modules: [],
  });
  #workspaces?: Map<string, Workspace>;

  constructor(
    dir: string,
    private readonly source: FileSource,
    private readonly files: ReadonlySet<string>,
  ) {
    this.#root = realpathSync(dir);
  }

  resolve(from: string, specifier: string): string | undefined {
    const key = `${path.posix.dirname(from)}\n${specifier}`;
    if (!this.#known.has(key)) this.#known.set(key, this.#find(from, specifier));
    return this.#known.get(key);
  }

  specifiersIn(text: string): string[] {
    return Array.from(text.matchAll(IMPORT), ([, specifier = '']) => specifier);
  }

  likelyTarget(from: string, specifier: string): string | undefined {
    if (/^[./]+$/.test(specifier)) return this.resolve(from, specifier);
    if (!/^(@[^/]+\/)?[^./][^/]*(\/[^/]+)?$/.test(specifier)) return specifier;
    // A workspace package or an alias need not be named like its file.
    const target = this.#aliases.get(specifier) ?? this.resolve(from, specifier) ?? specifier;
    this.#aliases.set(specifier, target);
    return target;
  }

  #find(from: string, specifier: string): string | undefined {
    if (specifier.startsWith('.')) return this.#fileAt(path.posix.join(path.posix.dirname(from), specifier));
    const found = this.#resolver.resolveFileSync(path.join(this.#root, from), specifier).path;
    const file = found && path.relative(this.#root, found).replaceAll(path.sep, '/');
    // With a `baseUrl`, `lib/sdk.ts` must not be taken for the package that it imports.
    if (file && file !== from && this.files.has(file)) return file;
    return this.#inWorkspace(specifier) ?? this.#byAlias(from, specifier);
  }

  #fileAt(base: string): string | undefined {
    const stem = base.replace(/\/$|\.[cm]?jsx?$/, '');
    const index = path.posix.join(stem, 'index');
    const candidates = [base, ...EXTENSIONS.map((end) => stem + end), ...EXTENSIONS.map((end) => index + end)];
    return candidates.find((file) => this.files.has(file));
  }

  #byAlias(from: string, specifier: string): string | undefined {
    const [pattern, folders] = ALIASES.find(([pattern]) => pattern.test(specifier)) ?? [];
    if (!pattern || !folders || /^@\w/.test(specifier)) return undefined;
    const rest = specifier.replace(pattern, '');
    const bases = foldersAbove(from).flatMap((project) =>
      folders.map((folder) => path.posix.join(project, folder, rest)),
    );
    return bases.map((base) => this.#fileAt(base)).find(Boolean);
  }

  /** A manifest usually points into a folder that is not built, so the same name is tried among the sources. */
  #inWorkspace(specifier: string): string | undefined {
    const [, name = '', subpath = ''] = /^((?:@[^/]+\/)?[^/]+)(.*)$/.exec(specifier) ?? [];
    this.#workspaces ??= this.#readWorkspaces();
    const workspace = this.#workspaces.get(name);
    if (!workspace) return undefined;
    const { main, module, types, exports } = workspace.manifest;
    const exported = Object(exports)[`.${subpath}`];
    const targets = [...leavesOf(subpath ? [exported] : [exported, exports, module, main, types]), `.${subpath}`];
    const bases = targets.flatMap((target) => {
      const unbuilt = target.replace(/^(\.\/)?(dist|build|lib|out)\/|\.d\.ts$/g, '');
      return [target, `src/${unbuilt}`, unbuilt];
    });
    return bases.map((base) => this.#fileAt(path.posix.join(workspace.folder, base))).find(Boolean);
  }

  #readWorkspaces(): Map<string, Workspace> {
    const workspaces = new Map<string, Workspace>();
    const manifests = this.source.paths.filter((file) => file.endsWith('/package.json'));
    const texts = manifests.map((file) => this.source.read(file) ?? '');
    for (const [index, file] of manifests.entries()) {
      const manifest = parseManifest(texts[index] ?? '');
      // An example or a function that is named after the SDK it uses is no workspace for it.
      const isNamesake = manifest.name in Object(manifest.dependencies);
      if (typeof manifest.name === 'string' && !isNamesake)
        workspaces.set(manifest.name, { folder: path.posix.dirname(file), manifest });
    }
    return workspaces;
  }
}

function leavesOf(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(leavesOf) : [];
}

/** The inventory reports a manifest that is not JSON. */
function parseManifest(text: string) {
  try {
    return Object(JSON.parse(text));
  } catch {
    return {};
  }
}
