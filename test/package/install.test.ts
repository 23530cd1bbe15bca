// Installs the package as users do, from the npm registry's dependencies, and runs its main job. It takes minutes.
import { execFile } from 'node:child_process';
import path from 'node:path';
import { promisify } from 'node:util';
import { expect, it } from 'vitest';
import { packagePath } from '../../platform/package-path.ts';
import { temporaryFolder } from '../support/folders.ts';
import { npmRegistry } from '../support/registry.ts';
import { serverProcess } from '../support/server-process.ts';

const npm = async (cwd, ...args) => (await promisify(execFile)('npm', args, { cwd })).stdout;

async function packed(folder) {
  const printed = await npm(packagePath(), 'pack', '--silent', '--ignore-scripts', '--pack-destination', folder);
  return path.join(folder, printed.trim().split('\n').at(-1));
}

it.each([
  ['npm pack', packed],
  ['a git URL', async () => `git+file://${packagePath()}`],
])('runs when installed from %s', async (_, specifier) => {
  const folder = temporaryFolder({ 'package.json': '{"private": true}' });
  await npm(folder, 'install', await specifier(folder));

  const registry = await npmRegistry();
  registry.publish('acme', '1.0.0', { 'index.d.ts': 'export function charge(): void;' });
  registry.publish('acme', '2.0.0', { 'index.d.ts': 'export function pay(amount: number): string;' });
  const entry = path.join(folder, 'node_modules/.bin/headwater');
  const { admin, as, settled, promote, subscribe } = await serverProcess({ entry, env: registry.env });
  await settled((await admin.post('/v1/watch', { target: 'npm:acme' })).body.items[0].id);
  await promote((await admin.get('/v1/changespecs')).body.items[0]);

  const { events } = (await (await subscribe()).api.get('/v1/feed')).body;
  expect(events).toMatchObject([{ type: 'changespec.verified', spec: { to: '2.0.0' } }]);
  expect((await as(undefined).get('/openapi.json')).status).toBe(200);
});
