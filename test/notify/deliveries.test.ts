import { Webhook } from 'standardwebhooks';
import { describe, expect, test } from 'vitest';
import { startCourier } from '../../notify/courier.ts';
import { shortenPolls } from '../support/builtins.ts';
import { databaseEnv } from '../support/database.ts';
import { answering, webhookReceiver } from '../support/receiver.ts';
import { serverProcess } from '../support/server-process.ts';
import { testInstallation, testService } from '../support/service.ts';
import { change, draft } from '../support/specs.ts';
import { addChannel, DAY, deliveriesOf, HOUR, logged, MINUTE, withdraw } from './steps.ts';

async function subscribed(answer = undefined, settings = {}) {
  const [service, receiver] = [await testService(settings), await webhookReceiver(answer)];
  const subscription = await service.subscribe({ webhook: { url: receiver.url } });
  return { service, receiver, subscription, webhook: subscription.webhook };
}

const release = (major, more = {}) =>
  draft({ from: `${major - 1}.0.0`, to: `${major}.0.0`, changes: [change(`field${major}`)], ...more });
const verify = (secret, { body, headers }) => new Webhook(secret).verify(body, headers);

describe('a delivery', () => {
  test('is verified by the reference library, emoji and all, and links to its spec', async () => {
    const { service, receiver, subscription, webhook } = await subscribed();
    const spec = await service.publish(draft({ changes: [change('x', { summary: 'Gone 💥 café' })] }));
    const [request] = await receiver.received(1);
    const [event] = (await subscription.api.get('/v1/feed')).body.events;
    expect(verify(webhook.secret, request)).toMatchObject({
      type: 'changespec.verified',
      timestamp: expect.stringMatching(/^\d{4}-.*Z$/),
      data: {
        id: spec.id,
        digest: spec.digest,
        headline: 'Gone 💥 café',
        severity: 'breaking',
        eventId: event.id,
        subscriptionId: subscription.id,
        url: `${service.url}/specs/${spec.id}`,
      },
    });
    expect((await subscription.api.get(request.json.data.apiUrl.slice(service.url.length))).body.id).toBe(spec.id);
    await logged(service, [{ id: request.headers['webhook-id'], state: 'delivered', attempts: [{ status: 200 }] }]);
  });

  test('stays small for a spec with thousands of changes, and links to HEADWATER_PUBLIC_URL', async () => {
    const { service, receiver } = await subscribed(undefined, {
      env: { HEADWATER_PUBLIC_URL: 'https://hw.example/base/' },
    });
    const spec = await service.publish(
      draft({ changes: Array.from({ length: 2000 }, (_, index) => change(`f${index}`)) }),
    );
    const [{ body, json }] = await receiver.received(1);
    expect(body.length).toBeLessThan(1500);
    expect(json.data.url).toBe(`https://hw.example/base/specs/${spec.id}`);
  });

  test('is written for exactly the events of its feed, whatever the filter', async () => {
    const service = await testService({ workers: false });
    const subscriptions = [];
    for (const includeDrafts of [false, true])
      for (const minSeverity of ['breaking', 'risky', 'info'])
        for (const providers of [['acme'], ['other', 'acme']])
          subscriptions.push(
            await service.subscribe({ includeDrafts, minSeverity, providers, webhook: { url: service.url } }),
          );
    const at = (severity) => ({ changes: [change('x', { severity })] });
    await service.publish(release(2));
    await withdraw(service, await service.publish(release(2, at('info'))));
    await service.publish(release(3, { ...at('risky'), provider: 'other' }));
    await service.publish(release(4, at('info')));
    await service.admin.post(`/v1/changespecs/${(await service.add(release(5))).id}/reject`, { reason: 'Noise.' });
    const sizes = new Set();
    for (const { api, webhook } of subscriptions) {
      const events = (await api.get('/v1/feed')).body.events.map(({ id }) => id);
      expect((await deliveriesOf(service, webhook.id)).map(({ data }) => data.eventId)).toEqual(events);
      sizes.add(events.length);
    }
    expect(sizes.size).toBeGreaterThan(4);
  });

  test("follows a change of its subscription's filter", async () => {
    const { service, subscription } = await subscribed();
    await service.admin.patch(`/v1/subscriptions/${subscription.id}`, { providers: ['other'] });
    await service.publish(release(2));
    await service.publish(release(3, { provider: 'other' }));
    await logged(service, [{ data: { provider: 'other' } }]);
  });

  test('is not written when its promotion is rolled back', async () => {
    const { service } = await subscribed();
    const { id, digest } = await service.add(draft());
    const specs = [
      { id, digest },
      { id: 'missing', digest },
    ];
    await expect(service.store.review.decide('promote', specs, { actor: 'ada' })).rejects.toThrow('missing');
    expect(await deliveriesOf(service)).toEqual([]);
  });

  test('is signed by the old secret too, until the overlap ends', async () => {
    const { service, receiver, webhook } = await subscribed();
    const { secret } = (await service.admin.post(`/v1/webhooks/${webhook.id}/rotate`)).body;
    await service.publish(release(2));
    const [during] = await receiver.received(1);
    expect(verify(secret, during)).toEqual(verify(webhook.secret, during));
    await logged(service, [{ state: 'delivered' }]);
    service.clock.advance(DAY);
    await service.publish(release(3));
    const { headers, body } = (await receiver.received(2))[1];
    const signedAt = new Date(headers['webhook-timestamp'] * 1000);
    expect(headers['webhook-signature']).toBe(new Webhook(secret).sign(headers['webhook-id'], signedAt, body));
  });

  test('is signed by no earlier secret after a rotation without overlap', async () => {
    const { service, receiver, webhook } = await subscribed();
    await service.admin.post(`/v1/webhooks/${webhook.id}/rotate`);
    await service.admin.post(`/v1/webhooks/${webhook.id}/rotate`, { overlapHours: 0 });
    await service.publish(draft());
    expect((await receiver.received(1))[0].headers['webhook-signature']).not.toContain(' ');
  });
});

describe('a failing receiver', () => {
  test('is tried on the schedule, with one id and fresh signatures, and then disabled in plain sight', async () => {
    shortenPolls();
    const { service, receiver, webhook } = await subscribed(answering(500));
    const operators = await webhookReceiver();
    await addChannel(service, { url: operators.url, topics: ['webhooks'] });
    await service.publish(draft());
    const delays = [5000, 5 * MINUTE, 30 * MINUTE, ...[2, 5, 10, 14, 20, 24].map((hours) => hours * HOUR)];
    for (const [index, delay] of delays.entries()) {
      const attempts = Array(index + 1).fill({ status: 500 });
      const [delivery] = await logged(service, [{ state: 'pending', attempts }], webhook.id);
      const wait = Date.parse(delivery.nextAttemptAt) - Date.parse(delivery.attempts.at(-1).at);
      expect(wait).toBeGreaterThanOrEqual(delay);
      service.clock.advance(wait);
    }
    await logged(service, [{ state: 'failed', nextAttemptAt: null }], webhook.id);
    const distinct = (header) => new Set(receiver.requests.map(({ headers }) => headers[header])).size;
    expect([distinct('webhook-id'), distinct('webhook-signature')]).toEqual([1, 10]);
    expect((await service.admin.get(`/v1/webhooks/${webhook.id}`)).body.health).toBe('disabled');
    expect((await operators.received(1))[0].json).toMatchObject({
      type: 'webhooks.disabled',
      data: { items: [{ id: webhook.id }] },
    });
    expect(service.logged).toContainEqual(expect.objectContaining({ level: 40, webhook: webhook.id }));
  });

  test('is left alone, by later events too, for as long as Retry-After asks', async () => {
    const { service, receiver, webhook } = await subscribed(answering(429, { 'retry-after': '600' }));
    const control = await webhookReceiver();
    await service.publish(release(2));
    await logged(service, [{ attempts: [{ status: 429 }] }]);
    receiver.answer = answering(204);
    await service.subscribe({ webhook: { url: control.url } });
    service.clock.advance(9 * MINUTE);
    await service.publish(release(3));
    await control.received(1);
    expect(receiver.requests).toHaveLength(1);
    service.clock.advance(MINUTE);
    await logged(service, [{ state: 'delivered' }, { state: 'delivered' }], webhook.id);
    expect((await service.admin.get(`/v1/webhooks/${webhook.id}`)).body.health).toBe('healthy');
  });

  test('that answers 410 is disabled, and gets what it missed once it is enabled', async () => {
    const { service, receiver, webhook } = await subscribed(answering(410));
    await service.publish(release(2));
    await logged(service, [{ state: 'failed' }]);
    await service.publish(release(3));
    await logged(service, [{ state: 'failed' }, { state: 'held' }]);
    expect((await service.admin.post(`/v1/webhooks/${webhook.id}/replay`)).status).toBe(409);
    receiver.answer = answering(200);
    await service.admin.patch(`/v1/webhooks/${webhook.id}`, { enabled: true });
    await logged(service, [{ state: 'failed' }, { state: 'delivered' }]);
    expect((await service.admin.post(`/v1/webhooks/${webhook.id}/replay`)).body).toEqual({ count: 1 });
    await logged(service, [{ state: 'delivered', attempts: [{ status: 410 }, { status: 200 }] }, {}]);
  });

  test('is not followed to where it redirects', async () => {
    const elsewhere = await webhookReceiver();
    const { service } = await subscribed(answering(307, { location: elsewhere.url }));
    await service.publish(draft());
    await logged(service, [{ state: 'pending', attempts: [{ error: expect.stringContaining('Redirects are not') }] }]);
    expect(elsewhere.requests).toEqual([]);
  });

  test('that repeats its URL does not get it into any log or list', async () => {
    const { service } = await subscribed((response, { path }) =>
      response.writeHead(404).end(`<pre>Cannot POST ${path}</pre>`),
    );
    await service.publish(draft());
    await logged(service, [{ attempts: [{ error: 'It answered 404 Not Found: Cannot POST …' }] }]);
    const lists = await Promise.all(
      ['webhooks', 'deliveries', 'audit', 'subscriptions'].map((list) => service.admin.get(`/v1/${list}`)),
    );
    expect(lists.map(({ status }) => status)).toEqual([200, 200, 200, 200]);
    expect(JSON.stringify([lists, service.logged])).not.toMatch(/very-secret|whsec_/);
  });

  test('that hangs delays no other, and its backlog takes few connections', async () => {
    const { service, receiver: hanging } = await subscribed(() => {});
    const prompt = await webhookReceiver();
    await service.subscribe({ webhook: { url: prompt.url } });
    for (let major = 2; major < 22; major += 1) await service.publish(release(major));
    await prompt.received(20);
    expect(hanging.requests).toHaveLength(8);
  });
});

describe('the queue', () => {
  test('applies the address guard at each attempt', async () => {
    const { service, receiver } = await subscribed(undefined, { workers: false });
    await service.publish(draft());
    await testService({ place: service.place, env: { HEADWATER_ALLOW_HOSTS: '' } });
    await logged(service, [{ attempts: [{ status: null, error: expect.stringContaining('private address') }] }]);
    expect(receiver.requests).toEqual([]);
  });

  test("sends each delivery once from several workers, with the server's URL in its links", async () => {
    const { service, receiver } = await subscribed(undefined, { workers: false });
    for (let index = 0; index < 19; index += 1) await service.subscribe({ webhook: { url: receiver.url } });
    const stops = [];
    while (stops.length < 3) stops.push(startCourier(await testInstallation({ place: service.place })));
    for (let major = 2; major < 7; major += 1) await service.publish(release(major));
    await logged(service, Array(100).fill({ state: 'delivered', attempts: [{}] }));
    await Promise.all(stops.map((stop) => stop()));
    expect(receiver.requests).toHaveLength(100);
    expect(receiver.requests[0].json.data.url).toContain(service.url);
  });

  test('hands an open delivery to the next process at shutdown', async () => {
    const { service, receiver } = await subscribed(() => {});
    await service.publish(draft());
    await receiver.received(1);
    await service.stop();
    receiver.answer = answering(200);
    await logged(await testService({ place: service.place }), [{ state: 'delivered', attempts: [{ status: 200 }] }]);
  });

  test('sends again, with the same id, what a killed process had under way', async () => {
    const database = await databaseEnv();
    const [server, receiver] = [await serverProcess({ env: database }), await webhookReceiver(() => {})];
    await server.subscribe({ webhook: { url: receiver.url } });
    await server.publish(draft());
    await receiver.received(1);
    await server.stop('SIGKILL');
    receiver.answer = answering(200);
    (await testService({ place: { dataFolder: server.env.HEADWATER_DATA, database } })).clock.advance(20_000);
    const [first, second] = await receiver.received(2);
    expect(second.headers['webhook-id']).toBe(first.headers['webhook-id']);
  });

  test('takes no outcome from a worker that lost its lease', async () => {
    const { service } = await subscribed(undefined, { workers: false });
    await service.publish(draft());
    const { deliveryQueue } = service.store;
    const claim = async () => (await deliveryQueue.claim(10, [], (due) => due)).claims;
    const [stale] = await claim();
    expect(await claim()).toEqual([]);
    service.clock.advance(MINUTE);
    const [fresh] = await claim();
    await deliveryQueue.record([{ claim: fresh, status: 200, error: null }]);
    await deliveryQueue.record([{ claim: stale, status: 500, error: 'Late.', retryInMs: 5000 }]);
    await logged(service, [{ state: 'delivered', attempts: [{ status: 200 }] }]);
  });

  test('trims old deliveries and their messages, but nothing pending', async () => {
    const { service, webhook } = await subscribed(undefined, { workers: false });
    await service.admin.post(`/v1/webhooks/${webhook.id}/test`);
    await service.publish(draft());
    service.clock.advance(29 * DAY);
    await service.admin.post(`/v1/webhooks/${webhook.id}/test`);
    service.clock.advance(2 * DAY);
    expect(await service.store.deliveries.trim()).toBe(false);
    await logged(service, [{ state: 'pending' }, { type: 'webhook.test' }]);
    expect(await service.database.read.select().from(service.database.tables.messages)).toHaveLength(2);
  });
});
