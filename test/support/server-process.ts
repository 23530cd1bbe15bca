import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { onTestFinished } from 'vitest';
import { entryPath } from '../../schema/package-path.ts';
import { headwater, isolatedEnv } from './cli.ts';
import { temporaryFolder } from './folders.ts';
import { ADMIN_TOKEN, apiSteps } from './service.ts';

/** The built `headwater serve` in a process of its own. `run` runs a command as a user on the same machine would. */
export async function serverProcess({ env = {}, args = [], entry = entryPath('headwater') } = {}) {
  const HEADWATER_DATA = env.HEADWATER_DATA ?? temporaryFolder();
  const settings = { HEADWATER_ADMIN_TOKEN: ADMIN_TOKEN, HEADWATER_ALLOW_HOSTS: '127.0.0.1', ...env, HEADWATER_DATA };
  const child = spawn(process.execPath, [entry, 'serve', '--port', '0', ...args], { env: isolatedEnv(settings) });
  const exited = once(child, 'close');
  const stop = async (signal = 'SIGTERM') => {
    child.kill(signal);
    return (await exited)[0];
  };
  onTestFinished(() => stop('SIGKILL'));

  const logged = [];
  const stderr = child.stderr.toArray();
  const url = await new Promise((resolve, reject) => {
    createInterface(child.stdout).on('line', (line) => {
      logged.push(JSON.parse(line));
      if (logged.at(-1).msg.includes('is listening')) resolve(logged.at(-1).url);
    });
    exited.then(async () => reject(new Error(`The server ended: ${await stderr}`)));
  });
  const run = (command, more = {}) => headwater(command, { ...more, env: { HEADWATER_DATA, ...more.env } });
  return { ...apiSteps(url), env: settings, logged, stop, run };
}
