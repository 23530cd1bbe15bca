import { expect, it } from 'vitest';
import { operatingSettings } from '../../api/operating-settings.ts';
import { answering, webhookReceiver } from '../support/receiver.ts';
import { apiClient, testService } from '../support/service.ts';
import { draft } from '../support/specs.ts';

const sample = (text, name) =>
  Number(
    text
      .split('\n')
      .find((line) => line.startsWith(`${name} `))
      ?.slice(name.length),
  );

it('limits each token alone, and says when to come back', async () => {
  const service = await testService({ env: { HEADWATER_RATE_LIMIT: '3' } });
  const [eager, other] = [await service.subscribe(), await service.subscribe()];
  for (const _ of [1, 2, 3]) expect((await eager.api.get('/v1/feed/current')).status).toBe(200);
  const refused = await eager.api.get('/v1/feed/current');
  expect(refused.body).toMatchObject({ status: 429, detail: expect.stringContaining('3 requests a minute') });
  expect((await other.api.get('/v1/feed/current')).status).toBe(200);

  service.clock.advance(Number(refused.headers.get('retry-after')) * 1000);
  expect((await eager.api.get('/v1/feed/current')).status).toBe(200);
  expect((await eager.api.get('/v1/feed/current')).status).toBe(429);
});

it('counts only the polls of the feed that need the database', async () => {
  const service = await testService({ env: { HEADWATER_RATE_LIMIT: '3' } });
  const { api } = await service.subscribe();
  await service.publish(draft());
  const statuses = [];
  for (const limit of [1, 1, 1, 1, 1, 2, 3, 1]) statuses.push((await api.get(`/v1/feed?limit=${limit}`)).status);
  expect(statuses).toEqual([200, 200, 200, 200, 200, 200, 429, 200]);
});

it('gives metrics to a reviewer or an admin, with no label that a request chose', async () => {
  const service = await testService();
  const { api } = await service.subscribe();
  await api.get('/v1/feed');
  await api.get('/v1/feed?wait=0.01');
  await service.admin.get('/v1/changespecs/chosen-by-request');
  await service.admin.get('/chosen-by-request');
  expect([(await service.as().get('/metrics')).status, (await api.get('/metrics')).status]).toEqual([401, 403]);

  const { body } = await service.admin.get('/metrics');
  expect(sample(body, 'headwater_http_requests_total{route="GET /v1/feed",status="200"}')).toBe(2);
  expect(sample(body, 'headwater_http_request_duration_seconds_count{route="GET /v1/feed"}')).toBe(1);
  expect(sample(body, 'headwater_http_requests_total{route="GET /v1/changespecs/{id}",status="404"}')).toBe(1);
  expect(body).not.toContain('chosen-by-request');
});

it('shows stale sources and waiting work on a listener of its own', async () => {
  const service = await testService({ workers: false, env: { HEADWATER_METRICS_ADDRESS: '0' } });
  await service.admin.post('/v1/sources', {
    provider: 'acme',
    kind: 'openapi',
    location: 'http://127.0.0.1:9/api.json',
  });
  service.clock.advance(3_600_000);
  const monitor = apiClient(service.logged.find((line) => line.metrics).metrics);
  const { body } = await monitor.get('/metrics');
  expect(sample(body, 'headwater_sources{health="new"}')).toBe(1);
  expect(sample(body, 'headwater_source_staleness_seconds{kind="openapi"}')).toBeGreaterThanOrEqual(3600);
  expect(sample(body, 'headwater_queue_age_seconds{queue="captures"}')).toBeGreaterThanOrEqual(3600);
  expect(sample(body, 'headwater_queue_age_seconds{queue="deliveries"}')).toBe(0);
  expect([(await monitor.get('/readyz')).status, (await monitor.get('/v1/keys')).status]).toEqual([200, 404]);
});

it('shows deliveries that fail', async () => {
  const service = await testService();
  await service.subscribe({ webhook: { url: (await webhookReceiver(answering(500))).url } });
  await service.publish(draft());
  const failures = async () => {
    const { body } = await service.admin.get('/metrics');
    return [sample(body, 'headwater_deliveries_retrying'), sample(body, 'headwater_webhooks_failing')];
  };
  await expect.poll(failures, { timeout: 30_000 }).toEqual([1, 1]);
});

it.each([
  [' 9464 ', { host: '127.0.0.1', port: 9464 }],
  ['0.0.0.0:9464', { host: '0.0.0.0', port: 9464 }],
  ['[::1]:9464', { host: '::1', port: 9464 }],
])('reads the metrics address "%s"', (HEADWATER_METRICS_ADDRESS, address) => {
  expect(operatingSettings({ HEADWATER_METRICS_ADDRESS }).metricsAddress).toEqual(address);
});

it.each([
  ['HEADWATER_METRICS_ADDRESS', 'http://localhost:9464'],
  ['HEADWATER_METRICS_ADDRESS', '70000'],
  ['HEADWATER_RATE_LIMIT', '10/s'],
])('refuses %s=%s', (name, value) => {
  expect(() => operatingSettings({ [name]: value })).toThrow(name);
});
