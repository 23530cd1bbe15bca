// The command of release 0.1.0 against this release. It is built from git history and the npm registry, which takes
// minutes; RELEASED_HEADWATER may name a checkout of it that is built already.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { beforeAll, expect, it } from 'vitest';
import { packagePath } from '../../platform/package-path.ts';
import { gitRepository, READS_REMOVED_FIELD } from '../repository/repository.ts';
import { headwater } from '../support/cli.ts';
import { temporaryFolder } from '../support/folders.ts';
import { ADMIN_TOKEN, testService } from '../support/service.ts';
import { APPLICATION, acmeProvider } from '../verify/acme.ts';

const RELEASED_COMMIT = 'ee95051';
let checkout = process.env.RELEASED_HEADWATER;

beforeAll(() => {
  if (checkout) return undefined;
  checkout = mkdtempSync(path.join(tmpdir(), 'headwater-released-'));
  const input = execFileSync('git', ['archive', RELEASED_COMMIT], { cwd: packagePath(), maxBuffer: 2 ** 28 });
  execFileSync('tar', ['-x'], { cwd: checkout, input });
  // Only its server needs the native SQLite.
  execFileSync('npm', ['ci', '--ignore-scripts', '--prefer-offline', '--no-audit'], { cwd: checkout });
  execFileSync('npm', ['run', 'build'], { cwd: checkout });
  return () => rmSync(checkout, { recursive: true });
});

async function application() {
  const acme = await acmeProvider();
  const { dir } = gitRepository({ ...APPLICATION, ...READS_REMOVED_FIELD });
  const commandAt =
    (entry) =>
    (args, env = {}) =>
      headwater(args, { entry, cwd: dir, env: { ...acme.env, ...env } });
  return { acme, released: commandAt(path.join(checkout, 'dist/headwater.js')), current: commandAt(undefined) };
}

it('reviews, subscribes and pulls from this server, and leaves a repository that this command can pull in', async () => {
  const { acme, released, current } = await application();
  const service = await testService({ env: { npm_config_registry: acme.env.npm_config_registry } });
  const admin = { HEADWATER_URL: service.url, HEADWATER_TOKEN: ADMIN_TOKEN };
  const source = await service.admin.post('/v1/sources', { provider: 'acme', kind: 'npm', location: 'acme' });
  await service.settled(source.body.id);
  expect((await released(['subscribe', '--json'], admin)).json).toMatchObject({ providers: ['acme'] });
  await service.settled(source.body.id);

  const [draft] = (await service.admin.get('/v1/changespecs')).body.items;
  for (const command of [['specs'], ['show', draft.id], ['sources']]) {
    expect(await released(command, admin)).toMatchObject({ code: 0, stdout: expect.stringContaining('acme') });
  }
  await service.promote(draft);
  const failing = { findings: [{ verdict: 'FAIL', spec: { id: draft.id } }] };
  expect((await released(['pull', '--json'])).json).toMatchObject(failing);
  expect(await released(['fleet'], admin)).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('headwater-test'),
  });
  expect((await current(['pull', '--json'])).json).toMatchObject(failing);
});

it('writes spec files that this command verifies, and reads those that this command writes', async () => {
  const { released, current } = await application();
  const file = path.join(temporaryFolder(), 'spec.json');
  for (const [writer, reader] of [
    [released, current],
    [current, released],
  ]) {
    writeFileSync(file, (await writer(['diff', 'npm:acme@1.0.0', 'npm:acme@2.0.0', '--json'])).stdout);
    expect((await reader(['verify', '--spec', file, '--allow-draft', '--json'])).json).toMatchObject({
      verdict: 'FAIL',
    });
  }
});
