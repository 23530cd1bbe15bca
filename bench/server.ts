import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { createHttpClient } from '../net/http-client.ts';
import { type ServiceClient, serviceClient } from '../net/service-client.ts';
import { deadEndSettings } from './dead-end.ts';
import { HEADWATER } from './measure.ts';

export const ADMIN_TOKEN = 'bench-admin-token';

export interface BenchServer {
  url: string;
  pid: number;
  admin: ServiceClient;
  /** What a command needs in order to find this server. */
  env: NodeJS.ProcessEnv;
  stop(): Promise<void>;
}

/** `headwater serve` in a process of its own, with its data in `folder`. */
export async function startServer(folder: string, settings: NodeJS.ProcessEnv = {}): Promise<BenchServer> {
  const env = {
    PATH: process.env.PATH,
    HOME: process.env.HOME,
    HEADWATER_DATA: folder,
    HEADWATER_ALLOW_HOSTS: '127.0.0.1',
    ...deadEndSettings,
    ...settings,
  };
  const child = spawn(process.execPath, [HEADWATER, 'serve', '--port', '0'], {
    env: { ...env, HEADWATER_ADMIN_TOKEN: ADMIN_TOKEN },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const exited = once(child, 'exit');
  const url = await new Promise<string>((resolve, reject) => {
    createInterface(child.stdout).on('line', (line) => line.includes('is listening') && resolve(JSON.parse(line).url));
    exited.then(() => reject(new Error('The server did not start.')));
  });
  const http = createHttpClient({ allowHosts: [], env: {} });
  return {
    url,
    pid: child.pid ?? 0,
    admin: serviceClient(http, url, ADMIN_TOKEN),
    env,
    async stop() {
      await http.close();
      child.kill();
      await exited;
    },
  };
}
