import { readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { readRepositoryConfig } from '../../checkout/config.ts';
import { headwater } from '../support/cli.ts';
import { faultyServer } from '../support/collector.ts';
import { temporaryFolder } from '../support/folders.ts';
import { serverProcess } from '../support/server-process.ts';
import { ADMIN_TOKEN, testService } from '../support/service.ts';
import { dependingOn, gitRepository } from './repository.ts';

const configText = (dir) => readFileSync(path.join(dir, 'headwater.yaml'), 'utf8');

/** A service that watches a package outside the catalog, and a machine that is not the service's. */
async function elsewhere(files = {}) {
  const service = await testService({ workers: false });
  await service.admin.post('/v1/sources', { provider: 'ledger', kind: 'npm', location: '@ledger/node' });
  const repository = gitRepository({ ...dependingOn({ '@ledger/node': '3.1.0', lodash: '4.0.0' }), ...files });
  repository.git('remote', 'add', 'origin', 'https://user:hunter2@git.example/acme/shop.git');
  const HEADWATER_DATA = temporaryFolder();
  const run = (args, env = {}) => headwater(args, { cwd: repository.dir, env: { HEADWATER_DATA, ...env } });
  const as = (token) => ({ HEADWATER_URL: service.url, HEADWATER_TOKEN: token });
  return { ...repository, service, run, as };
}

test("on the server's own machine, nothing is typed", async () => {
  const server = await serverProcess();
  const dir = temporaryFolder();
  const subscribed = await server.run(['subscribe', dir, '--provider', 'ledger']);
  expect(subscribed.stdout).toMatch(/Subscribed headwater-test-\w+ at.*watches no source of ledger.*HEADWATER_TOKEN/s);
  expect((await server.run(['pull', dir, '--json'])).json).toMatchObject({ verdict: 'SKIP', state: 'not-covered' });
});

test('with an enrol token, it finds a package that the server watches, and keeps the secret out of the repository', async () => {
  const { service, run, as, dir } = await elsewhere();
  const enrol = await service.admin.post('/v1/tokens', { name: 'developers', scope: 'enrol' });
  const { json, stdout } = await run(['subscribe', '--json'], as(enrol.body.token));
  expect(json).toMatchObject({ repository: 'acme/shop', providers: ['ledger'], created: true });
  expect((await service.admin.get('/v1/sources')).body.items[0].installed).toEqual(['3.1.0']);

  const [key] = (await service.admin.get('/v1/keys')).body.keys;
  expect(await readRepositoryConfig(dir)).toEqual({
    server: service.url,
    signingKey: key.publicKey,
    subscription: json.id,
  });
  expect(statSync(json.tokenFile).mode & 0o777).toBe(0o600);
  expect(stdout + configText(dir)).not.toContain(readFileSync(json.tokenFile, 'utf8').trim());
});

test('a data folder inside the repository does not get the token', async () => {
  const { run, as, dir } = await elsewhere();
  const { json } = await run(['subscribe', '--json'], { ...as(ADMIN_TOKEN), HEADWATER_DATA: path.join(dir, 'data') });
  expect(json.tokenFile.startsWith(dir)).toBe(false);
});

test('repeating it updates the same subscription, here or on another machine, and keeps what the user wrote', async () => {
  const written = '# Ours.\r\nwebhookVersions:\r\n  ledger: 1.10 # set in the dashboard\r\n';
  const { service, run, as, dir } = await elsewhere({ 'headwater.yaml': `\ufeff${written}` });
  const first = await run(['subscribe', '--json', '--provider', 'extra'], as(ADMIN_TOKEN));
  const text = configText(dir);
  expect(text.startsWith(written)).toBe(true);

  const here = await run(['subscribe', '--json']);
  expect(here.json).toMatchObject({ id: first.json.id, created: false, providers: ['extra', 'ledger'] });
  const other = { HEADWATER_DATA: temporaryFolder() };
  const there = await run(['subscribe', '--json', '--without', 'extra'], { ...as(ADMIN_TOKEN), ...other });
  expect(there.json).toMatchObject({ id: first.json.id, providers: ['ledger'] });
  expect((await run(['pull'], other)).code).toBe(0);
  expect((await service.admin.get('/v1/subscriptions')).body.items).toHaveLength(1);
  expect(configText(dir)).toBe(text);
});

test('no token goes to a server that only the config file names', async () => {
  const { service, run, as, dir, write } = await elsewhere();
  const { tokenFile } = (await run(['subscribe', '--json'], as(ADMIN_TOKEN))).json;
  const token = readFileSync(tokenFile, 'utf8').trim();
  const requests = [];
  const stranger = await faultyServer((request, response) => {
    requests.push(request.url);
    response.end('{}');
  });
  write({ 'headwater.yaml': configText(dir).replace(service.url, stranger.url) });

  for (const command of ['pull', 'subscribe']) {
    expect(await run([command])).toMatchObject({ code: 2, stderr: expect.stringContaining('has no token') });
    const withToken = await run([command], { HEADWATER_TOKEN: token });
    expect(withToken).toMatchObject({ code: 2, stderr: expect.stringContaining('set HEADWATER_URL') });
  }
  expect((await run(['pull'], as(token))).code).toBe(0);
  expect(requests).toEqual([]);
});

test("another repository's token is refused", async () => {
  const { service, run, as } = await elsewhere();
  await run(['subscribe'], as(ADMIN_TOKEN));
  const { token } = await service.subscribe({ repository: 'acme/other' });
  const pulled = await run(['pull'], { ...as(token), HEADWATER_DATA: temporaryFolder() });
  expect(pulled).toMatchObject({ code: 2, stderr: expect.stringContaining('that of acme/other') });
});

test('a server with other keys is refused until the user says so', async () => {
  const { run, as, write, dir } = await elsewhere();
  await run(['subscribe'], as(ADMIN_TOKEN));
  write({ 'headwater.yaml': configText(dir).replace(/signingKey: .*/, 'signingKey: AAAA') });
  for (const command of ['pull', 'subscribe'])
    expect(await run([command])).toMatchObject({ code: 5, stderr: expect.stringContaining('--trust-new-key') });
  await run(['subscribe', '--trust-new-key']);
  expect((await run(['pull'])).code).toBe(0);
});

test('says what to do with no provider, and with no subscription', async () => {
  const { run, as } = await elsewhere(dependingOn({}));
  expect(await run(['subscribe'], as(ADMIN_TOKEN))).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('--provider ID'),
  });
  expect((await run(['pull'])).stderr).toContain('not subscribed');
});
