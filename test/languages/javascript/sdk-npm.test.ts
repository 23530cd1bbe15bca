import { createHash } from 'node:crypto';
import { existsSync, readdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { expect, test } from 'vitest';
import { provideNpmSdk } from '../../../languages/javascript/run/sdk.ts';
import { writeFiles } from '../../../languages/unpack.ts';
import { testUpstreams } from '../../support/collector.ts';
import { temporaryFolder } from '../../support/folders.ts';
import { npmRegistry } from '../../support/registry.ts';

async function setUp(locked = {}) {
  const registry = await npmRegistry();
  const cacheFolder = temporaryFolder();
  const inventory = { packages: [{ ecosystem: 'npm', name: '@acme/sdk', file: 'package-lock.json', ...locked }] };
  const upstreams = testUpstreams(registry.env);
  const provide = (version, name = '@acme/sdk') => provideNpmSdk({ name, version, inventory, cacheFolder, upstreams });
  const publish = (name, version, code, manifest = {}) =>
    registry.publish(name, version, { 'index.js': `module.exports = ${code}` }, { manifest });
  return { registry, cacheFolder, inventory, provide, publish };
}

const load = createRequire(import.meta.url);

test('gives each package the version of a dependency that it asks for, through cycles and aliases', async () => {
  const { provide, publish } = await setUp();
  publish('shared', '1.0.0', '1');
  publish('shared', '2.0.0', '2');
  publish('inner', '1.0.0', "require('shared')", { dependencies: { shared: '^2', '@acme/sdk': '*' } });
  const dependencies = { shared: '^1', renamed: 'npm:inner@1', '@types/node': '*', remote: 'github:acme/remote' };
  publish('@acme/sdk', '1.0.0', "[require('shared'), require('renamed')]", { dependencies });
  expect(load((await provide('1.0.0')).folder)).toEqual([1, 2]);
});

test('unpacks once, even for two callers at a time, and then needs no network', async () => {
  const { registry, cacheFolder, provide, publish } = await setUp();
  publish('@acme/sdk', '1.0.0', '1');
  const [first, second] = await Promise.all([provide('1.0.0'), provide('1.0.0')]);
  const requests = registry.requests.length;
  expect([second, await provide('1.0.0')]).toEqual([first, first]);
  expect(registry.requests.length).toBe(requests);
  expect(readdirSync(path.join(cacheFolder, 'sdks'))).toHaveLength(1);
});

test('runs no install script', async () => {
  const { provide, publish } = await setUp();
  publish('@acme/sdk', '1.0.0', '1', { scripts: { postinstall: 'echo > ran' } });
  expect(readdirSync((await provide('1.0.0')).folder)).toEqual(['index.js', 'package.json']);
});

test("refuses a package that is not the repository's, before any request", async () => {
  const { registry, provide } = await setUp();
  await expect(provide('1.0.0', 'other')).rejects.toThrow(/not one of the repository's dependencies/);
  expect(registry.requests).toHaveLength(0);
});

test("holds the locked version to the lockfile's hash, and leaves nothing behind when it differs", async () => {
  const { cacheFolder, inventory, provide, publish } = await setUp({ version: '1.0.0', integrity: 'sha512-AAAA' });
  const archive = publish('@acme/sdk', '1.0.0', '1');
  await expect(provide('1.0.0')).rejects.toThrow(/does not have the hash that package-lock.json records/);
  expect(readdirSync(path.join(cacheFolder, 'sdks'))).toEqual([]);
  inventory.packages[0].integrity = `sha512-${createHash('sha512').update(archive).digest('base64')}`;
  expect((await provide('1.0.0')).version).toBe('1.0.0');
});

test('writes no file outside the package', () => {
  const base = temporaryFolder();
  expect(() => writeFiles(path.join(base, 'package'), [['../outside.js', Buffer.from('')]])).toThrow(/lies outside/);
  expect(existsSync(path.join(base, 'outside.js'))).toBe(false);
});
