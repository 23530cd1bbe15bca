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

const { COMMAND_COVERAGE } = process.env;
// Node would hand the variable on to the sandboxed runners, which may not write.
const NODE_FLAGS = COMMAND_COVERAGE ? ['--import', 'data:text/javascript,delete process.env.NODE_V8_COVERAGE'] : [];

/** Runs the built command. `json` is its standard output, parsed. */
export function headwater(args, { env = {}, cwd = undefined, entry = entryPath('headwater') } = {}) {
  const options = { env: isolatedEnv({ NODE_V8_COVERAGE: COMMAND_COVERAGE, ...env }), cwd, maxBuffer: 2 ** 28 };
  return new Promise((resolve) => {
    execFile(process.execPath, [...NODE_FLAGS, entry, ...args], options, (error, stdout, stderr) =>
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
