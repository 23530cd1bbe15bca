import { expect, test } from 'vitest';
import { githubApp } from '../../net/github/app.ts';
import { APP_ENV, hubApp, sendEvent } from '../report/github/hub/app.ts';
import { hubServer, refusal } from '../report/github/hub/server.ts';
import { shortenPauses, shortenPolls } from '../support/builtins.ts';
import { webhookReceiver } from '../support/receiver.ts';
import { testInstallation, testService } from '../support/service.ts';
import { draft } from '../support/specs.ts';

const WAIT = { timeout: 20_000, interval: 20 };

async function setUp({ env = {}, workers = true } = {}) {
  shortenPauses();
  shortenPolls();
  const app = hubApp();
  const hub = await hubServer(app.routes);
  const settings = { ...APP_ENV, GITHUB_API_URL: hub.url, ...env };
  const service = await testService({ env: settings, workers });
  const queued = async () => service.database.read.select().from(service.database.tables.githubSyncs);
  async function tell(event = 'installation', id = 1) {
    expect((await sendEvent(service, event, id)).status).toBe(202);
    await expect.poll(queued, WAIT).toEqual([]);
  }
  const names = async () => (await service.store.subscriptions.all()).map(({ repository }) => repository).sort();
  const dispatched = (count) => expect.poll(() => app.dispatches.length, WAIT).toBe(count);
  return { app, hub, service, settings, queued, tell, names, dispatched };
}

test("accepts GitHub's published signature, and no other", () => {
  const { isSigned } = githubApp(undefined, APP_ENV);
  const signature = 'sha256=757107ea0eb2509fc211221cce984b8a37570b6d7586c22c46f4379c8b043e17';
  expect(isSigned(Buffer.from('Hello, World!'), signature)).toBe(true);
  for (const other of [undefined, '', signature.slice(7), `${signature.slice(0, -1)}é`])
    expect(isSigned(Buffer.from('Hello, World!'), other)).toBe(false);
});

test('takes a key however it was pasted, and names a setting that is missing or wrong', () => {
  const key = APP_ENV.HEADWATER_GITHUB_PRIVATE_KEY;
  const withKey = (text) => () => githubApp(undefined, { ...APP_ENV, HEADWATER_GITHUB_PRIVATE_KEY: text });
  for (const text of [key.replaceAll('\n', '\r\n'), key.replaceAll('\n', '\\n'), `\uFEFF${key} `])
    expect(withKey(text)).not.toThrow();
  expect(withKey('/etc/app.pem')).toThrow("the content of the App's .pem file");
  expect(() => githubApp(undefined, { ...APP_ENV, HEADWATER_GITHUB_WEBHOOK_SECRET: ' ' })).toThrow('WEBHOOK_SECRET');
});

test('a server that is no App has no webhook', async () => {
  expect((await sendEvent(await testService({ workers: false }), 'installation', 1)).status).toBe(404);
});

test('the handler only checks and enqueues, and a later process does the work', async () => {
  const { app, hub, service, settings, queued, names } = await setUp({ workers: false });
  app.install(1, { 10: 'acme/shop' });
  expect((await sendEvent(service, 'installation', 1, 'a guess')).status).toBe(401);
  expect((await sendEvent(service, 'installation', 'one')).status).toBe(400);
  expect((await sendEvent(service, 'ping', undefined)).body).toEqual({ queued: false });
  expect(await queued()).toEqual([]);
  for (const _ of [1, 2]) expect((await sendEvent(service, 'installation', 1)).body).toEqual({ queued: true });
  expect([(await queued()).length, hub.requests]).toEqual([1, []]);

  await service.stop();
  hub.intercept = ({ route }) => (route === 'GET /app/installations' ? refusal(500, 'Away') : undefined);
  await testService({ env: settings, place: service.place });
  await expect.poll(names, WAIT).toEqual(['acme/shop']);
});

test('installing subscribes and hands over a token; a spec sends a dispatch; uninstalling ends both', async () => {
  const { app, service, tell, names, dispatched } = await setUp();
  app.install(1, { 10: 'acme/shop', 11: 'acme/blog' });
  await tell();
  await dispatched(2);
  const { HEADWATER_URL, HEADWATER_TOKEN } = app.secrets['acme/shop'];
  const shop = service.as(HEADWATER_TOKEN);
  expect(HEADWATER_URL).toBe('https://headwater.test');
  expect((await shop.get('/v1/subscriptions/self')).body).toMatchObject({ repository: 'acme/shop', providers: [] });
  expect((await shop.get('/v1/feed/current')).status).toBe(200);
  await shop.patch('/v1/subscriptions/self', { providers: ['acme'] });

  const spec = await service.publish(draft());
  await dispatched(3);
  expect(app.dispatches[2]).toEqual({
    repository: 'acme/shop',
    event_type: 'headwater',
    client_payload: { type: 'changespec.verified', spec: spec.id, provider: 'acme' },
    grant: { id: 1, repository_ids: [10], permissions: { contents: 'write' } },
  });

  // An event that is replayed, whatever it once said, changes nothing.
  await tell();
  expect(app.secrets['acme/shop'].HEADWATER_TOKEN).toBe(HEADWATER_TOKEN);
  app.install(1, { 10: 'acme/store' });
  await tell('repository');
  expect(await names()).toEqual(['acme/store']);

  app.installations.delete(1);
  await tell();
  expect([await names(), await service.store.webhooks.all()]).toEqual([[], []]);
  expect((await shop.get('/v1/subscriptions/self')).status).toBe(401);
  expect(JSON.stringify(service.logged)).not.toMatch(/ghs_|hw_/);
});

test('subscriptions that a repository had keep their tokens, and outlast the App', async () => {
  const { app, service, tell, names, dispatched } = await setUp();
  for (const repository of ['Acme/Shop', 'acme/shop/api', 'acme/shopping']) await service.subscribe({ repository });
  app.install(1, { 10: 'acme/shop' });
  await tell();
  await service.publish(draft());
  await dispatched(2);
  expect([app.secrets, (await service.store.webhooks.all()).length]).toEqual([{}, 2]);

  app.install(1, {});
  await tell('installation_repositories');
  expect([(await names()).length, await service.store.webhooks.all()]).toEqual([3, []]);
});

test.each([
  [{}, []],
  [{ HEADWATER_GITHUB_OWNERS: 'acme, Stranger' }, ['stranger/site']],
])("a stranger's installation subscribes nothing, unless the operator lists the account: %j", async (env, expected) => {
  const { app, tell, names } = await setUp({ env });
  app.install(2, { 20: 'stranger/site' }, { account: { login: 'stranger' } });
  await tell('installation', 2);
  expect(await names()).toEqual(expected);
});

test('a suspension keeps the subscription, and one that an admin removed stays removed', async () => {
  const { app, service, tell, names } = await setUp();
  app.install(1, { 10: 'acme/shop' });
  await tell();
  app.install(1, {}, { suspended_at: '2026-01-01T00:00:00Z' });
  await tell();
  const [{ id }] = await service.store.subscriptions.all();
  await service.admin.delete(`/v1/subscriptions/${id}`);
  app.install(1, { 10: 'acme/shop' });
  await tell();
  expect(await names()).toEqual([]);
});

test('a secret that GitHub refuses leaves no live token, holds up no other repository, and is tried again', async () => {
  const { app, hub, service, queued } = await setUp();
  app.install(1, { 10: 'acme/shop', 11: 'acme/blog' });
  hub.intercept = ({ parameters: { repo, secret_name } }) =>
    repo === 'shop' && secret_name === 'HEADWATER_TOKEN' ? refusal(403, 'Not now') : undefined;
  await sendEvent(service, 'installation', 1);
  await expect.poll(async () => (await queued())[0]?.failures, WAIT).toBe(1);
  const { items } = await service.store.tokens.list({ limit: 50 });
  expect(items.filter(({ revokedAt }) => !revokedAt).map(({ name }) => name)).toEqual(['acme/blog']);

  hub.intercept = () => undefined;
  service.clock.advance(61_000);
  await expect.poll(() => app.secrets['acme/shop'].HEADWATER_TOKEN, WAIT).toMatch(/^hw_/);
});

test('an installation whose event was missed is found at the start, past the first page', async () => {
  const { app, service, settings } = await setUp({ workers: false });
  await service.subscribe({ repository: 'acme/shop' });
  app.install(1, {});
  const archived = Array.from({ length: 100 }, (_, id) => ({ id, full_name: `acme/old-${id}`, archived: true }));
  app.installations.get(1).repositories.push(...archived, { id: 500, full_name: 'acme/shop' });
  await testService({ env: settings, place: service.place });
  await expect.poll(() => service.store.githubRepositories.of('1'), WAIT).toMatchObject([{ name: 'acme/shop' }]);
});

test("no user can make a dispatch, or send the App's token elsewhere", async () => {
  const { app, service, tell, dispatched } = await setUp();
  const receiver = await webhookReceiver();
  const { id: subscriptionId } = await service.subscribe();
  const made = await service.admin.post('/v1/webhooks', { subscriptionId, url: receiver.url, format: 'github' });
  expect(made.status).toBe(400);
  app.install(1, { 10: 'acme/shop' });
  await tell();
  const [{ id }] = await service.store.webhooks.all();
  expect((await service.admin.patch(`/v1/webhooks/${id}`, { url: receiver.url })).status).toBe(200);
  await service.publish(draft());
  await dispatched(1);
  expect(receiver.requests).toEqual([]);
});

test('a sync has one holder, and an event that comes during it is not lost', async () => {
  const { store, clock } = await testInstallation();
  await store.githubSyncs.request(['1']);
  const claims = await Promise.all([store.githubSyncs.claim(), store.githubSyncs.claim()]);
  expect(claims.filter(Boolean)).toHaveLength(1);
  await store.githubSyncs.request(['1']);
  await store.githubSyncs.finish(claims.find(Boolean));
  expect(await store.githubSyncs.claim()).toBeDefined();
  clock.advance(121_000);
  await store.githubSyncs.finish(await store.githubSyncs.claim());
  expect(await store.githubSyncs.claim()).toBeUndefined();
});
