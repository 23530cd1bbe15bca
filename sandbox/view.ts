import { existsSync, lstatSync, readlinkSync, realpathSync, statSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { HeadwaterError } from '../platform/errors.ts';
import type { FileView, ViewEntry } from './backend.ts';

/** Programs and libraries, and of /etc only what loading them needs. */
const SYSTEM = [
  ...['/usr', '/bin', '/sbin', '/lib', '/lib64', '/nix/store', '/etc/alternatives', '/etc/ld.so.cache'],
  ...['/opt/homebrew/Cellar', '/opt/homebrew/opt', '/opt/homebrew/lib', '/opt/homebrew/etc/openssl@3'],
];

export function isWithin(file: string, folder: string): boolean {
  return file === folder || file.startsWith(folder.endsWith(path.sep) ? folder : folder + path.sep);
}

/** Every symbolic link that is followed on the way to `file`. */
function linksTo(file: string): FileView['links'] {
  const parent = path.dirname(file);
  if (parent === file) return [];
  const here = path.join(realpathSync(parent), path.basename(file));
  if (!lstatSync(here).isSymbolicLink()) return linksTo(parent);
  const target = readlinkSync(here);
  return [...linksTo(parent), { path: here, target }, ...linksTo(path.resolve(path.dirname(here), target))];
}

/** A program, and the libraries installed beside it, as by nvm, pyenv or conda. */
export function installationOf(program: string): string[] {
  if (!path.isAbsolute(program) || !existsSync(program)) return [];
  return [program, path.resolve(realpathSync(program), '../../lib')];
}

interface Sharing {
  /** Read-only, and taken to hold no secrets. */
  programs: string[];
  readable: string[];
  writable: string[];
  secretsIn: (folder: string) => ViewEntry[];
}

const byPath = (a: { path: string }, b: { path: string }) => (a.path < b.path ? -1 : 1);
const unique = <Item extends { path: string }>(items: Item[]) =>
  [...new Map(items.map((item) => [item.path, item])).values()].sort(byPath);

/** Paths that do not exist are left out. */
export function viewOf({ programs, readable, writable, secretsIn }: Sharing): FileView {
  const present = (files: string[]) => files.map((file) => path.resolve(file)).filter((file) => existsSync(file));
  const entries = (files: string[], canWrite: boolean) =>
    present(files).map((file) => ({
      path: realpathSync(file),
      folder: statSync(file).isDirectory(),
      writable: canWrite,
    }));
  const given = [...entries(readable, false), ...entries(writable, true)];
  const wide = given.find((entry) => entry.path === os.homedir() || entry.path === path.parse(entry.path).root);
  if (wide) {
    throw new HeadwaterError('input', `Cannot share all of ${wide.path} with a sandbox. Name the repository's folder.`);
  }

  const all = unique([...entries([...SYSTEM, ...programs], false), ...given]);
  const shared = all.filter((entry) => {
    const parent = all.findLast((other) => other !== entry && isWithin(entry.path, other.path));
    return parent?.writable !== entry.writable;
  });
  const isShared = (file: string) => shared.some((entry) => isWithin(file, entry.path));
  const links = unique(present([...SYSTEM, ...programs, ...readable, ...writable]).flatMap(linksTo));
  const folders = given.filter((entry) => entry.folder);
  const home = { path: os.homedir(), folder: true };
  const holdsHome = folders.some((entry) => isWithin(home.path, entry.path)) && existsSync(home.path);
  const secrets = unique([...folders.flatMap((entry) => secretsIn(entry.path)), ...(holdsHome ? [home] : [])]);
  const hidden = secrets.filter(
    (secret) =>
      isShared(secret.path) && !secrets.some((other) => other !== secret && isWithin(secret.path, other.path)),
  );
  return { shared, links: links.filter((link) => !isShared(link.path)), hidden };
}
