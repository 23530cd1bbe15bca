// What a module of a package brings with it. It is worked out once for each release, so that a check need not read the
// files that its code never asks about.
import path from 'node:path';
import { derivedOnce } from '../../../../artifacts/derived.ts';
import { ts } from '../../../../diff/sdk/typescript/compiler.ts';
import { importModeIn, type PackageFolders } from './package-folders.ts';
import { SCRIPT_FILE } from './release.ts';
import type { UpgradeSide } from './side.ts';

export const DECLARES_GLOBALS = /\bdeclare\s+(?:global|module\s+["'])|\bexport\s+as\s+namespace\b/;
/** Not the middle of a glob pattern. */
const DOC_COMMENT = /(?<!\S)\/\*\*.*?\*\//gs;
/** `preProcessFile` passes over `export * as name from`, so it is given `export * from`. */
const NAMESPACE_EXPORT = /\bexport\s*(?:type\s*)?\*\s*as\s+\S+\s+from\b/g;
/** Errs towards more: `Response`, the `fetch` of `typeof fetch`, and both names of `webcrypto.CryptoKey`. */
const MAY_BE_GLOBAL = /\b[A-Z][\w$]*|(?<=\.|typeof )[a-z][\w$]*|\b[a-z][\w$]*(?=\.[A-Z]| as )/g;

export interface Footprint {
  /** The files that count without being imported, as they declare globals or add to other modules. */
  globalFiles: string[];
  /** The names and the quoted modules that may be the browser's or Node's. */
  references: string[];
}

interface ModuleFootprint extends Footprint {
  /** The imports that leave the package. */
  outside: [from: string, specifier: string][];
}

function isModule(text: string): boolean {
  if (!/^(?:import|export)\b/m.test(text)) return false;
  // Only parsing tells whether an `export` that is not indented stands inside a namespace.
  const hasNamespace = /^declare\s+(?:namespace|module)\b/m.test(text);
  return !hasNamespace || ts.isExternalModule(ts.createSourceFile('file.d.ts', text, ts.ScriptTarget.ESNext));
}

function readFootprint(entry: string, folders: PackageFolders): ModuleFootprint {
  const reached = new Set([entry]);
  const globalFiles = new Set<string>();
  const references = new Set<string>();
  const outside = new Map<string, [string, string]>();
  for (const file of reached) {
    if (file.endsWith('.json')) continue;
    const text = (folders.read(file) ?? '').replace(DOC_COMMENT, '').replace(NAMESPACE_EXPORT, 'export * from');
    const isScript = SCRIPT_FILE.test(file);
    if (!isScript && (DECLARES_GLOBALS.test(text) || !isModule(text))) globalFiles.add(file);
    for (const word of text.match(MAY_BE_GLOBAL) ?? []) references.add(word);

    const { importedFiles, referencedFiles, typeReferenceDirectives } = ts.preProcessFile(text, true, isScript);
    for (const { fileName } of referencedFiles) {
      const referenced = ['', '.ts', '.d.ts'].map((end) => path.posix.join(file, '..', fileName + end));
      for (const found of referenced.filter((each) => folders.has(each)).slice(0, 1)) {
        reached.add(found);
        globalFiles.add(found);
      }
    }
    const mode = importModeIn(file);
    const types = typeReferenceDirectives.filter(({ fileName }) => fileName !== 'node');
    for (const { fileName: specifier } of [...importedFiles, ...types]) {
      const inside = folders.within(file, specifier, mode);
      if (inside) reached.add(inside);
      else if (!specifier.startsWith('.')) outside.set(`${specifier} ${mode} ${isScript}`, [file, specifier]);
    }
  }
  for (const [, specifier] of outside.values()) references.add(JSON.stringify(specifier));
  return { globalFiles: [...globalFiles], references: [...references], outside: [...outside.values()] };
}

export class Footprints {
  readonly #known = new Map<string, Promise<ModuleFootprint>>();

  constructor(
    private readonly cacheFolder: string,
    private readonly folders: PackageFolders,
  ) {}

  /** Of some modules and of all that they import, as far as the packages are at hand. The others are asked for. */
  async of(entries: string[], side: UpgradeSide): Promise<Footprint> {
    const reached = new Set(entries);
    const found: ModuleFootprint[] = [];
    for (const entry of reached) {
      const footprint = await this.#ofModule(entry);
      found.push(footprint);
      for (const imported of footprint.outside.flatMap((each) => side.resolve(...each) ?? [])) reached.add(imported);
    }
    return {
      globalFiles: [...new Set(found.flatMap(({ globalFiles }) => globalFiles))],
      references: found.flatMap(({ references }) => references),
    };
  }

  /** The path of a package's file has the release's hash in it. */
  #ofModule(entry: string): Promise<ModuleFootprint> {
    const key = {
      folder: path.join(this.cacheFolder, 'types', 'footprints'),
      madeBy: import.meta.url,
      inputs: [entry],
    };
    const footprint = this.#known.get(entry) ?? derivedOnce(key, async () => readFootprint(entry, this.folders));
    this.#known.set(entry, footprint);
    return footprint;
  }
}
