import path from 'node:path';
import { foldersAbove } from '../../../checkout/files.ts';
import { fieldsOf, type ManifestReader, stringAtPath, valueAt } from '../../manifest-reader.ts';
import type { InstalledPackage } from '../../packages.ts';
import { splitName } from '../imports.ts';
import { LOCKFILES, type Lockfile } from './lockfiles.ts';
import { npmVersioning } from './versioning.ts';
import {
  DEPENDENCY_SECTIONS,
  overridesOf,
  throughCatalog,
  type WorkspaceSettings,
  workspaceSettingsIn,
} from './workspace-settings.ts';

const { isVersion, isRange, satisfies } = npmVersioning;

interface PlacedLockfile extends Lockfile {
  file: string;
  folder: string;
}

/** What each package.json names, and the packages of its lockfiles that `isWanted` although nothing names them. */
export function npmPackages(reader: ManifestReader, isWanted: (name: string) => boolean): InstalledPackage[] {
  const manifests = new Map<string, unknown>();
  for (const file of reader.source.paths.filter((file) => path.posix.basename(file) === 'package.json')) {
    manifests.set(path.posix.dirname(file), reader.manifest(file, JSON.parse));
  }
  const lockfiles = new Map(
    [...manifests].map(([folder, manifest]) => [folder, lockfilesIn(reader, folder, manifest)]),
  );
  const direct = [...manifests].flatMap(([workspace, manifest]) => {
    const above = [...new Set(foldersAbove(`${workspace}/`))];
    const locks = above.flatMap((folder) => lockfiles.get(folder) ?? []);
    const settings = above.flatMap((folder) => workspaceSettingsIn(reader, folder, manifests.get(folder)));
    return declaredIn(manifest, workspace, locks, settings);
  });
  const named = new Set(direct.map(({ name, version }) => `${name}@${version}`));
  const indirect = [...lockfiles.values()].flatMap(([lock]) =>
    (lock?.all ?? [])
      .filter(({ name, version }) => isWanted(name) && isVersion(version) && !named.has(`${name}@${version}`))
      .map((locked) => ({
        ecosystem: 'npm' as const,
        ...locked,
        workspace: lock?.folder ?? '.',
        direct: false,
        file: lock?.file ?? '',
      })),
  );
  return [...direct, ...indirect];
}

function lockfilesIn(reader: ManifestReader, folder: string, manifest: unknown): PlacedLockfile[] {
  const [chosen] = splitName(stringAtPath(manifest, 'packageManager') ?? '');
  const ranked = LOCKFILES.toSorted((a, b) => Number(b.manager === chosen) - Number(a.manager === chosen));
  const found = ranked.flatMap(({ file: name, parse }) => {
    const file = path.posix.join(folder, name);
    const lockfile = reader.lockfile(file, parse);
    return lockfile ? [{ ...lockfile, file, folder }] : [];
  });
  const binary = path.posix.join(folder, 'bun.lockb');
  if (found.length === 0 && reader.has(binary)) {
    reader.warnings.push(`Cannot read ${binary}: it is binary. \`bun install --save-text-lockfile\` writes bun.lock.`);
  }
  return found;
}

function declaredIn(
  manifest: unknown,
  workspace: string,
  locks: PlacedLockfile[],
  settings: WorkspaceSettings[],
): InstalledPackage[] {
  const dependencies = new Map(DEPENDENCY_SECTIONS.flatMap((section) => [...fieldsOf(valueAt(manifest, section))]));
  const workspaceName = stringAtPath(manifest, 'name');
  const places = locks.map((lock) => ({ lock, workspace: path.posix.relative(lock.folder, workspace) || '.' }));
  return [...dependencies].flatMap(([key, written]): InstalledPackage[] => {
    if (typeof written !== 'string') return [];
    const stated = throughCatalog(settings, key, {
      specifier: written,
      file: path.posix.join(workspace, 'package.json'),
    });
    const { specifier } = stated;
    if (/^(?:workspace|link|portal):/.test(specifier)) return [];
    const entry = { ecosystem: 'npm' as const, ...requested(key, specifier), workspace, direct: true };
    const overrides = overridesOf(settings, key);
    const [override] = overrides.flatMap(({ specifier, file }) =>
      specifier ? throughCatalog(settings, key, { specifier, file }) : [],
    );
    const deciding = override ?? stated;
    const wanted = requested(key, deciding.specifier);
    for (const { lock, workspace } of places) {
      const locked = lock.find({ workspace, workspaceName, key, specifier: deciding.specifier });
      if (!locked || !isVersion(locked.version)) continue;
      // A lockfile that the manifest has moved past is about to be rewritten by the next install.
      if (!isRange(entry.range) || satisfies(locked.version, entry.range) || overrides.length > 0)
        return [{ ...entry, ...locked, file: lock.file }];
    }
    const exact = wanted.range.replace(/^[=v]+/, '');
    return [{ ...entry, ...wanted, ...(isVersion(exact) && { version: exact }), file: deciding.file }];
  });
}

/** The package and range that a dependency asks for, through any `npm:` alias. */
function requested(key: string, specifier: string): { name: string; alias?: string; range: string } {
  const [name, range] = /^npm:[@a-z]/i.test(specifier)
    ? splitName(specifier.slice(4))
    : [key, specifier.replace(/^npm:/, '').trim()];
  return { name, ...(name !== key && { alias: key }), range };
}
