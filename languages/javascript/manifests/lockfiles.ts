// The lockfiles of npm, pnpm, Yarn and Bun, behind one interface.
import { FAILSAFE_SCHEMA, load } from 'js-yaml';
import { foldersAbove } from '../../../checkout/files.ts';
import { fieldsOf, stringAtPath, valueAt } from '../../manifest-reader.ts';
import { splitName } from '../imports.ts';

export interface Locked {
  name: string;
  version: string;
  integrity?: string;
}

/** One dependency of one workspace. */
export interface LockfileQuery {
  /** From the lockfile's folder; `.` for that folder. */
  workspace: string;
  workspaceName?: string;
  /** The dependency's key and value in package.json. */
  key: string;
  specifier: string;
}

export interface Lockfile {
  find(wanted: LockfileQuery): Locked | undefined;
  all: Locked[];
}

/** Where a folder has several and names no package manager, the first that agrees with the manifest is believed. */
export const LOCKFILES: { file: string; manager: string; parse(text: string): Lockfile }[] = [
  { file: 'pnpm-lock.yaml', manager: 'pnpm', parse: pnpmLockfile },
  { file: 'bun.lock', manager: 'bun', parse: bunLockfile },
  { file: 'yarn.lock', manager: 'yarn', parse: yarnLockfile },
  { file: 'npm-shrinkwrap.json', manager: 'npm', parse: npmLockfile },
  { file: 'package-lock.json', manager: 'npm', parse: npmLockfile },
];

function npmLockfile(text: string): Lockfile {
  const lock: unknown = JSON.parse(text);
  const installed = new Map<string, Locked>();
  const add = (place: string, entry: unknown) => {
    const written = stringAtPath(entry, 'version') ?? '';
    const name =
      stringAtPath(entry, 'name') ?? place.slice(place.lastIndexOf('node_modules/') + 'node_modules/'.length);
    const [realName, version] = written.startsWith('npm:') ? splitName(written.slice(4)) : [name, written];
    const fromGit = /^git|^file:/.test(stringAtPath(entry, 'resolved') ?? '');
    installed.set(place, {
      name: realName,
      version: fromGit ? '' : version,
      integrity: stringAtPath(entry, 'integrity'),
    });
  };
  const addTree = (prefix: string, parent: unknown) => {
    for (const [name, entry] of fieldsOf(valueAt(parent, 'dependencies'))) {
      add(`${prefix}node_modules/${name}`, entry);
      addTree(`${prefix}node_modules/${name}/`, entry);
    }
  };
  const packages = fieldsOf(valueAt(lock, 'packages'));
  if (packages.size === 0) addTree('', lock);
  for (const [place, entry] of packages) if (place.includes('node_modules/')) add(place, entry);
  return {
    all: [...installed.values()],
    find: ({ workspace, key }) =>
      foldersAbove(`${workspace}/`)
        .map((folder) => installed.get(`${folder === '.' ? '' : `${folder}/`}node_modules/${key}`))
        .find(Boolean),
  };
}

/** `/name/1.0.0_peers` in format 5, `/name@1.0.0(peers)` in 6, and `name@1.0.0` in 9. */
const PNPM_ID = String.raw`/?((?:@[^/\s]+/)?[^/@\s'"]+)[/@](\d[^_(:'"\s]*)`;
const PNPM_PACKAGE = new RegExp(
  String.raw`^  ['"]?${PNPM_ID}.*\n\s+resolution:\s*\{\s*(?:integrity: ([\w+/=-]+))?`,
  'gm',
);
const PNPM_ALIAS = new RegExp(`^${PNPM_ID}`);

/** Only the short part before `packages:` goes through the YAML parser; the rest is regular, and most of the file. */
function pnpmLockfile(whole: string): Lockfile {
  const text = whole.slice(whole.lastIndexOf('\n---\n') + 1);
  const [head = ''] = text.split('\npackages:', 1);
  const lock = load(head, { schema: FAILSAFE_SCHEMA });
  const packages = new Map<string, Locked>();
  for (const [, name = '', version = '', integrity] of text.slice(head.length).matchAll(PNPM_PACKAGE)) {
    packages.set(`${name}@${version}`, { name, version, integrity });
  }
  return {
    all: [...packages.values()],
    find({ workspace, key }) {
      const importer = valueAt(lock, 'importers', workspace) ?? (workspace === '.' ? lock : undefined);
      const entry = ['dependencies', 'devDependencies', 'optionalDependencies']
        .map((section) => stringAtPath(importer, section, key, 'version') ?? stringAtPath(importer, section, key))
        .find(Boolean);
      const [, name = '', version = ''] =
        PNPM_ALIAS.exec(/^\d/.test(entry ?? '') ? `${key}@${entry}` : (entry ?? '')) ?? [];
      return name ? (packages.get(`${name}@${version}`) ?? { name, version }) : undefined;
    },
  };
}

/** Yarn 1's own format and the YAML of later versions have the same outline. */
function yarnLockfile(text: string): Lockfile {
  const byRequest = new Map<string, Locked>();
  for (const block of text.split(/\n(?=[^\s#])/)) {
    const field = (name: string) => new RegExp(`^  ${name}:? "?([^"\\n]+)`, 'm').exec(block)?.[1]?.trim();
    const requests = (/^([^\s#].*):\s*$/m.exec(block)?.[1] ?? '').replaceAll('"', '').split(', ');
    const [key, specifier] = splitName(field('resolution') ?? requests[0] ?? '');
    const version = field('version');
    if (!version || !/^(?:npm:|[^:/]+$)/.test(specifier)) continue;
    const name = /^npm:(.+)@/.exec(specifier)?.[1] ?? key;
    const locked = { name, version, integrity: field('integrity') };
    for (const request of requests) byRequest.set(request, locked);
  }
  const all = [...new Set(byRequest.values())];
  return {
    all,
    find({ key, specifier }) {
      const exact = byRequest.get(`${key}@${specifier}`) ?? byRequest.get(`${key}@npm:${specifier}`);
      // A resolution or a patch records another specifier than the manifest's.
      const [only, another] = exact ? [exact] : all.filter(({ name }) => name === key);
      return another ? undefined : only;
    },
  };
}

function bunLockfile(text: string): Lockfile {
  const lock: unknown = JSON.parse(text.replace(/,(?=\s*[}\]])/g, ''));
  const packages = new Map<string, Locked>();
  for (const [place, entry] of fieldsOf(valueAt(lock, 'packages'))) {
    const [name, version] = splitName(stringAtPath(entry, '0') ?? '');
    packages.set(place, { name, version, integrity: stringAtPath(entry, '3') });
  }
  return {
    all: [...packages.values()],
    find: ({ workspaceName, key }) => packages.get(`${workspaceName}/${key}`) ?? packages.get(key),
  };
}
