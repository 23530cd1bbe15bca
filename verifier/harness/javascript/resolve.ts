// Finds the repository's own file for an import, with no node_modules and no build: by relative path, by the paths of
// tsconfig.json, or in a workspace package. Only listed files can be found, so nothing outside or ignored is read.
import { posix } from 'node:path';
import { type FileSource, foldersAbove } from '../../inventory/files.ts';

const ENDINGS = ['', '.ts', '.tsx', '.js', '.jsx', '.mjs', '.cjs', '.mts', '.cts', '.json'];
const LOADABLE = /\.([cm]?[jt]s|[jt]sx|json)$/;
/** Aliases that frameworks define in files that are generated, or that would have to be run. */
const CONVENTIONAL_ALIAS = /^(@|~~?|@@|\$(?=lib))\/?(?<=\/|\$)/;

interface Settings {
  extends?: string | string[];
  compilerOptions?: { baseUrl?: string; paths?: Record<string, string[]> };
  name?: string;
  main?: string;
  exports?: unknown;
  imports?: Record<string, unknown>;
}

function stringsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(stringsIn) : [];
}

/** The targets for a specifier in a table of patterns, longest pattern first. */
function mapped(table: object, specifier: string): string[] {
  const entries = Object.entries(table).sort(([a], [b]) => b.length - a.length);
  return entries.flatMap(([pattern, targets]) => {
    const [before = '', after] = pattern.split('*');
    if (after === undefined) return pattern === specifier ? stringsIn(targets) : [];
    if (!specifier.startsWith(before) || !specifier.endsWith(after)) return [];
    return stringsIn(targets).map((target) =>
      target.replace('*', () => specifier.slice(before.length, specifier.length - after.length)),
    );
  });
}

export function packageOf(specifier: string): { name: string; subpath: string } {
  // Deno writes `npm:name@1` and `https://esm.sh/name@1?target=deno`.
  const bare = specifier.replace(/^(npm:|https:\/\/esm\.sh\/)|\?.*/g, '');
  const [, name = bare, subpath = ''] = /^((?:@[^/]+\/)?[^/@]+)(?:@[^/]*)?(\/.*)?$/.exec(bare) ?? [];
  return { name, subpath };
}

export class Resolver {
  private readonly files: Set<string>;
  private readonly parsed = new Map<string, Settings>();
  private workspaces: Map<string | undefined, string> | undefined;

  constructor(private readonly source: FileSource) {
    this.files = new Set(source.paths);
  }

  resolve(specifier: string, importer: string): string | undefined {
    if (/^\.\.?(\/|$)/.test(specifier)) return this.first([posix.join(posix.dirname(importer), specifier)]);
    const manifest = this.nearest(importer, ['package.json']) ?? 'package.json';
    const project = posix.dirname(manifest);
    const config = this.nearest(importer, ['tsconfig.json', 'jsconfig.json']);
    const aliased = CONVENTIONAL_ALIAS.test(specifier) ? [specifier.replace(CONVENTIONAL_ALIAS, '')] : [];
    return (
      this.first(config ? this.byCompilerPaths(specifier, config, 0) : []) ??
      this.first(mapped(this.settings(manifest).imports ?? {}, specifier).map((file) => posix.join(project, file))) ??
      this.first(aliased.flatMap((file) => ['src', '.', 'app'].map((folder) => posix.join(project, folder, file)))) ??
      this.first(this.inWorkspace(specifier))
    );
  }

  private first(candidates: string[]): string | undefined {
    const spellings = candidates.flatMap((file) => [file, file.replace(/\.[cm]?jsx?$/, ''), posix.join(file, 'index')]);
    return spellings
      .flatMap((file) => ENDINGS.map((ending) => file + ending))
      .find((file) => this.files.has(file) && LOADABLE.test(file) && !/\.d\.[cm]?ts$/.test(file));
  }

  private nearest(file: string, names: string[]): string | undefined {
    const candidates = foldersAbove(file).flatMap((folder) => names.map((name) => posix.join(folder, name)));
    return candidates.find((candidate) => this.files.has(candidate));
  }

  /** JSON that may have comments and trailing commas. What cannot be read maps nothing. */
  private settings(file: string): Settings {
    let settings = this.parsed.get(file);
    try {
      const text = settings ? '' : (this.source.read(file) ?? '');
      const withoutComments = text.replace(/("(?:[^"\\]|\\.)*")|\/\/.*|\/\*[\s\S]*?\*\//g, '$1');
      settings ??= Object(JSON.parse(withoutComments.replace(/,(?=\s*[}\]])/g, ''))) as Settings;
    } catch {
      settings = {};
    }
    this.parsed.set(file, settings);
    return settings;
  }

  private byCompilerPaths(specifier: string, config: string, depth: number): string[] {
    const { extends: parents = [], compilerOptions: { baseUrl, paths = {} } = {} } = this.settings(config);
    const base = posix.join(posix.dirname(config), baseUrl ?? '.');
    const own = [...mapped(paths, specifier), ...(baseUrl === undefined ? [] : [specifier])];
    const inherited = [parents].flat().flatMap((parent) => {
      const file = depth < 8 && this.first([posix.join(posix.dirname(config), parent), ...this.inWorkspace(parent)]);
      return file ? this.byCompilerPaths(specifier, file, depth + 1) : [];
    });
    return [...own.map((file) => posix.join(base, file)), ...inherited];
  }

  /** A package's entry usually names a build's output, which is not there. Its source is. */
  private inWorkspace(specifier: string): string[] {
    const manifests = () => this.source.paths.filter((file) => file.endsWith('/package.json'));
    this.workspaces ??= new Map(manifests().map((file) => [this.settings(file).name, file]));
    const { name, subpath } = packageOf(specifier);
    const manifest = this.workspaces.get(name);
    if (!manifest) return [];
    const { exports = {}, main } = this.settings(manifest);
    const table = Object.keys(Object(exports)).some((key) => key.startsWith('.'))
      ? (exports as object)
      : { '.': exports };
    const declared = [...mapped(table, `.${subpath}`), ...(main && !subpath ? [main] : [])];
    const sources = declared.map((file) => file.replace(/^(\.\/)?(dist|build|lib|out)\/((esm|cjs|src)\/)?/, 'src/'));
    return [...declared, ...sources, `src${subpath}`, `.${subpath}`].map((file) =>
      posix.join(posix.dirname(manifest), file),
    );
  }
}
