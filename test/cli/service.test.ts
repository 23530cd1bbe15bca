import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { COMMAND_GROUPS } from '../../cli/command-table.ts';
import { packagePath } from '../../platform/package-path.ts';
import { LEASE_MS } from '../../store/watching/jobs.ts';
import { headwater } from '../support/cli.ts';
import { temporaryFolder } from '../support/folders.ts';
import { npmRegistry } from '../support/registry.ts';
import { clockAheadEnv, serverProcess } from '../support/server-process.ts';
import { ADMIN_TOKEN, testService } from '../support/service.ts';
import { change, draft } from '../support/specs.ts';

async function registryWithBreak() {
  const registry = await npmRegistry();
  registry.publish('acme', '1.0.0', {
    'index.d.ts': 'export function charge(): void;\nexport function refund(): void;',
  });
  registry.publish('acme', '2.0.0', { 'index.d.ts': 'export function charge(): void;' });
  return registry;
}

const fileWith = (name, content) => path.join(temporaryFolder({ [name]: content }), name);

it('has a file for every command that it lists', () => {
  const listed = Object.values(COMMAND_GROUPS).flatMap(Object.keys);
  expect(
    readdirSync(packagePath('cli/commands'))
      .map((file) => path.basename(file, '.ts'))
      .sort(),
  ).toEqual(listed.sort());
});

it('goes from a first start to the feed with no token typed', async () => {
  const { env } = await registryWithBreak();
  const {
    run,
    logged,
    stop,
    as,
    env: settings,
  } = await serverProcess({ env: { ...env, HEADWATER_ADMIN_TOKEN: '' }, args: ['--watch', 'npm:acme'] });
  await expect.poll(() => logged.at(-1).msg, { timeout: 40_000 }).toContain('headwater specs');

  const [{ id }] = (await run(['specs', '--json'])).json.items;
  const shown = (await run(['show', id.slice(0, 8)])).stdout;
  expect(shown).toContain('refund');
  expect((await run(shown.trim().split('headwater ').at(-1).split(' '))).stdout).toContain('is verified');
  const { token } = (await run(['subscriptions', 'create', 'acme/shop', '--providers', 'acme', '--json'])).json;
  expect((await run(['feed', '--json'], { env: { HEADWATER_TOKEN: token } })).json.events).toMatchObject([
    { spec: { id, status: 'verified' } },
  ]);
  expect((await run(['sources'])).stdout).toMatch(/npm:acme +healthy/);

  const adminToken = readFileSync(path.join(settings.HEADWATER_DATA, 'admin-token'), 'utf8').trim();
  expect((await as(adminToken).get('/v1/tokens')).status).toBe(200);
  expect(await stop()).toBe(0);
  for (const secret of [token, adminToken]) expect(JSON.stringify(logged)).not.toContain(secret);
  expect(await run(['specs'])).toMatchObject({ code: 5, stderr: expect.stringContaining('No server is running') });
});

it('resumes a capture that a crash cut off', async () => {
  const registry = await registryWithBreak();
  registry.fail(() => {});
  const crashed = await serverProcess({ env: registry.env, args: ['--watch', 'npm:acme'] });
  await expect.poll(() => registry.requests.length, { timeout: 20_000 }).toBeGreaterThan(0);
  await crashed.stop('SIGKILL');
  registry.fail();

  // The next server starts shortly before the lease of the first runs out.
  const { admin, settled } = await serverProcess({ env: { ...crashed.env, ...clockAheadEnv(LEASE_MS - 1000) } });
  const { attempts } = await settled((await admin.get('/v1/sources')).body.items[0].id);
  expect(attempts).toMatchObject([{ outcome: 'succeeded', drafted: 1 }, { outcome: 'interrupted' }]);
});

it('points to the attempts of a source whose capture failed, and not to the review queue', async () => {
  const { run } = await serverProcess({ env: (await registryWithBreak()).env });
  const { code, stdout } = await run(['watch', 'npm:acme-missing']);
  expect(code).toBe(5);
  const [, id] = /See its attempts: .* sources show (src_\w+)\n$/.exec(stdout) ?? [];
  expect((await run(['sources', 'show', id, '--json'])).json.items).toMatchObject([{ location: 'acme-missing' }]);
});

it('finds a damaged and a missing artifact, and who cites them', async () => {
  const { run, env } = await serverProcess({ env: (await registryWithBreak()).env });
  expect((await run(['watch', 'npm:acme', '--since', '1.0.0'])).code).toBe(0);
  expect(await run(['fsck'])).toMatchObject({ code: 0, stdout: expect.stringContaining('no damage') });

  const [{ id }] = (await run(['specs', '--json'])).json.items;
  const [first, second] = (await run(['show', id, '--json'])).json.provenance.artifacts.map(({ sha256 }) => sha256);
  const fileOf = (sha256) => path.join(env.HEADWATER_DATA, 'artifacts', sha256.slice(0, 2), `${sha256}.gz`);
  writeFileSync(fileOf(first), 'rot');
  rmSync(fileOf(second));
  const { code, json } = await run(['fsck', '--json']);
  expect(code).toBe(1);
  expect(json.damage).toEqual(
    expect.arrayContaining([
      { problem: 'damaged', subject: first, citedBy: expect.arrayContaining([`spec ${id}`]) },
      { problem: 'missing', subject: second, citedBy: expect.arrayContaining([`spec ${id}`]) },
    ]),
  );
});

it('imports, edits and withdraws, and wants the digest of a revised spec', async () => {
  const { run } = await serverProcess();
  const spec = draft({ changes: [change('a'), change('b')] });
  await run(['import', fileWith('spec.json', `\uFEFF${JSON.stringify(spec, null, 2).replaceAll('\n', '\r\n')}`)]);
  await run(['edit', spec.id, '--drop', spec.changes[0].id]);
  const editor = `node -e "fs.writeFileSync(process.argv[1], fs.readFileSync(process.argv[1], 'utf8').replace('breaking', 'risky'))"`;
  const edited = (await run(['edit', spec.id, '--json'], { env: { EDITOR: editor } })).json;
  expect(edited).toMatchObject({ revision: 3, changes: [{ severity: 'risky', target: { name: 'b' } }] });

  expect(await run(['promote', spec.id])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('has been revised'),
  });
  expect((await run(['promote', spec.id, '--digest', spec.digest])).code).toBe(2);
  expect((await run(['promote', spec.id, '--digest', edited.digest])).code).toBe(0);
  expect((await run(['withdraw', spec.id, '--reason', 'Wrong.', '--json'])).json.status).toBe('withdrawn');
});

it('restores a rejected spec and a dropped change, and corrects a date', async () => {
  const { run, add, admin } = await serverProcess({ args: ['--no-workers'] });
  const { id, digest, changes } = await add(draft({ changes: [change('a'), change('b')] }));
  await admin.patch(`/v1/changespecs/${id}`, { digest, changes: [{ id: changes[1].id, drop: true }] });
  await admin.post(`/v1/changespecs/${id}/reject`, { reason: 'A slip.' });
  expect((await run(['edit', id, '--reopen', '--json'])).json).toMatchObject({ status: 'draft', revision: 3 });
  const corrections = ['--restore', changes[1].id, '--sunset', `${changes[1].id}=2999-04-02`];
  expect((await run(['edit', id, ...corrections, '--json'])).json.changes).toMatchObject([
    { id: changes[0].id },
    { id: changes[1].id, sunsetOn: '2999-04-02' },
  ]);
});

it('leaves drafts with only info changes out of the queue unless asked', async () => {
  const { run, add } = await serverProcess();
  await add(draft({ changes: [change('a', { severity: 'info' })] }));
  expect((await run(['specs', '--json'])).json.items).toEqual([]);
  expect((await run(['specs', '--all', '--json'])).json.items).toHaveLength(1);
});

it('applies a file twice with no second change, and removes only when told to', async () => {
  const { run, admin } = await serverProcess({ args: ['--no-workers'] });
  const apply = async (text, ...flags) =>
    (await run(['apply', fileWith('state.yaml', text), '--json', ...flags])).json.items.map(({ action }) => action);
  const subscriptions = 'subscriptions:\n  - { repository: acme/shop, providers: [b, a] }\n';
  const full = `sources:\n  - npm:acme\n  - { kind: pypi, location: Acme_SDK, since: 1.10 }\n${subscriptions}`;

  expect(await apply(full, '--dry-run')).toEqual(['created', 'created', 'created']);
  expect(await apply(full)).toEqual(['created', 'created', 'created']);
  const audit = (await admin.get('/v1/audit')).body;
  expect(await apply(full)).toEqual(['unchanged', 'unchanged', 'unchanged']);
  expect((await admin.get('/v1/audit')).body).toEqual(audit);
  expect((await admin.get('/v1/sources')).body.items.map(({ since }) => since)).toEqual([null, '1.10']);

  const less = 'sources:\n  - { target: "npm:acme", schedule: "0 6 * * *" }\n';
  expect(await apply(less)).toEqual(['changed']);
  expect(await apply(less, '--prune')).toEqual(['unchanged', 'removed']);
  expect((await admin.get('/v1/subscriptions')).body.items).toHaveLength(1);
});

it('prunes every subscription of a repository, and does not guess which of two a file means', async () => {
  const { url, admin, store } = await testService({ workers: false });
  // A database of release 0.1.0 can hold two of one name.
  for (const provider of ['a', 'b'])
    await store.subscriptions.create({ repository: 'acme/shop', providers: [provider] }, { actor: 'admin' });
  const env = { HEADWATER_URL: url, HEADWATER_TOKEN: ADMIN_TOKEN };
  const apply = (list) => headwater(['apply', fileWith('state.yaml', `subscriptions: ${list}`), '--prune'], { env });

  expect(await apply('[{ repository: acme/shop, providers: [a] }]')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('more than one subscription acme/shop'),
  });
  await apply('[]');
  expect((await admin.get('/v1/subscriptions')).body.items).toEqual([]);
});

it.each([[['nonsense']], [['promote']], [['serve', '--port', 'many']], [['import', 'no-such-file.json']]])(
  'exits 2 for %j',
  async (args) => {
    expect(await headwater([...args, '--json'])).toMatchObject({
      code: 2,
      stdout: '',
      stderr: expect.stringMatching(/\w/),
    });
  },
);
