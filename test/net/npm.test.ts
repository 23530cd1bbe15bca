import { createHash } from 'node:crypto';
import { readdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { sha256 } from '../../platform/hash.ts';
import { faultyServer, testUpstreams } from '../support/collector.ts';
import { temporaryFolder } from '../support/folders.ts';
import { npmRegistry } from '../support/registry.ts';

/** The registry is private, and nothing is allowed: only the configuration makes it reachable. */
const npmWith = (env, settings = {}) => testUpstreams(env, { allowHosts: [], ...settings }).npm;
const userConfig = (text) => ({ HOME: temporaryFolder({ '.npmrc': text }) });

it.each([
  ['1.1.0', '1.1.0'],
  ['v1.2.0', '1.2.0'],
  ['latest', '2.0.0'],
  ['next', '3.0.0-rc.1'],
  ['^1', '1.1.0'],
  ['>=1', '2.0.0'],
  ['~1.2', '1.2.0'],
])('resolves %s to %s', async (wanted, version) => {
  const registry = await npmRegistry();
  for (const each of ['1.0.0', '1.1.0', '1.2.0', '2.1.0', '2.0.0']) registry.publish('acme', each);
  registry.publish('acme', '3.0.0-rc.1', {}, { tag: 'next' });
  registry.packument('acme').versions['1.2.0'].deprecated = 'broken';
  expect(await npmWith(registry.env).resolve('acme', wanted)).toMatchObject({ version });
});

it.each([
  ['acme', '9.0.0', 'acme has no version that matches "9.0.0". The latest is 1.0.0.'],
  ['acme', 'constructor', 'no version that matches'],
  ['acne', '1.0.0', "404 Not Found. Check the package's name"],
  ['../acme', '1.0.0', 'not an npm package name'],
])('says why %s@%s cannot be had', async (name, wanted, message) => {
  const registry = await npmRegistry();
  registry.publish('acme', '1.0.0');
  await expect(npmWith(registry.env).fetch(name, wanted)).rejects.toMatchObject({
    kind: 'input',
    message: expect.stringContaining(message),
  });
});

it.each(['integrity', 'shasum'])('checks a tarball against its %s', async (field) => {
  const registry = await npmRegistry();
  const bytes = registry.publish('acme', '1.0.0');
  const { dist } = registry.packument('acme').versions['1.0.0'];
  if (field === 'shasum')
    Object.assign(dist, { integrity: undefined, shasum: createHash('sha1').update(bytes).digest('hex') });
  const npm = npmWith(registry.env);
  expect(await npm.fetch('acme', '1.0.0')).toMatchObject({ sha256: sha256(bytes), releasedOn: '2025-01-01' });
  registry.serveInstead('acme', '1.0.0', Buffer.from('other'));
  await expect(npm.fetch('acme', '1.0.0')).rejects.toThrow('acme@1.0.0 failed its integrity check');
});

it('lists the sound versions of a document that also has malformed ones', async () => {
  const registry = await npmRegistry();
  registry.publish('acme', '1.0.0');
  Object.assign(registry.packument('acme'), { time: null, 'dist-tags': [] });
  Object.assign(registry.packument('acme').versions, { nightly: {}, '0.9.0': null });
  expect((await npmWith(registry.env).resolve('acme', 'latest')).version).toBe('1.0.0');
});

describe('the npm configuration', () => {
  const variants = {
    clean: (text) => text,
    'with a byte order mark, CRLF and trailing spaces': (text) => `\ufeff${text.replaceAll('\n', ' \r\n')}`,
  };

  it.each(Object.keys(variants))('gives each scope its registry and token: %s', async (variant) => {
    const [open, closed] = [await npmRegistry(), await npmRegistry({ token: 's3cret' })];
    open.publish('acme', '1.0.0');
    closed.publish('@corp/sdk', '2.0.0');
    const npmrc = `registry=${open.url}\n@corp:registry = ${closed.url}/\n${closed.url.slice(5)}/:_authToken=\${CORP_TOKEN}\n`;
    const npm = npmWith({ ...userConfig(variants[variant](npmrc)), CORP_TOKEN: 's3cret' });
    expect((await npm.fetch('@corp/sdk', 'latest')).version).toBe('2.0.0');
    expect((await npm.fetch('acme', 'latest')).version).toBe('1.0.0');
    expect(closed.requests[0].url).toBe('/@corp%2fsdk');
    expect(open.requests.map(({ headers }) => headers.authorization)).toEqual([undefined, undefined]);
  });

  it('gives a tarball on another host neither the token nor the trust', async () => {
    const registry = await npmRegistry({ token: 's3cret' });
    const bytes = registry.publish('acme', '1.0.0');
    const files = await faultyServer((_request, response) =>
      response.writeHead(200, { 'content-encoding': 'gzip' }).end(bytes),
    );
    registry.packument('acme').versions['1.0.0'].dist.tarball = `${files.url}/acme.tgz`;
    const env = { ...registry.env, ...userConfig(`${registry.url.slice(5)}/:_authToken=s3cret`) };
    await expect(npmWith(env).fetch('acme', '1.0.0')).rejects.toMatchObject({ reason: 'address' });
    await npmWith(env, { allowHosts: ['127.0.0.1'] }).fetch('acme', '1.0.0');
    expect(files.requests.map(({ headers }) => headers.authorization)).toEqual([undefined]);
  });

  it("uses credentials in the registry's URL, and records none", async () => {
    const registry = await npmRegistry();
    registry.publish('acme', '1.0.0');
    const npm = npmWith({ npm_config_registry: registry.url.replace('//', '//me:hunter2@') });
    const [file, { answer }] = [await npm.fetch('acme', '1.0.0'), await npm.list('acme')];
    expect(new Set(registry.requests.map(({ headers }) => headers.authorization))).toEqual(
      new Set([`Basic ${btoa('me:hunter2')}`]),
    );
    expect(file.url + answer.url).not.toContain('hunter2');
  });

  it("goes through npm's proxy", async () => {
    const [registry, proxy] = [
      await npmRegistry(),
      await faultyServer((_request, response) => response.end('{"versions":{}}')),
    ];
    await npmWith({ ...registry.env, npm_config_proxy: proxy.url }).list('acme');
    expect(proxy.requests).toMatchObject([{ url: `${registry.url}/acme` }]);
  });
});

describe('the cache', () => {
  async function warmed() {
    const registry = await npmRegistry();
    registry.publish('acme', '1.0.0');
    const cacheFolder = temporaryFolder();
    const fetch = (env = registry.env) => npmWith(env, { cacheFolder }).fetch('acme', '1.0.0');
    return { registry, cacheFolder, fetch, first: await fetch() };
  }

  it('serves an exact version with no request', async () => {
    const { registry, fetch, first } = await warmed();
    expect(await fetch()).toEqual(first);
    expect(registry.requests).toHaveLength(2);
  });

  it('downloads a damaged entry again', async () => {
    const { cacheFolder, fetch, first } = await warmed();
    const [entry] = readdirSync(path.join(cacheFolder, 'downloads')).sort();
    writeFileSync(path.join(cacheFolder, 'downloads', entry), 'torn');
    expect((await fetch()).bytes).toEqual(first.bytes);
  });

  it('keeps registries apart', async () => {
    const { fetch } = await warmed();
    const other = await npmRegistry();
    const bytes = other.publish('acme', '1.0.0', { 'index.js': '' });
    expect((await fetch(other.env)).sha256).toBe(sha256(bytes));
  });
});

it('says that a package was unpublished', async () => {
  const time = { created: '2029-01-01T00:00:00.000Z', unpublished: { time: '2030-05-06T07:08:09.000Z' } };
  const { url } = await faultyServer((_request, response) => response.end(JSON.stringify({ name: 'acme', time })));
  await expect(npmWith({ npm_config_registry: url }).list('acme')).rejects.toMatchObject({
    kind: 'input',
    message: 'acme was unpublished on 2030-05-06, and has no release left.',
  });
});
