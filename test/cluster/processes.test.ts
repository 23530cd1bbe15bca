import { randomUUID } from 'node:crypto';
import path from 'node:path';
import { expect, it } from 'vitest';
import { headwater } from '../support/cli.ts';
import { postgresDatabase } from '../support/database.ts';
import { temporaryFolder } from '../support/folders.ts';
import { webhookReceiver } from '../support/receiver.ts';
import { serverProcess, workerProcess } from '../support/server-process.ts';
import { apiClient } from '../support/service.ts';
import { draft } from '../support/specs.ts';
import { apiDocument, apiUpstream } from '../support/upstream.ts';
import { makeBucket } from './bucket.ts';

const options = { timeout: 300_000, skip: !process.env.TEST_S3_URL };
const PATIENCE = { timeout: 120_000, interval: 50 };

/** With no data folder named, each process has one of its own, as on machines of their own. */
async function sharedSettings() {
  const { AWS_ACCESS_KEY_ID, AWS_SECRET_ACCESS_KEY } = process.env;
  return {
    HEADWATER_DATABASE_URL: await postgresDatabase(),
    HEADWATER_ARTIFACTS_URL: `${await makeBucket()}/${randomUUID()}`,
    AWS_ACCESS_KEY_ID,
    AWS_SECRET_ACCESS_KEY,
  };
}

it('works as one service, from processes that start together on an empty database', options, async () => {
  const env = { ...(await sharedSettings()), HEADWATER_METRICS_ADDRESS: '0' };
  const server = () => serverProcess({ env, args: ['--no-workers'] });
  const [one, other, worker] = await Promise.all([server(), server(), workerProcess({ env }), workerProcess({ env })]);
  const [upstream, receiver] = [await apiUpstream(), await webhookReceiver()];
  const { id, token } = await one.subscribe({ webhook: { url: receiver.url } });
  await upstream.release(other, await upstream.watch(one));

  const waiting = other.as(token).get('/v1/feed?wait=60');
  const spec = await one.promote((await other.admin.get('/v1/changespecs')).body.items[0]);
  expect((await waiting).body.events).toMatchObject([{ spec: { id: spec.id, status: 'verified' } }]);
  expect((await other.as(token).get(`/v1/artifacts/${spec.provenance.artifacts[0].sha256}`)).body).toBe(apiDocument(0));
  expect((await other.admin.get('/v1/keys')).body).toEqual((await one.admin.get('/v1/keys')).body);
  await Promise.all(Array.from({ length: 20 }, (_, n) => [one, other][n % 2].publish(draft({ name: `package-${n}` }))));
  expect(new Set((await receiver.received(21)).map(({ json }) => json.data.id)).size).toBe(21);

  await one.admin.delete(`/v1/subscriptions/${id}`);
  await expect.poll(async () => (await other.as(token).get('/v1/feed')).status, PATIENCE).toBe(401);
  const monitor = apiClient(worker.logged.find((line) => line.metrics).metrics);
  expect((await monitor.get('/metrics')).body).toContain('headwater_sources{health="healthy"} 1');

  const [file, HEADWATER_DATA] = [path.join(temporaryFolder(), 'backup.tar.gz'), temporaryFolder()];
  expect((await headwater(['prune', '--days', '0', '--json'], { env })).json).toMatchObject({ removed: [], cited: 2 });
  await headwater(['export', file], { env });
  await headwater(['restore', file], { env: { HEADWATER_DATA } });
  const { json } = await headwater(['fsck', '--json'], { env: { HEADWATER_DATA } });
  expect(json).toMatchObject({ artifacts: 2, revisions: 21, damage: [] });
});

it('fires each time of a schedule once, however many processes look', options, async () => {
  const env = await sharedSettings();
  const [server] = await Promise.all([serverProcess({ env }), ...[1, 2, 3].map(() => workerProcess({ env }))]);
  const upstream = await apiUpstream();
  const began = Date.now();
  await upstream.watch(server, { schedule: '*/2 * * * * *' });
  await expect.poll(() => upstream.requests.length, PATIENCE).toBeGreaterThan(5);
  // A slow machine misses times. It never adds any to the first capture and those that have come.
  expect(upstream.requests.length).toBeLessThanOrEqual(1 + Math.ceil((Date.now() - began) / 2000));
});

it('takes over from a frozen worker, which cannot commit when it thaws', options, async () => {
  const env = await sharedSettings();
  const [server, frozen] = await Promise.all([serverProcess({ env, args: ['--no-workers'] }), workerProcess({ env })]);
  const upstream = await apiUpstream();
  const source = await upstream.watch(server);

  const stalled = new Promise((resolve) => upstream.fail((_request, response) => resolve(response)));
  await server.admin.post(`/v1/sources/${source.id}/collect`);
  const response = await stalled;
  process.kill(frozen.pid, 'SIGSTOP');
  response.end(apiDocument(1));
  upstream.version = 2;
  upstream.fail();
  await workerProcess({ env });
  const steps = async () =>
    (await server.admin.get('/v1/changespecs')).body.items?.map(({ from, to }) => `${from} ${to}`);
  await expect.poll(steps, PATIENCE).toEqual(['0.0.0 2.0.0']);

  process.kill(frozen.pid, 'SIGCONT');
  await expect.poll(() => frozen.logged.map(({ msg }) => msg).join(), PATIENCE).toContain('took it over');
  expect(await frozen.stop()).toBe(0);
  await upstream.release(server, source);
  expect((await steps()).sort()).toEqual(['0.0.0 2.0.0', '2.0.0 3.0.0']);
});
