import { expect, test, vi } from 'vitest';
import { headwater } from '../support/cli.ts';
import { faultyServer } from '../support/collector.ts';
import { reportImpact } from '../support/reports.ts';
import { ADMIN_TOKEN } from '../support/service.ts';
import { apiDocument } from '../support/upstream.ts';
import { send, signedInTab, unfold } from './browser.ts';
import { testSite } from './site.ts';

/** It gives every file the same ETag, so a source that kept the old address's would miss the change. */
async function movingDocument() {
  const files = { '/v1/openapi.json': apiDocument(0) };
  const { url } = await faultyServer((request, response) => {
    if (!files[request.url]) return response.writeHead(404).end();
    if (request.headers['if-none-match']) return response.writeHead(304).end();
    response.writeHead(200, { etag: '"1"' }).end(files[request.url]);
  });
  return { url, files };
}

test('a pasted URL is watched, the fleet says when it fails, and a new address keeps its baseline', async () => {
  const [service, { url, files }] = [await testSite(), await movingDocument()];
  const { page } = await signedInTab(service);
  await page.goto('./providers');
  await unfold(page, 'Watch a package');
  await page.getByLabel('What to watch').fill(`${url}/v1/openapi.json`);
  await page.getByLabel('Provider Optional').fill('acme');
  expect(await send(page, 'Watch')).toContain('Watching 1 source (OpenAPI).');
  const [{ id }] = await service.store.sources.list();
  await service.settled(id);
  await reportImpact(await service.subscribe());

  delete files['/v1/openapi.json'];
  files['/v2/openapi.json'] = apiDocument(1);
  for (let failures = 0; failures < 3; failures += 1) {
    await service.admin.post(`/v1/sources/${id}/collect`);
    await service.settled(id);
  }
  await page.goto('./fleet');
  expect(await page.locator('.matrix td').textContent()).toMatch(/openapi source is failing.*change its address/s);

  await page.goto(`./sources/${id}`);
  await unfold(page, /^Settings/);
  await page.getByLabel('Address').fill(`${url}/v2/openapi.json`);
  await send(page, 'Save');
  expect(await service.settled(id)).toMatchObject({ health: 'healthy', location: `${url}/v2/openapi.json` });
  expect((await service.admin.get('/v1/changespecs')).body.items).toMatchObject([
    { changes: [{ severity: 'breaking', target: { name: 'field399' } }] },
  ]);
});

test('a catalog source that was removed stays removed until an admin watches it again', async () => {
  const service = await testSite({ workers: false });
  const settings = { providers: ['stripe'], installed: [{ ecosystem: 'npm', name: 'stripe', version: '17.0.0' }] };
  const { api } = await service.subscribe(settings);
  const packages = async () =>
    (await service.store.sources.list()).filter(({ kind, location }) => `${kind}:${location}` === 'npm:stripe');
  const { page } = await signedInTab(service);
  await page.goto(`./sources/${(await packages())[0].id}`);
  await unfold(page, 'Stop watching');
  await send(page, 'Stop watching');
  expect((await api.patch('/v1/subscriptions/self', settings)).status).toBe(200);
  expect(await packages()).toEqual([]);

  await service.admin.post('/v1/watch', { target: 'npm:stripe' });
  await api.patch('/v1/subscriptions/self', settings);
  expect(await packages()).toMatchObject([{ installed: ['17.0.0'] }]);
});

test('neither the page nor watch --since is done while a backfill rests between two slices', async () => {
  const service = await testSite({ workers: false });
  const { jobs } = service.store;
  const { page } = await signedInTab(service);
  let isDone = false;
  const env = { HEADWATER_URL: service.url, HEADWATER_TOKEN: ADMIN_TOKEN };
  const watching = headwater(['watch', 'npm:acme', '--since', '1.0.0'], { env }).finally(() => {
    isDone = true;
  });
  const nextSlice = () => vi.waitUntil(async () => (await jobs.claim(1))[0], { timeout: 30_000 });

  await jobs.finish(await nextSlice(), { outcome: 'succeeded', againInMs: 4000 });
  await page.goto('./sources');
  expect(await page.locator('tbody').textContent()).toContain('capturing…');
  const last = await nextSlice();
  expect(isDone).toBe(false);

  await jobs.finish(last, { outcome: 'succeeded' });
  expect(await watching).toMatchObject({ code: 0, stdout: expect.stringContaining('See what awaits review') });
  await page.getByText('capturing…').waitFor({ state: 'detached' });
});
