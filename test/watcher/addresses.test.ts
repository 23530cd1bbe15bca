import { expect, test } from 'vitest';
import { loadCatalog } from '../../providers/catalog.ts';
import { sourceAtUrl } from '../../watcher/pasted-url.ts';
import { prune } from '../../watcher/prune.ts';
import { faultyServer } from '../support/collector.ts';
import { testService } from '../support/service.ts';
import { apiDocument } from '../support/upstream.ts';

test.each([
  ['https://acme.example/v2/openapi.yaml', 'openapi'],
  ['https://acme.example/v3/api-docs', 'openapi'],
  ['https://acme.example/changelog', 'notes'],
  ['https://acme.example/feed.json', 'notes'],
  ['https://www.npmjs.com/package/@acme/sdk/v/2.0.0', 'npm', '@acme/sdk'],
  ['https://pypi.org/project/acme/', 'pypi', 'acme'],
  ['https://github.com/acme/sdk/releases', 'github', 'acme/sdk'],
  [
    'https://github.com/acme/api/blob/main/api.json',
    'openapi',
    'https://raw.githubusercontent.com/acme/api/main/api.json',
  ],
])('takes %s for a source of the kind %s', async (url, kind, location = url) => {
  expect(sourceAtUrl(url, await loadCatalog())).toEqual({ kind, location });
});

test('release notes that moved draft only what is new, and revise the specs of the old address', async () => {
  const first = '# Changelog\n\n## 1.0.0\n\n- Remove `balance` from `Account`\n';
  const moved =
    '# Changelog\n\n## 2.0.0\n\n- Remove `limit` from `Account`\n\n## 1.0.0\n\n- Remove `balance` from `Account`\n- Remove `owner` from `Account`\n';
  const { url } = await faultyServer((request, response) => response.end(request.url === '/old.md' ? first : moved));
  const { admin, settled } = await testService();
  const { id } = (
    await admin.post('/v1/sources', { provider: 'acme', kind: 'notes', location: `${url}/old.md`, since: '0.1.0' })
  ).body;
  await settled(id);
  await admin.patch(`/v1/sources/${id}`, { location: `${url}/new.md` });
  await settled(id);
  const { items } = (await admin.get('/v1/changespecs')).body;
  expect(items.map(({ to, revision }) => `${to} r${revision}`).sort()).toEqual(['1.0.0 r2', '2.0.0 r1']);
});

test('a backfill that rests between two slices is still capturing', async () => {
  const { admin, store } = await testService({ workers: false });
  const { id } = (await admin.post('/v1/sources', { provider: 'acme', kind: 'npm', location: 'acme' })).body;
  const [lease] = await store.jobs.claim(1);
  await store.jobs.finish(lease, { outcome: 'succeeded', againInMs: 1000 });
  expect(await store.sources.get(id)).toMatchObject({ capturing: true });
});

test('apply with prune moves a document whose address has changed', async () => {
  const { url } = await faultyServer((_request, response) => response.end());
  const { admin, store } = await testService({ workers: false });
  const applyAt = (file) =>
    admin.post('/v1/apply?prune=true', {
      sources: [{ provider: 'acme', target: `openapi:${url}/${file}`, paused: true }],
    });
  await applyAt('old.json');
  const [{ id }] = await store.sources.list();
  expect((await applyAt('new.json')).body.items).toMatchObject([{ action: 'changed' }]);
  expect(await store.sources.list()).toMatchObject([{ id, location: `${url}/new.json` }]);
});

/** A watched document that has just gone from its address. `watch` serves and watches another, and gives all drafts. */
async function vanishedDocument() {
  const files = new Map();
  const { url } = await faultyServer(({ url }, response) =>
    response.writeHead(files.has(url) ? 200 : 404).end(files.get(url)),
  );
  const service = await testService();
  async function watch(file, document) {
    files.set(file, document);
    const { id } = (
      await service.admin.post('/v1/sources', { provider: 'acme', kind: 'openapi', location: url + file })
    ).body;
    expect(await service.settled(id)).toMatchObject({ health: 'healthy', nextRunAt: expect.any(String) });
    return (await service.admin.get('/v1/changespecs')).body.items;
  }
  await watch('/old.json', apiDocument(0));
  files.clear();
  const [{ id }] = await service.store.sources.list();
  return { service, watch, id, remove: () => service.admin.delete(`/v1/sources/${id}`) };
}

const FIELD_REMOVED = [{ changes: [{ severity: 'breaking', target: { name: 'field399' } }] }];

test('a document that is removed and watched at its new address shows what changed, even after pruning', async () => {
  const { service, watch, remove } = await vanishedDocument();
  await remove();
  expect(await prune(service.store, service.artifacts, {})).toMatchObject({ removed: [], cited: 1 });
  expect(await watch('/new.json', apiDocument(1))).toMatchObject(FIELD_REMOVED);
});

test('a document that is watched at its new address while the old one fails shows what changed', async () => {
  const { service, watch, id } = await vanishedDocument();
  await service.admin.post(`/v1/sources/${id}/collect`);
  const { location } = await service.settled(id);
  const mistyped = await service.admin.post('/v1/sources', {
    provider: 'acme',
    kind: 'openapi',
    location: `${location}x`,
  });
  await service.settled(mistyped.body.id);
  expect(await watch('/new.json', apiDocument(1))).toMatchObject(FIELD_REMOVED);
});

test('another API, or a document watched long after, is not compared with one that was removed', async () => {
  const { service, watch, remove } = await vanishedDocument();
  await remove();
  expect(await watch('/titled.json', apiDocument(1).replace('"Acme"', '"Acme Beta"'))).toEqual([]);
  expect(await watch('/other.json', apiDocument(1).replace('/account', '/parcels'))).toEqual([]);
  service.clock.advance(31 * 86_400_000);
  expect(await watch('/late.json', apiDocument(1))).toEqual([]);
});
