import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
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

/** These read the catalog's sources by themselves. */
const READS_SOURCES = new Set(['check', 'repair']);
let deadEnd: Promise<object> | undefined;

/** A proxy that refuses everything. The built-in catalog has only https addresses, so none can be reached through it. */
async function deadEndProxy() {
  const server = createServer().listen(0, '127.0.0.1').unref();
  server.on('connect', (_, socket) => socket.end('HTTP/1.1 403 Forbidden\r\n\r\n'));
  await once(server, 'listening');
  return { HTTPS_PROXY: `http://127.0.0.1:${server.address().port}`, NO_PROXY: '127.0.0.1,localhost' };
}

/** Runs the built command. `json` is its standard output, parsed. */
export async function headwater(args, { env = {}, cwd = undefined, entry = entryPath('headwater') } = {}) {
  if (READS_SOURCES.has(args[0])) {
    deadEnd ??= deadEndProxy();
    env = { ...(await deadEnd), ...env };
  }
  const options = { env: isolatedEnv({ NODE_V8_COVERAGE: COMMAND_COVERAGE, ...env }), cwd, maxBuffer: 2 ** 28 };
  return new Promise((resolve) => {
    execFile(process.execPath, [...NODE_FLAGS, entry, ...args], options, (error, stdout, stderr) =>
      resolve({
        code: error?.code ?? 0,
        stdout,
        stderr,
        get json() {
          if (!stdout) throw new Error(`Nothing was printed, and the errors were: ${stderr}`);
          return JSON.parse(stdout);
        },
      }),
    );
  });
}
