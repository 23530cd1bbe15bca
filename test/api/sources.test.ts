import { expect, it } from 'vitest';
import { shortenPolls } from '../support/builtins.ts';
import { npmRegistry } from '../support/registry.ts';
import { testService } from '../support/service.ts';

const types = (...fields) => ({
  'index.d.ts': `export interface Account { ${fields.map((name) => `${name}: string;`).join(' ')} }\nexport function get(): Account;`,
});
const source = (location, more = {}) => ({ provider: 'acme', kind: 'npm', location, ...more });

async function watchingRegistry() {
  const registry = await npmRegistry();
  registry.publish('acme', '1.0.0', types('id', 'balance'));
  registry.publish('acme', '2.0.0', types('id'));
  const service = await testService({ env: registry.env });
  const watch = async (body) => service.settled((await service.admin.post('/v1/sources', body)).body.id);
  const drafts = async () => (await service.admin.get('/v1/changespecs?status=draft')).body.items;
  return { ...service, registry, watch, drafts };
}

it('captures, hashes and drafts, and drafts nothing twice', async () => {
  const { admin, watch, drafts, settled } = await watchingRegistry();
  const watched = await watch(source('acme', { since: '1.0.0' }));
  expect(watched).toMatchObject({ health: 'healthy', attempts: [{ outcome: 'succeeded', drafted: 1 }] });
  const [spec] = await drafts();
  expect(spec).toMatchObject({
    from: '1.0.0',
    to: '2.0.0',
    changes: [{ severity: 'breaking', target: { name: 'balance' } }],
  });
  for (const { sha256 } of spec.provenance.artifacts) {
    expect(watched.captures.map((capture) => capture.sha256)).toContain(sha256);
    expect((await admin.get(`/v1/artifacts/${sha256}`)).status).toBe(200);
  }
  expect((await watch(source('acme'))).id).toBe(watched.id);
  expect((await admin.post(`/v1/sources/${watched.id}/collect`)).status).toBe(202);
  expect((await settled(watched.id)).attempts).toHaveLength(2);
  expect(await drafts()).toEqual([spec]);
});

it('finds a new release on its schedule, and no more once paused', async () => {
  shortenPolls();
  const { admin, registry, watch, drafts } = await watchingRegistry();
  const { id } = await watch(source('acme', { since: '2.0.0', schedule: '* * * * * *' }));
  registry.publish('acme', '3.0.0', types());
  await expect.poll(drafts, { timeout: 40_000 }).toMatchObject([{ to: '3.0.0' }]);
  expect((await admin.patch(`/v1/sources/${id}`, { paused: true })).body).toMatchObject({
    health: 'paused',
    nextRunAt: null,
    capturing: false,
  });
});

it('names a broken release, goes on with other sources, and recovers', async () => {
  const { admin, registry, watch, drafts, settled } = await watchingRegistry();
  registry.publish('broken', '1.0.0', types('id'));
  const archive = registry.publish('broken', '2.0.0', types());
  registry.serveInstead('broken', '2.0.0', Buffer.from('not the listed bytes'));
  const broken = await watch(source('broken', { since: '1.0.0' }));
  expect(broken).toMatchObject({ health: 'retrying', lastError: expect.stringMatching(/2\.0\.0.*(hash|integrity)/s) });
  expect((await watch(source('acme', { since: '1.0.0' }))).health).toBe('healthy');

  registry.serveInstead('broken', '2.0.0', archive);
  await admin.post(`/v1/sources/${broken.id}/collect`);
  expect(await settled(broken.id)).toMatchObject({ health: 'healthy', lastError: null });
  expect(await drafts()).toHaveLength(2);
});

it('keeps the specs of a removed source', async () => {
  const { admin, watch, drafts } = await watchingRegistry();
  const { id } = await watch(source('acme', { since: '1.0.0' }));
  expect((await admin.delete(`/v1/sources/${id}`)).status).toBe(204);
  expect((await admin.get(`/v1/sources/${id}`)).status).toBe(404);
  expect(await drafts()).toHaveLength(1);
});

it.each([
  [source('acme', { schedule: 'every day' }), 'cron line'],
  [source('acme', { schedule: '0 0 31 2 *' }), 'schedule'],
  [source('acme', { options: { selector: 'main' } }), 'selector'],
  [source('../etc'), 'location'],
  [source('acme', { since: 'banana' }), 'since'],
  [source('acme', { kind: 'cargo' }), 'kind'],
  [source('http://127.0.0.1:9/notes', { kind: 'notes' }), 'HEADWATER_ALLOW_HOSTS'],
])('refuses %j and names the cause', async (body, cause) => {
  const { admin } = await testService({ workers: false, env: { HEADWATER_ALLOW_HOSTS: '' } });
  expect(await admin.post('/v1/sources', body)).toMatchObject({
    status: 400,
    body: { detail: expect.stringContaining(cause) },
  });
  expect((await admin.get('/v1/sources')).body.items).toEqual([]);
});

it('never shows the credentials in a location', async () => {
  const { admin } = await testService({ workers: false });
  const created = await admin.post(
    '/v1/sources',
    source('http://user:hunter2@127.0.0.1:9/notes?token=hunter2', { kind: 'notes' }),
  );
  expect(created.status).toBe(201);
  expect(
    JSON.stringify([created.body, (await admin.get('/v1/sources')).body, (await admin.get('/v1/audit')).body]),
  ).not.toContain('hunter2');
});
