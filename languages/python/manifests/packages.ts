import path from 'node:path';
import { foldersAbove } from '../../../checkout/files.ts';
import { normalName } from '../../../providers/package-names.ts';
import { fieldsOf, type ManifestReader, stringAtPath, valueAt } from '../../manifest-reader.ts';
import type { InstalledPackage } from '../../packages.ts';
import {
  includesIn,
  MANIFESTS,
  REQUIREMENTS_FILE,
  type Requirement,
  requirementsFile,
  sha256sIn,
} from './requirements.ts';
import { pypiVersioning } from './versioning.ts';

const { isVersion, isRange, satisfies } = pypiVersioning;

type Stated = Requirement & { file: string };
type Locked = Pick<Requirement, 'name' | 'hashes'> & { version: string };

const LOCKFILES = Object.entries({
  'uv.lock': tomlLockfile,
  'poetry.lock': tomlLockfile,
  'pdm.lock': tomlLockfile,
  'pylock.toml': tomlLockfile,
  'Pipfile.lock': pipenvLockfile,
});

/** What each Python manifest names, and the packages of its lockfiles that `isWanted` although nothing names them. */
export function pythonPackages(reader: ManifestReader, isWanted: (name: string) => boolean): InstalledPackage[] {
  const packages = new Map<string, InstalledPackage>();
  const add = (found: InstalledPackage) => {
    const key = `${found.workspace} ${found.name}`;
    if (precision(found) > precision(packages.get(key))) packages.set(key, found);
  };
  const locks = new Map<string, (Locked & { file: string })[]>();
  const lockedIn = (folder: string) => {
    const locked = locks.get(folder) ?? lockfilesIn(reader, folder);
    locks.set(folder, locked);
    return locked;
  };
  for (const manifest of reader.source.paths) {
    const parse = MANIFESTS.find(([pattern]) => pattern.test(manifest))?.[1];
    if (!parse) continue;
    const workspace = path.posix.dirname(manifest.replace(/(^|\/)requirements\/([^/]+)$/, '$1$2'));
    const { required, constraints } = statedBy(reader, manifest, parse);
    const known = [...foldersAbove(`${workspace}/`).flatMap(lockedIn), ...constraints.flatMap(pinned)];
    for (const stated of required) {
      const { name, range, file } = stated;
      const agrees = ({ version }: Locked) => range !== undefined && (!isRange(range) || satisfies(version, range));
      const exact = known.find((locked) => locked.name === name && agrees(locked)) ?? pinned(stated)[0];
      add({ ecosystem: 'pypi', name, range, workspace, direct: true, file, ...exact });
    }
  }
  const named = new Set([...packages.values()].map(({ name }) => name));
  for (const [workspace, all] of locks) {
    for (const locked of all.filter(({ name }) => isWanted(name) && !named.has(name))) {
      add({ ecosystem: 'pypi', ...locked, workspace, direct: false });
    }
  }
  return [...packages.values()];
}

function precision(found: InstalledPackage | undefined): number {
  return found
    ? 1 + Number(Boolean(found.range)) + 2 * Number(Boolean(found.version)) + Number(Boolean(found.hashes))
    : 0;
}

function pinned({ name, range = '', hashes, file }: Stated): (Locked & { file: string })[] {
  const version = /^===?([^,*]+)$/.exec(range)?.[1];
  return version && isVersion(version) ? [{ name, version, hashes, file }] : [];
}

function statedBy(reader: ManifestReader, manifest: string, parse: (text: string) => Requirement[]) {
  const required: Stated[] = [];
  const constraints: Stated[] = [];
  const files = new Map([[manifest, required]]);
  for (const [file, list] of files) {
    const found = reader.manifest(file, file === manifest ? parse : requirementsFile) ?? [];
    for (const requirement of found) list.push({ ...requirement, file });
    if (!REQUIREMENTS_FILE.test(manifest)) break;
    for (const include of includesIn(reader.source.read(file) ?? '')) {
      const included = path.posix.join(path.posix.dirname(file), include.file);
      if (reader.has(included) && !files.has(included)) files.set(included, include.constrains ? constraints : list);
    }
  }
  return { required, constraints };
}

function lockfilesIn(reader: ManifestReader, folder: string) {
  return LOCKFILES.flatMap(([name, parse]) => {
    const file = path.posix.join(folder, name);
    const locked = (reader.lockfile(file, parse) ?? []).filter(({ version }) => isVersion(version));
    // Where a lockfile has a version for each Python, the newest comes last.
    return locked.map((found) => ({ ...found, file })).reverse();
  });
}

/** Tools write these files in one regular form, and they run to megabytes of hashes: no TOML parser is needed. */
export function tomlLockfile(text: string): Locked[] {
  const [, ...blocks] = text.split(/^\[\[packages?\]\]/m);
  return blocks.flatMap((whole) => {
    const [block = ''] = whole.split('\n[metadata', 1);
    const name = /^name = "(.+)"/m.exec(block)?.[1];
    const version = /^version = "(.+)"/m.exec(block)?.[1];
    const isLocal = /^source = \{ (?:git|editable|virtual|directory|path)\b|^type = "(?:git|directory)"/m.test(block);
    return name && version && !isLocal ? [{ name: normalName('pypi', name), version, hashes: sha256sIn(block) }] : [];
  });
}

function pipenvLockfile(text: string): Locked[] {
  const lock: unknown = JSON.parse(text);
  // The last is believed first.
  const categories = [...fieldsOf(lock).keys()].filter((name) => name !== '_meta' && name !== 'default');
  return [...categories, 'default'].flatMap((section) =>
    [...fieldsOf(valueAt(lock, section))].map(([name, entry]) => ({
      name: normalName('pypi', name),
      version: stringAtPath(entry, 'version')?.replace(/^=+/, '') ?? '',
      hashes: sha256sIn(String(valueAt(entry, 'hashes'))),
    })),
  );
}
