import { HeadwaterError } from '../platform/errors.ts';

/** A secret that the user keeps in the environment, out of files and the shell's history. */
export function variable(name: string): string {
  const value = Object.hasOwn(process.env, name) ? process.env[name]?.trim() : undefined;
  if (!value) throw new HeadwaterError('input', `The environment variable ${name} is not set, or is empty.`);
  return value;
}
