import SwaggerParser from '@apidevtools/swagger-parser';
import { expect, it } from 'vitest';
import { testService } from '../support/service.ts';
import { draft } from '../support/specs.ts';

const tokenOf = async (admin, scope) => (await admin.post('/v1/tokens', { name: scope, scope })).body;

it('describes itself in a valid OpenAPI document', async () => {
  const { body } = await (await testService()).as(undefined).get('/openapi.json');
  const { paths } = await SwaggerParser.validate(body, { dereference: { circular: 'ignore' } });
  expect(paths['/v1/feed'].get.parameters.map(({ name }) => name)).toEqual(['cursor', 'limit', 'wait']);
});

it('answers 401 without a token and 403 beyond its scope, on every route', async () => {
  const { admin, as, subscribe } = await testService();
  const tokens = {
    reviewer: await tokenOf(admin, 'reviewer'),
    enrol: await tokenOf(admin, 'enrol'),
    subscriber: await subscribe(),
  };
  const { paths } = (await admin.get('/openapi.json')).body;
  const guarded = Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).flatMap(([method, { security }]) =>
      security.length > 0 ? { method: method.toUpperCase(), path, scopes: security.flatMap(({ token }) => token) } : [],
    ),
  );
  expect(guarded.filter(({ scopes }) => scopes.includes('enrol'))).toMatchObject([
    { method: 'GET', path: '/v1/watched' },
    { method: 'POST', path: '/v1/subscriptions' },
  ]);
  for (const { method, path, scopes } of guarded) {
    const statusFor = async (token) => (await as(token).call(method, path.replace(/\{\w+\}/, 'x'))).status;
    expect([path, await statusFor(undefined), await statusFor('hw_wrong')]).toEqual([path, 401, 401]);
    for (const [scope, { token }] of Object.entries(tokens)) {
      if (!scopes.includes(scope)) expect([path, scope, await statusFor(token)]).toEqual([path, scope, 403]);
    }
  }
});

it('stores only the hash of a token, and refuses it once revoked, in every process', async () => {
  const { admin, as, database, place } = await testService();
  const other = await testService({ place });
  const { id, token } = await tokenOf(admin, 'reviewer');
  expect(JSON.stringify(await database.read.select().from(database.tables.tokens))).not.toContain(token);
  expect(JSON.stringify((await admin.get('/v1/tokens')).body)).not.toMatch(/hw_|hash/);
  const statusAt = async (client) => (await client.get('/v1/sources')).status;
  expect([await statusAt(as(token)), await statusAt(other.as(token))]).toEqual([200, 200]);
  await admin.delete(`/v1/tokens/${id}`);
  expect(await statusAt(as(token))).toBe(401);
  await expect.poll(() => statusAt(other.as(token)), { timeout: 10_000 }).toBe(401);
});

it('lets an enrol token subscribe only a new repository', async () => {
  const { admin, as } = await testService();
  const enrol = as((await tokenOf(admin, 'enrol')).token);
  const subscribe = async () =>
    (await enrol.post('/v1/subscriptions', { repository: 'acme/shop', providers: ['acme'] })).status;
  expect((await Promise.all([subscribe(), subscribe()])).sort()).toEqual([201, 409]);
  expect((await admin.get('/v1/sources')).body.items).toEqual([]);
});

it('refuses an admin a second repository of one name, in any case', async () => {
  const { admin, subscribe } = await testService({ workers: false });
  await subscribe({ repository: 'acme/shop' });
  expect(await admin.post('/v1/subscriptions', { repository: 'Acme/Shop', providers: ['acme'] })).toMatchObject({
    status: 409,
    body: { detail: expect.stringContaining('Acme/Shop is subscribed already.') },
  });
});

it('keeps a subscriber to its own subscription, and applies a change at once', async () => {
  const { subscribe, publish } = await testService();
  const [own, other] = [await subscribe(), await subscribe({ repository: 'acme/other' })];
  await publish(draft({ provider: 'second' }));
  expect((await own.api.get(`/v1/subscriptions/${other.id}`)).status).toBe(403);
  expect((await own.api.patch('/v1/subscriptions/self', { includeDrafts: true })).status).toBe(403);
  expect((await own.api.patch('/v1/subscriptions/self', { providers: ['acme', 'second'] })).status).toBe(200);
  expect((await own.api.get('/v1/feed')).body.events).toHaveLength(1);
});

it("shows a subscriber only its providers' promoted specs and their artifacts, as downloads", async () => {
  const { artifacts, add, promote, subscribe } = await testService();
  const sha256 = await artifacts.put(Buffer.from('<script>alert(1)</script>'));
  const spec = await add(
    draft({ artifacts: [{ sha256, url: 'https://acme.test/', capturedAt: '2026-01-01T00:00:00.000Z' }] }),
  );
  const [own, stranger] = [await subscribe(), await subscribe({ providers: ['other'] })];
  const statuses = ({ api }) =>
    Promise.all(
      [`/v1/changespecs/${spec.id}`, `/v1/artifacts/${sha256}`].map(async (path) => (await api.get(path)).status),
    );
  expect(await statuses(own)).toEqual([404, 404]);
  await promote(spec);
  expect([await statuses(own), await statuses(stranger)]).toEqual([
    [200, 200],
    [404, 404],
  ]);
  const { headers, body } = await own.api.get(`/v1/artifacts/${sha256}`);
  expect([headers.get('content-type'), headers.get('content-disposition')?.split(';')[0], body]).toEqual([
    'application/octet-stream',
    'attachment',
    '<script>alert(1)</script>',
  ]);
});

it.each([
  ['{"repository": ', 400, 'not JSON'],
  [{ repository: 'a/b' }, 400, 'providers'],
  [{ repository: 'a/b', providers: ['acme'], drafts: true }, 400, 'drafts'],
  [{ repository: 'x'.repeat(2 ** 20), providers: [] }, 413, 'limit of 1 MiB'],
])('answers bad body %# with problem details', async (body, status, cause) => {
  const answer = await (await testService()).admin.post('/v1/subscriptions', body);
  expect(answer.headers.get('content-type')).toBe('application/problem+json');
  expect(answer.body).toMatchObject({ status, detail: expect.stringContaining(cause) });
});
