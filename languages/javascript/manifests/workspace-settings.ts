// What a folder decides for all the packages below it: catalogs of ranges, and overrides.
import path from 'node:path';
import { FAILSAFE_SCHEMA, load } from 'js-yaml';
import { fieldsOf, type ManifestReader, stringAtPath, valueAt } from '../../manifest-reader.ts';
import { splitName } from '../imports.ts';

/** pnpm's and Yarn's files. npm and Bun use package.json alone. */
const YAML_FILES = ['pnpm-workspace.yaml', '.yarnrc.yml'];
export const SETTINGS_FILES = [...YAML_FILES, 'package.json'];
/** A later section wins. */
export const DEPENDENCY_SECTIONS = ['peerDependencies', 'devDependencies', 'optionalDependencies', 'dependencies'];
const OVERRIDES = [['overrides'], ['resolutions'], ['pnpm', 'overrides']];

export interface WorkspaceSettings {
  file: string;
  content: unknown;
}

/** What a dependency is asked for as, and the file that says so. */
export interface StatedSpecifier {
  specifier: string;
  file: string;
}

export function workspaceSettingsIn(reader: ManifestReader, folder: string, manifest: unknown): WorkspaceSettings[] {
  const parse = (text: string) => load(text, { schema: FAILSAFE_SCHEMA, json: true });
  const files = YAML_FILES.map((name) => path.posix.join(folder, name));
  return [
    ...files.map((file) => ({ file, content: reader.lockfile(file, parse) })),
    { file: path.posix.join(folder, 'package.json'), content: manifest },
  ];
}

/** Where a settings file may hold the range that `catalog:` or `catalog:NAME` stands for. Empty for other specifiers. */
export function catalogPlacesOf(specifier: string, key: string): string[][] {
  if (!specifier.startsWith('catalog:')) return [];
  const name = specifier.slice('catalog:'.length).trim() || 'default';
  const places = [['catalogs', name, key], ...(name === 'default' ? [['catalog', key]] : [])];
  return [...places, ...places.map((place) => ['workspaces', ...place])];
}

/** Follows a catalog to its range. Any other specifier stands for itself. */
export function throughCatalog(settings: WorkspaceSettings[], key: string, stated: StatedSpecifier): StatedSpecifier {
  const places = catalogPlacesOf(stated.specifier, key);
  for (const { file, content } of settings) {
    const [specifier] = places.flatMap((place) => stringAtPath(content, ...place) ?? []);
    if (specifier) return { specifier, file };
  }
  return stated;
}

/**
 * The overrides that may replace a dependency. Only one that is keyed by the plain name has a `specifier`:
 * whether one such as `name@<2` or `parent>name` applied is for the lockfile to say.
 */
export function overridesOf(settings: WorkspaceSettings[], key: string): { specifier?: string; file: string }[] {
  return settings.flatMap(({ file, content }) =>
    OVERRIDES.flatMap((field) => [...fieldsOf(valueAt(content, ...field))]).flatMap(([selector, value]) => {
      const plain = selector.replace(/^\*\*\//, '');
      const [name] = splitName(plain.split(/(?<=\w)>(?=[@a-z])/).at(-1) ?? '');
      if (name !== key) return [];
      const specifier = stringAtPath(value) ?? stringAtPath(value, '.');
      // `$name` refers to the manifest's own range.
      return [{ specifier: plain === key && !specifier?.startsWith('$') ? specifier : undefined, file }];
    }),
  );
}
