import { createRequire } from 'node:module';
import path from 'node:path';

/** A file that ships with the package, found alike from the sources, from dist/ and from an installed copy. */
export function packagePath(...segments: string[]): string {
  const manifest = createRequire(import.meta.url).resolve('headwater/package.json');
  return path.join(path.dirname(manifest), ...segments);
}

/** The built form of `NAME.entry.ts`, to start as a worker or a child process. */
export function entryPath(name: string): string {
  return packagePath('dist', `${name}.js`);
}
