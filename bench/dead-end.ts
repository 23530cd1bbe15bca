// Keeps a run from reaching anything but loopback and the npm registry. A command that is measured with the built-in
// catalog could otherwise ask its providers, whose addresses are all https.
import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { loadNpmConfig } from '../net/npm/config.ts';

/** It has a thread of its own, as the main one blocks while a command is timed. */
const REFUSE_ALL = `
  const { parentPort } = require('node:worker_threads');
  const refuse = ({ url }) => require('node:fs').writeSync(2, 'Refused a request for ' + url + '\\n');
  require('node:http')
    .createServer((request, response) => refuse(request) && response.writeHead(404).end())
    .on('connect', (request, socket) => refuse(request) && socket.end('HTTP/1.1 403 Forbidden\\r\\n\\r\\n'))
    .listen(0, '127.0.0.1', function () { parentPort.postMessage(this.address().port); });
`;

/** The settings that `startDeadEnd` made, for a process that does not inherit this one's environment. */
export const deadEndSettings: NodeJS.ProcessEnv = {};

/** Makes a server that refuses everything the proxy and the Python index of this process and its children. */
export async function startDeadEnd(): Promise<void> {
  const server = new Worker(REFUSE_ALL, { eval: true, execArgv: [] });
  const origin = `http://127.0.0.1:${(await once(server, 'message'))[0]}`;
  server.unref();
  const registry = (await loadNpmConfig(process.env)).registryOf('').hostname;
  Object.assign(deadEndSettings, {
    https_proxy: origin,
    no_proxy: `127.0.0.1,localhost,${registry}`,
    PIP_INDEX_URL: `${origin}/simple/`,
  });
  Object.assign(process.env, deadEndSettings);
}
