import path from 'node:path';
import { entryPath } from './package-path.ts';

/** One argument as a POSIX shell takes it. */
export function shellWord(text: string): string {
  return /^[\w@%+=:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
}

/**
 * What to type to run Headwater again. Started through npm, it is not on the user's own PATH, and npx would look for
 * a package of that name, which is someone else's.
 */
export function commandName(): string {
  if (!process.env.npm_command) return 'headwater';
  const [absolute, relative] = [entryPath('headwater'), path.relative('.', entryPath('headwater'))];
  return `node ${shellWord(relative.startsWith('..') ? absolute : relative)}`;
}
