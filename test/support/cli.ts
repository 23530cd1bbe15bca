import { execFile } from 'node:child_process';
import { entryPath } from '../../platform/package-path.ts';
import { temporaryFolder } from './folders.ts';

/**
 * An environment with none of the developer's own settings, and a home folder of its own. The code that tests verify
 * is their own, so it may run on a machine that cannot isolate it.
 */
export function isolatedEnv(env = {}) {
  return { PATH: process.env.PATH, HOME: temporaryFolder(), HEADWATER_ALLOW_UNISOLATED: '1', ...env };
}

/** Runs the built command. `json` is its standard output, parsed. */
export function headwater(args, { env = {}, cwd = undefined } = {}) {
  const options = { env: isolatedEnv(env), cwd, maxBuffer: 2 ** 28 };
  return new Promise((resolve) => {
    execFile(process.execPath, [entryPath('headwater'), ...args], options, (error, stdout, stderr) =>
      resolve({
        code: error?.code ?? 0,
        stdout,
        stderr,
        get json() {
          return JSON.parse(stdout);
        },
      }),
    );
  });
}
