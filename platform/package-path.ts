import path from 'node:path';
import { fileURLToPath } from 'node:url';

/** This file and the bundle that it goes into are both one folder below it. */
const ROOT = path.resolve(fileURLToPath(import.meta.url), '../..');

/** A file that ships with the package, found alike from the sources, from dist/ and from an installed copy. */
export function packagePath(...segments: string[]): string {
  return path.join(ROOT, ...segments);
}

/** The built form of `NAME.entry.ts`, to start as a child process. */
export function entryPath(name: string): string {
  return packagePath('dist', `${name}.js`);
}
