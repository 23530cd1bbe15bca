// What package.json says: which specifiers can be imported, where their types are, and how the package loads.
import path from 'node:path';
import { HeadwaterError, messageOf } from '../../../platform/errors.ts';
import { type PackageFiles, textOfPackageFile } from '../package/files.ts';
import type { PackageFacts } from '../package/surface.ts';

export const NPM_MANIFEST = 'package.json';

/** Only these fields are read, and each may hold anything. */
export type NpmManifest = Partial<
  Record<'name' | 'version' | 'type' | 'types' | 'typings' | 'main' | 'exports' | 'engines' | 'dependencies', unknown>
>;

/** In order of preference. Those of other runtimes, such as `browser` and `deno`, are passed over. */
const CONDITIONS = ['types', 'node', 'import', 'module-sync', 'default', 'require'];
/** What a wildcard exposes by accident. */
const INTERNAL = /(^|\/)(_|(internal|src|node_modules|tests?)(\/|$))/;
const EXTENSION = /(\.d)?\.([cm]?)[jt]s$/;

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function readManifest(files: PackageFiles): NpmManifest {
  try {
    const manifest: unknown = JSON.parse(textOfPackageFile(files, NPM_MANIFEST) ?? 'null');
    if (isRecord(manifest)) return manifest;
    throw new Error('it is missing, or not an object');
  } catch (cause) {
    throw new HeadwaterError('input', `The package's ${NPM_MANIFEST} cannot be read: ${messageOf(cause)}.`, { cause });
  }
}

/** The files that an `exports` entry names under the given conditions, the preferred first. */
function targetsOf(entry: unknown, conditions = CONDITIONS): string[] {
  if (typeof entry === 'string') return [path.posix.normalize(entry)];
  if (Array.isArray(entry)) return entry.flatMap((option) => targetsOf(option, conditions));
  return isRecord(entry) ? conditions.flatMap((condition) => targetsOf(entry[condition], conditions)) : [];
}

function subpathsOf({ exports }: NpmManifest): Record<string, unknown> {
  if (isRecord(exports) && Object.keys(exports).some((key) => key.startsWith('.'))) return exports;
  return { '.': exports };
}

/** The file with the types of a target, which may be a script, a declaration file, a stem or a folder. */
function declarationsOf(files: PackageFiles, target: string): string | undefined {
  const flavour = EXTENSION.exec(target)?.[2] ?? '';
  const stem = target.replace(EXTENSION, '');
  // Where both flavours are shipped, entries that chose differently would give two copies of every type.
  const candidates = [`${stem}.d.ts`, `${stem}.d.${flavour}ts`, path.posix.join(stem, 'index.d.ts'), `${stem}.ts`];
  return candidates.find((file) => files.has(file));
}

/** What `*` can stand for in a target. */
function expansionsOf(files: PackageFiles, target: string): string[] {
  const [prefix = '', suffix = ''] = target.replace(EXTENSION, '').split('*');
  const stems = [...files.keys()]
    .filter((file) => /\.d\.[cm]?ts$/.test(file))
    .map((file) => file.replace(EXTENSION, ''));
  return stems
    .filter((stem) => stem.startsWith(prefix) && stem.endsWith(suffix))
    .map((stem) => stem.slice(prefix.length, stem.length - suffix.length))
    .filter((expansion) => expansion !== '' && !INTERNAL.test(expansion));
}

/** The script of each specifier that is spelled out, for a package with no types. */
export function scriptEntryPoints(name: string, manifest: NpmManifest, files: PackageFiles): Map<string, string> {
  const subpaths = subpathsOf(manifest);
  const listed = Object.entries({ ...subpaths, '.': [subpaths['.'], manifest.main, 'index'] });
  const entries = listed.flatMap(([subpath, entry]): [string, string][] => {
    const candidates = targetsOf(entry).flatMap((stem) => [stem, `${stem}.js`, path.posix.join(stem, 'index.js')]);
    const file = candidates.find((candidate) => /\.[cm]?js$/.test(candidate) && files.has(candidate));
    return file && !INTERNAL.test(subpath) ? [[name + subpath.slice(1), file]] : [];
  });
  return new Map(entries);
}

/** The declaration file of each import specifier, the package's own name first. */
export function entryPoints(name: string, manifest: NpmManifest, files: PackageFiles): Map<string, string> {
  const entries = new Map<string, string>();
  const add = (subpath: string, targets: string[]) => {
    // `pkg/a`, `pkg/a.js` and `pkg/a/index` are one module.
    const specifier =
      name +
      subpath
        .slice(1)
        .replace(/\.[cm]?js$/, '')
        .replace(/\/index$/, '');
    const file = targets.map((target) => declarationsOf(files, target)).find(Boolean);
    if (file && !entries.has(specifier)) entries.set(specifier, file);
  };
  const subpaths = subpathsOf(manifest);
  add('.', targetsOf([subpaths['.'], manifest.types, manifest.typings, manifest.main, 'index']));
  for (const [subpath, entry] of Object.entries(subpaths)) {
    const targets = targetsOf(entry);
    if (!subpath.includes('*')) {
      if (!INTERNAL.test(subpath)) add(subpath, targets);
      continue;
    }
    for (const expansion of new Set(targets.flatMap((target) => expansionsOf(files, target)).sort())) {
      const fill = (pattern: string) => pattern.split('*').join(expansion);
      if (!INTERNAL.test(fill(subpath))) add(fill(subpath), targets.map(fill));
    }
  }
  return entries;
}

function rangesIn(field: unknown): Record<string, string> {
  const entries = Object.entries(isRecord(field) ? field : {});
  return Object.fromEntries(entries.flatMap(([name, range]) => (typeof range === 'string' ? [[name, range]] : [])));
}

export const enginesOf = ({ engines }: NpmManifest) => rangesIn(engines);
export const dependenciesOf = ({ dependencies }: NpmManifest) => rangesIn(dependencies);

/** Whether `other` is of the same publisher by its scope, as `@acme/core` is for `@acme/sdk`, `acme` and `acme-node`. */
export function isOfFamily(name: string, other: string): boolean {
  const publisher = name.replace(/^@|\/.*/g, '');
  const scopes = [publisher, publisher.replace(/^node-|[-.](?:node|js|sdk|client|api)\b.*/g, '')];
  return other !== name && scopes.some((scope) => other.startsWith(`@${scope}/`));
}

export function formatsOf(manifest: NpmManifest): PackageFacts['formats'] {
  const entry = manifest.exports ? subpathsOf(manifest)['.'] : (manifest.main ?? 'index.js');
  const isModule = (file: string) => file.endsWith('.mjs') || (manifest.type === 'module' && !file.endsWith('.cjs'));
  const required = targetsOf(entry, ['require', 'node', 'default']);
  // A file that only `require` is given is CommonJS by its author's word, whatever its name.
  const imported = targetsOf(entry, ['import', 'node', 'default']);
  const requirable = required.some((file) => !isModule(file) || !imported.includes(file));
  return requirable || entry === undefined ? ['import', 'require'] : ['import'];
}
