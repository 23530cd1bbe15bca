import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { Webhook } from 'standardwebhooks';
import { expect, test } from 'vitest';
import { webhookSettings } from '../../store/notify/registration.ts';
import { databaseEnv } from '../support/database.ts';
import { temporaryFolder } from '../support/folders.ts';
import { answering, webhookReceiver } from '../support/receiver.ts';
import { serverProcess } from '../support/server-process.ts';
import { testService } from '../support/service.ts';
import { draft } from '../support/specs.ts';
import { addChannel, logged } from './steps.ts';

const secretOf = (byte) => `whsec_${Buffer.alloc(32, byte).toString('base64')}`;

test('a URL that the guard refuses makes no subscription and no webhook, and is not repeated', async () => {
  const service = await testService({ workers: false, env: { HEADWATER_ALLOW_HOSTS: '' } });
  for (const url of [`${service.url}/very-secret`, 'ftp://127.0.0.1/very-secret', 'very-secret']) {
    const subscription = { repository: 'acme/shop', providers: ['acme'], webhook: { url } };
    const answers = [
      await service.admin.post('/v1/subscriptions', subscription),
      await service.admin.post('/v1/webhooks', { name: 'a', url }),
    ];
    expect(answers.map(({ status }) => status)).toEqual([400, 400]);
    expect(JSON.stringify(answers)).not.toContain('very-secret');
  }
  expect([await service.store.subscriptions.all(), await service.store.webhooks.all()]).toEqual([[], []]);
});

test.each([
  ['https://hooks.slack.com/services/T/B/x', 'slack'],
  ['https://hooks.slack.com/triggers/T/1/x', 'standard'],
  ['https://DISCORD.com/api/v10/webhooks/1/x', 'discord'],
  ['https://discord.com.example/api/webhooks/1/x', 'standard'],
])('%s is spoken to as %s', (url, format) => {
  expect(webhookSettings({ url }).format).toBe(format);
});

test('settings that cannot work are refused', async () => {
  const service = await testService({ workers: false });
  const [{ id: subscriptionId }, { url }] = [await service.subscribe(), service];
  await addChannel(service, { url });
  const refusals = [
    [{ url }, 'needs a subscription, or a name'],
    [{ url, name: 'team' }, 'Choose another name'],
    [{ url, subscriptionId, topics: ['drafts'] }, 'has no topics'],
    [{ url, subscriptionId: 'sub_0' }, 'no subscription'],
    [{ url, subscriptionId, secret: 'whsec_c2hvcnQ=' }, '24 to 64 bytes'],
  ];
  for (const [body, detail] of refusals)
    expect((await service.admin.post('/v1/webhooks', body)).body.detail).toContain(detail);
});

test("a subscriber reads its own webhooks and deliveries, and no one else's", async () => {
  const service = await testService({ workers: false });
  const webhook = { url: service.url };
  const [own, other] = [await service.subscribe({ webhook }), await service.subscribe({ webhook })];
  const channel = await addChannel(service, webhook);
  await service.publish(draft());
  const [foreign] = (await other.api.get('/v1/deliveries')).body.items;
  expect((await own.api.get('/v1/webhooks')).body.items).toMatchObject([{ id: own.webhook.id }]);
  expect((await own.api.get('/v1/deliveries')).body.items).toMatchObject([{ webhookId: own.webhook.id }]);
  expect((await own.api.get(`/v1/deliveries?webhookId=${other.webhook.id}`)).body.items).toEqual([]);
  const hidden = [`webhooks/${channel.id}`, `deliveries/${foreign.id}`, `webhooks?subscriptionId=${other.id}`];
  expect(await Promise.all(hidden.map(async (each) => (await own.api.get(`/v1/${each}`)).status))).toEqual([
    404, 404, 403,
  ]);
  expect((await own.api.patch(`/v1/webhooks/${own.webhook.id}`, webhook)).status).toBe(403);
  await service.admin.delete(`/v1/subscriptions/${other.id}`);
  await logged(service, [{ webhookId: own.webhook.id }]);
});

test('a new URL gets at once what the old one failed to take', async () => {
  const [service, broken, working] = [
    await testService(),
    await webhookReceiver(answering(503, { 'retry-after': '3600' })),
    await webhookReceiver(),
  ];
  const { webhook } = await service.subscribe({ webhook: { url: broken.url } });
  await service.publish(draft());
  await logged(service, [{ attempts: [{ status: 503 }] }]);
  await service.admin.patch(`/v1/webhooks/${webhook.id}`, { url: working.url });
  await logged(service, [{ state: 'delivered' }]);
});

test('the commands add, test, log and replay', async () => {
  const [{ run }, receiver] = [
    await serverProcess({ env: await databaseEnv() }),
    await webhookReceiver(answering(500)),
  ];
  const added = await run(['webhooks', 'add', '--name', 'team', '--url-env', 'HOOK', '--json'], {
    env: { HOOK: receiver.url },
  });
  const failed = await run(['webhooks', 'test', added.json.id, '--json']);
  expect([failed.code, failed.json.state]).toEqual([1, 'failed']);
  expect(new Webhook(added.json.secret).verify(receiver.requests[0].body, receiver.requests[0].headers).type).toBe(
    'webhook.test',
  );
  expect((await run(['webhooks'])).stdout).toMatch(/team +standard +http:\S+\/… +findings, digest, fleet +failing/);
  receiver.answer = answering(200);
  await run(['webhooks', 'replay', failed.json.id]);
  await receiver.received(2);
  expect((await run(['webhooks', 'log', failed.json.id])).stdout).toMatch(/answered 500.*answered 200/s);
});

test('apply takes URLs and secrets from the environment, repeats without change, rotates and prunes', async () => {
  const [server, receiver] = [await serverProcess({ env: await databaseEnv() }), await webhookReceiver()];
  const file = path.join(temporaryFolder(), 'headwater.yaml');
  const subscription = 'subscriptions:\n  - repository: acme/shop\n    providers: [acme]\n';
  const channels = 'channels:\n  - { name: team, format: slack, url: { env: HOOK }, topics: [drafts] }\n';
  writeFileSync(file, `${subscription}    webhook: { url: { env: HOOK }, secret: { env: SECRET } }\n${channels}`);
  const apply = (env, ...flags) =>
    server.run(['apply', file, '--json', ...flags], { env: { HOOK: receiver.url, ...env } });
  const actions = async (...args) => (await apply(...args)).json.items.map(({ type, action }) => `${type} ${action}`);

  const unset = await apply({});
  expect([unset.code, unset.stdout + unset.stderr]).toEqual([2, expect.stringContaining('SECRET is not set')]);
  expect(await actions({ SECRET: secretOf(1) })).toEqual([
    'subscription created',
    'webhook created',
    'channel created',
  ]);
  expect(await actions({ SECRET: secretOf(1) })).toEqual([
    'subscription unchanged',
    'webhook unchanged',
    'channel unchanged',
  ]);
  expect(await actions({ SECRET: secretOf(2) })).toContain('webhook changed');
  await server.publish(draft());
  const [{ body, headers }] = await receiver.received(1);
  for (const byte of [1, 2]) expect(new Webhook(secretOf(byte)).verify(body, headers).type).toBe('changespec.verified');
  writeFileSync(file, subscription);
  expect(await actions({}, '--prune')).toEqual(['subscription unchanged', 'webhook removed']);
});
