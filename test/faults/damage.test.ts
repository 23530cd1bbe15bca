import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { headwater } from '../support/cli.ts';
import { loopbackServer } from '../support/loopback.ts';
import { serverProcess } from '../support/server-process.ts';
import { apiDocument, apiUpstream } from '../support/upstream.ts';
import { openLedger, PATIENCE } from './ledger.ts';
import { DATABASES, emptyPlace } from './places.ts';

const options = { timeout: 900_000 };

it.each(DATABASES)(
  'names damaged artifacts and uses none until they are put back, on %s',
  options,
  async (database) => {
    const server = await serverProcess({ env: await emptyPlace(database) });
    const upstream = await apiUpstream();
    const source = await upstream.release(server, await upstream.watch(server));
    const specs = async () => (await server.admin.get('/v1/changespecs')).body.items;
    const fsck = () => headwater(['fsck', '--json'], { env: server.env });
    const [spec] = await specs();
    const [old, baseline] = spec.provenance.artifacts.map(({ sha256 }) => sha256);
    const fileOf = (sha256) => path.join(server.env.HEADWATER_DATA, 'artifacts', sha256.slice(0, 2), `${sha256}.gz`);
    rmSync(fileOf(old));
    writeFileSync(fileOf(baseline), readFileSync(fileOf(baseline)).fill(0, 100, 110));

    const { code, json } = await fsck();
    expect(code).toBe(1);
    expect(json.damage.toSorted((a, b) => a.problem.localeCompare(b.problem))).toEqual([
      { problem: 'damaged', subject: baseline, citedBy: [`source ${source.id}`, `spec ${spec.id}`] },
      { problem: 'missing', subject: old, citedBy: [`spec ${spec.id}`] },
    ]);
    expect((await server.admin.get(`/v1/artifacts/${baseline}`)).status).toBe(503);
    expect((await upstream.release(server, source)).lastError).toContain(`${baseline} is damaged`);
    expect(await specs()).toHaveLength(1);

    for (const version of [0, 1]) await server.admin.post('/v1/artifacts', apiDocument(version));
    expect(await upstream.release(server, source)).toMatchObject({ health: 'healthy' });
    expect((await specs()).map(({ from, to }) => `${from} ${to}`).sort()).toEqual(['0.0.0 1.0.0', '1.0.0 3.0.0']);
    expect((await fsck()).code).toBe(0);
  },
);

async function withSlowUpstreams(database) {
  const server = await serverProcess({ env: await emptyPlace(database) });
  let faulty = true;
  const slow = await loopbackServer((request, response) => {
    if (!faulty) return response.end(apiDocument(0));
    if (request.url === '/hangs') return;
    const drip = setInterval(() => response.write(' '), 100);
    response.on('close', () => clearInterval(drip));
  });
  const watch = async (name) =>
    (await server.admin.post('/v1/sources', { provider: 'slow', kind: 'openapi', location: `${slow}/${name}` })).body;
  const [hangs, drips] = [await watch('hangs'), await watch('drips')];
  const read = async ({ id }) => (await server.admin.get(`/v1/sources/${id}`)).body;

  const ledger = await openLedger(server);
  await ledger.release(server);
  await ledger.audit(server);
  for (const source of [hangs, drips]) {
    await expect.poll(async () => (await read(source)).lastError, { ...PATIENCE, interval: 500 }).not.toBeNull();
    // It outlasted a lease, and no other attempt took it over.
    expect((await read(source)).attempts.at(-1).outcome).toBe('failed');
  }
  expect(await server.stop()).toBe(0);

  faulty = false;
  const next = await serverProcess({ env: server.env });
  for (const { id } of [hangs, drips]) {
    await next.admin.post(`/v1/sources/${id}/collect`);
    expect(await next.settled(id)).toMatchObject({ health: 'healthy' });
  }
  expect((await next.admin.get('/v1/changespecs?provider=slow')).body.items).toEqual([]);
}

// Both at once, since most of it is waiting for the limits on a download.
it(
  'gives up on upstreams that hang or drip, and lets neither hold anything up, on both databases',
  options,
  async () => {
    await Promise.all(DATABASES.map(withSlowUpstreams));
  },
);
