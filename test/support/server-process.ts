import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { onTestFinished } from 'vitest';
import { entryPath } from '../../platform/package-path.ts';
import { headwater, isolatedEnv } from './cli.ts';
import { serviceFolder } from './folders.ts';
import { ADMIN_TOKEN, apiSteps } from './service.ts';

/** A command that runs until it is stopped, once it has logged a line with `ready` in it. */
async function runningProcess(argv, env, ready) {
  const HEADWATER_DATA = env.HEADWATER_DATA ?? serviceFolder();
  const settings = { HEADWATER_ADMIN_TOKEN: ADMIN_TOKEN, HEADWATER_ALLOW_HOSTS: '127.0.0.1', ...env, HEADWATER_DATA };
  const child = spawn(process.execPath, argv, { env: isolatedEnv(settings) });
  const exited = once(child, 'close');
  const stop = async (signal = 'SIGTERM') => {
    child.kill(signal);
    return (await exited)[0];
  };
  onTestFinished(() => stop('SIGKILL'));

  const logged = [];
  const stderr = child.stderr.toArray();
  const lines = createInterface(child.stdout);
  const { url } = await new Promise((resolve, reject) => {
    lines.on('line', (line) => {
      // A process that is killed may leave half a line.
      if (!line.endsWith('}')) return;
      logged.push(JSON.parse(line));
      if (logged.at(-1).msg.includes(ready)) resolve(logged.at(-1));
    });
    exited.then(async () => reject(new Error(`The process ended: ${await stderr}`)));
  });
  return { url, pid: child.pid, env: settings, logged, lines, stop };
}

/** The built `headwater serve` in a process of its own. `run` runs a command as a user on the same machine would. */
export async function serverProcess({ env = {}, args = [], entry = entryPath('headwater') } = {}) {
  const server = await runningProcess([entry, 'serve', '--port', '0', ...args], env, 'is listening');
  const { HEADWATER_DATA } = server.env;
  const run = (command, more = {}) => headwater(command, { ...more, env: { HEADWATER_DATA, ...more.env } });
  return { ...server, ...apiSteps(server.url), run };
}

/** The built `headwater worker` in a process of its own. */
export function workerProcess({ env = {} } = {}) {
  return runningProcess([entryPath('headwater'), 'worker'], env, 'workers are running');
}

/** The settings that put a process's clock forward. */
export function clockAheadEnv(milliseconds) {
  return { NODE_OPTIONS: `--import=${new URL('clock-ahead.mjs', import.meta.url)}`, CLOCK_AHEAD_MS: `${milliseconds}` };
}
