// The files that a package reaches. Only those are checked, so the work follows the package's use and not the
// application's size.
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { SCRIPT_FILE } from '../releases/release.ts';
import { ANY_EXPORT } from './bindings.ts';
import { type Carriers, carriersIn, type HandedValue } from './carriers.ts';
import type { ApplicationFiles } from './files.ts';

const EVERYTHING = new Set([ANY_EXPORT]);

const PASSED_ON = /\bexport\s*(?:type\s*)?(?:\*(?:\s*as\s+[\w$]+)?|\{[^{}]*\})\s*from\s*['"]([^'"\n]+)/g;

/** Nearly every export of an application derives from a package in the end. The compiler sees little that far on. */
const MOST_STEPS = 4;
/** A member that more files read than this has a common name, such as `id`. */
const MOST_READERS = 25;

export interface PackageUse {
  /** Text that a file which imports the package must have. */
  names: string[];
  /** The path inside the package that an import names, if it is of the package and the upgrade applies to the file. */
  subpathOf(file: string, specifier: string): string | undefined;
  /** False for tests. */
  counts(file: string): boolean;
}

export interface ReachedFiles {
  checked: string[];
  /** Those, and the files that they take types and values from. An import of any other is `any` on both sides. */
  loaded: Set<string>;
  /** By file, what in it may hold something of the package. */
  carried: ReadonlyMap<string, Carriers>;
}

function stemOf(file: string): string {
  const { name, dir } = path.posix.parse(file.replace(/\/$|(?:\.d)?\.(?:[cm]?[jt]sx?)$/g, ''));
  return name === 'index' ? path.posix.basename(dir) : name;
}

/** Resolving every import of a large repository is slow, so only those that end in a file's name are resolved. */
function importerFinder(files: ApplicationFiles, { counts }: PackageUse): (file: string) => string[] {
  const { resolver } = files;
  let byStem: Map<string, [from: string, specifier: string][]> | undefined;
  function index() {
    const imports = new Map<string, [string, string][]>();
    for (const from of files.paths.filter(counts)) {
      for (const specifier of resolver.specifiersIn(files.text(from))) {
        const isRelative = specifier.startsWith('.');
        const target = isRelative ? path.posix.join(from, '..', specifier) : resolver.likelyTarget(from, specifier);
        const stem = stemOf(target ?? specifier);
        imports
          .set(stem, imports.get(stem) ?? [])
          .get(stem)
          ?.push([from, specifier]);
      }
    }
    return imports;
  }
  return (file) => {
    byStem ??= index();
    const candidates = byStem.get(stemOf(file)) ?? (stemOf(file) === '' ? byStem.get('.') : undefined) ?? [];
    return candidates.filter(([from, specifier]) => resolver.resolve(from, specifier) === file).map(([from]) => from);
  };
}

/** What the files import, and what those only pass on. */
function withImports(files: ApplicationFiles, checked: string[], use: PackageUse): Set<string> {
  const resolve = (from: string, specifier: string) =>
    (use.subpathOf(from, specifier) === undefined && files.resolver.resolve(from, specifier)) || [];
  const imported = checked.flatMap((from) =>
    files.resolver.specifiersIn(files.text(from)).flatMap((specifier) => resolve(from, specifier)),
  );
  const loaded = new Set([...checked, ...imported]);
  for (const from of loaded) {
    for (const [, specifier = ''] of files.text(from).matchAll(PASSED_ON))
      for (const target of [resolve(from, specifier)].flat()) loaded.add(target);
  }
  return loaded;
}

export function filesReached(files: ApplicationFiles, use: PackageUse): ReachedFiles {
  const importsPackage = (file: string) =>
    use.names.some((name) => files.text(file).includes(name)) &&
    files.resolver.specifiersIn(files.text(file)).some((specifier) => use.subpathOf(file, specifier) !== undefined);
  const importersOf = importerFinder(files, use);
  const carried = new Map<string, Carriers>();
  const direct = files.paths.filter((file) => use.counts(file) && importsPackage(file));
  const checked = new Set(direct);

  // Only JavaScript gets values in these two ways unseen. A typed parameter or member says for itself what it holds.
  const handed = new Map<string, HandedValue[]>();
  const kept = new Set<string>();
  const readersOf = (member: string) => {
    const read = new RegExp(`\\.${member.replaceAll('$', '\\$')}\\??\\.`);
    return files.paths.filter((file) => SCRIPT_FILE.test(file) && use.counts(file) && read.test(files.text(file)));
  };

  /** Gives the files that may get more of the package from this one than was known. */
  function visit(file: string): string[] {
    const isScript = SCRIPT_FILE.test(file);
    const localFile = (specifier: string) =>
      (use.subpathOf(file, specifier) === undefined && files.resolver.resolve(file, specifier)) || '';
    const carriedBy = (specifier: string) => {
      return use.subpathOf(file, specifier) !== undefined ? EVERYTHING : carried.get(localFile(specifier))?.exports;
    };
    const received = { handed: handed.get(file) ?? [], kept: isScript ? kept : new Set<string>() };
    const carriers = carriersIn(files.parse(file), carriedBy, received);
    if (!carriers.isReached) return [];
    checked.add(file);
    const next = carriers.exports.size > (carried.get(file)?.exports.size ?? 0) ? importersOf(file) : [];
    carried.set(file, carriers);
    for (const { specifier, ...handover } of carriers.handsTo) {
      const receiver = localFile(specifier);
      const known = handed.get(receiver) ?? [];
      if (!SCRIPT_FILE.test(receiver) || known.some((each) => isDeepStrictEqual(each, handover))) continue;
      handed.set(receiver, [...known, handover]);
      checked.add(receiver);
      next.push(receiver);
    }
    for (const member of isScript ? carriers.keptAs : []) {
      const readers = kept.has(member) ? [] : readersOf(member);
      if (readers.length === 0 || readers.length > MOST_READERS) continue;
      kept.add(member);
      next.push(...readers);
    }
    return next;
  }

  let pending = direct;
  for (let step = 0; step < MOST_STEPS && pending.length > 0; step += 1) pending = [...new Set(pending.flatMap(visit))];
  const sorted = [...checked].sort();
  return { checked: sorted, loaded: withImports(files, sorted, use), carried };
}
