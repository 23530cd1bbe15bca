import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync } from 'node:fs';
import { createServer } from 'node:http';
import path from 'node:path';
import { COMMAND_GROUPS } from '../../cli/command-table.ts';
import { entryPath } from '../../platform/package-path.ts';
import { temporaryFolder } from './folders.ts';
import { runInWarmProcess, suitsWarmProcess } from './warm-process.ts';

/**
 * An environment with none of the developer's own settings, and a home folder of its own. The code that tests verify
 * is their own, so it may run on a machine that cannot isolate it.
 */
export function isolatedEnv(env = {}) {
  return { PATH: process.env.PATH, HOME: temporaryFolder(), HEADWATER_ALLOW_UNISOLATED: '1', ...env };
}

const { COMMAND_COVERAGE, TEST_COMMANDS, TEST_RUN_FOLDER } = process.env;
const COMMANDS = new Set(Object.values(COMMAND_GROUPS).flatMap(Object.keys));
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

/** True once for each command in a run of the tests, whichever file and worker asks first. */
function isFirstUse(command) {
  return mkdirSync(path.join(TEST_RUN_FOLDER, `started-${command}`), { recursive: true }) !== undefined;
}

function runInOwnProcess(argv, { env, cwd }) {
  const options = { env: { NODE_V8_COVERAGE: COMMAND_COVERAGE, ...env }, cwd, maxBuffer: 2 ** 28 };
  return new Promise((resolve) => {
    execFile(process.execPath, [...NODE_FLAGS, ...argv], options, (error, stdout, stderr) =>
      resolve({ code: error?.code ?? 0, stdout, stderr }),
    );
  });
}

/**
 * Runs the built command. `json` is its standard output, parsed.
 *
 * With TEST_COMMANDS=warm, each command starts as a process of its own the first time, and then runs in a warm one.
 * A test of what a new process does, such as reading back the cache folder, asks for `ownProcess`.
 */
export async function headwater(args, { env = {}, cwd = undefined, entry = undefined, ownProcess = false } = {}) {
  const [command = ''] = args;
  if (READS_SOURCES.has(command)) {
    deadEnd ??= deadEndProxy();
    env = { ...(await deadEnd), ...env };
  }
  const mayBeWarm = TEST_COMMANDS === 'warm' && !ownProcess && !entry && COMMANDS.has(command) && suitsWarmProcess(env);
  const options = { env: isolatedEnv(env), cwd };
  const ended = await (mayBeWarm && !isFirstUse(command)
    ? runInWarmProcess(args, options)
    : runInOwnProcess([entry ?? entryPath('headwater'), ...args], options));
  return {
    ...ended,
    get json() {
      if (!ended.stdout) throw new Error(`Nothing was printed, and the errors were: ${ended.stderr}`);
      return JSON.parse(ended.stdout);
    },
  };
}
