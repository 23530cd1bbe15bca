// What a relay between a repository and its server can do to the list of specs.
import { expect, it } from 'vitest';
import { serviceClient } from '../../net/service-client.ts';
import { sha256 } from '../../platform/hash.ts';
import { verdictOf } from '../../repository/pull/conclude.ts';
import { readFeed } from '../../repository/pull/feed.ts';
import { withheldArtifacts } from '../../repository/pull/withheld.ts';
import { headwater } from '../support/cli.ts';
import { temporaryFolder } from '../support/folders.ts';
import { loopbackServer } from '../support/loopback.ts';
import { testService } from '../support/service.ts';
import { draft } from '../support/specs.ts';

async function relayed() {
  const service = await testService({ workers: false });
  const subscription = await service.subscribe();
  const spec = await service.publish(draft());
  const [{ publicKey }] = (await service.admin.get('/v1/keys')).body.keys;
  const config = { signingKey: publicKey, subscription: subscription.id };
  /** `relay` gets the list and the path that was asked for, and gives what to pass on. */
  const through = (relay) => {
    const server = serviceClient(service.upstreams.http, service.url, subscription.token);
    const get = async (path, query) => {
      const answer = await server.get(path, query);
      return path === '/v1/feed/current' ? relay(answer, `${path}?nonce=${query.nonce}`) : answer;
    };
    return { ...server, get };
  };
  const read = (relay) => readFeed(through(relay), config, subscription);
  return { service, subscription, spec, config, through, read };
}

it('believes a list that is passed on as it is, also under a later key', async () => {
  const { service, spec, read } = await relayed();
  await service.admin.post('/v1/keys');
  expect(await read((list) => list)).toMatchObject({ inForce: [spec.id], providers: ['acme'], untrusted: [] });
});

it('refuses a list with anything dropped, relabelled or added', async () => {
  const { read } = await relayed();
  const harmless = { provider: 'acme', ecosystem: 'npm', name: 'acme', from: '1', to: '9', state: 'harmless' };
  const edits = [
    () => ({ specs: [] }),
    ({ specs: [spec] }) => ({ specs: [{ ...spec, status: 'draft' }] }),
    () => ({ covered: [harmless] }),
    ({ issued }) => ({ issued: { ...issued, providers: [] } }),
    () => ({ issued: undefined }),
    () => ({ watched: [{ provider: 'acme', kind: 'npm', health: 'healthy', lastSuccessAt: '2026-01-01T00:00:00Z' }] }),
    () => ({ watched: undefined }),
  ];
  for (const edit of edits)
    await expect(read((list) => ({ ...list, ...edit(list) }))).rejects.toThrow('does not match its signature');
});

it("refuses an earlier list, another page, and another subscription's list", async () => {
  const { service, subscription, read } = await relayed();
  const earlier = (await subscription.api.get('/v1/feed/current?nonce=earlier')).body;
  await expect(read(() => earlier)).rejects.toThrow(`is stale: it was signed at ${earlier.issued.at}`);
  const asked =
    (api, more = '') =>
    async (_, path) =>
      (await api.get(path + more)).body;
  await expect(read(asked(subscription.api, '&page='))).rejects.toThrow('is stale');
  const other = await service.subscribe({ repository: 'acme/other', providers: ['other'] });
  await expect(read(asked(other.api))).rejects.toThrow(`is that of ${other.id}`);
});

it('uses the specs of an unsigned list, as an old server gives it, and clears nothing by it', async () => {
  const { spec, config, through, read } = await relayed();
  const strip = ({ signature, issued, ...list }) => list;
  const feed = await read(strip);
  expect(feed).toMatchObject({
    specs: [{ id: spec.id }],
    untrusted: [{ provider: 'acme', reason: expect.stringContaining('upgrade it') }],
  });
  expect(feed.inForce).toBeUndefined();
  expect(verdictOf({ ...feed, findings: [], unaffected: [], unchecked: [] })).toBe('INDETERMINATE');
  await expect(readFeed(through(strip), config)).rejects.toThrow('is not signed');
});

it('does not let a repair of everything pass on a list that was emptied and stripped', async () => {
  const { subscription, config } = await relayed();
  const url = await loopbackServer(async (request, response) => {
    const { body } = await subscription.api.get(request.url);
    const isList = request.url.startsWith('/v1/feed/current');
    response.end(JSON.stringify(isList ? { ...body, specs: [], signature: undefined } : body));
  });
  const cwd = temporaryFolder({ 'headwater.yaml': JSON.stringify(config) });
  const env = { HEADWATER_URL: url, HEADWATER_TOKEN: subscription.token };
  expect(await headwater(['repair'], { cwd, env })).toMatchObject({
    code: 5,
    stderr: expect.stringContaining('list is not signed'),
  });
});

it("cannot shorten the list with the subscription's own token", async () => {
  const { subscription, spec, read } = await relayed();
  const change = (providers) => subscription.api.patch('/v1/subscriptions/self', { providers });
  expect(await change(['other'])).toMatchObject({
    status: 403,
    body: { detail: expect.stringContaining('Only an admin can remove acme') },
  });
  expect((await change(['acme', 'other'])).status).toBe(200);
  expect(await read((list) => list)).toMatchObject({ inForce: [spec.id], providers: ['acme', 'other'] });
});

it('notices that a request for another provider never reached the server', async () => {
  const { subscription, config } = await relayed();
  const url = await loopbackServer(async (request, response) => {
    const { body } = await subscription.api.get(request.url);
    response.end(JSON.stringify(request.method === 'PATCH' ? { ...body, providers: ['acme', 'extra'] } : body));
  });
  const cwd = temporaryFolder({ 'headwater.yaml': JSON.stringify(config) });
  const env = { HEADWATER_URL: url, HEADWATER_TOKEN: subscription.token };
  expect(await headwater(['subscribe', '--provider', 'extra'], { cwd, env })).toMatchObject({
    code: 5,
    stderr: expect.stringContaining('list of providers lacks extra'),
  });
});

it('takes the health of sources from the signed list, whatever is said beside it', async () => {
  const { subscription, config } = await relayed();
  const healthy = { provider: 'acme', kind: 'openapi', health: 'healthy', lastSuccessAt: '2026-01-01T00:00:00Z' };
  const url = await loopbackServer(async (request, response) => {
    const { body } = await subscription.api.get(request.url);
    response.end(JSON.stringify(request.url === '/v1/watched' ? { items: [healthy] } : body));
  });
  const cwd = temporaryFolder({ 'headwater.yaml': JSON.stringify(config) });
  const env = { HEADWATER_URL: url, HEADWATER_TOKEN: subscription.token };
  const { json } = await headwater(['pull', '--json', '--no-report'], { cwd, env });
  expect(json).toMatchObject({ state: 'not-covered', coverage: [{ reason: 'The server watches no source of acme.' }] });
  const repaired = await headwater(['repair', '--json'], { cwd, env });
  expect(repaired.json.notChecked).toContain('The server watches no source of acme.');
});

it('excuses a missing artifact only where the server signs that it lacks it', async () => {
  const { service, through, read } = await relayed();
  const held = await service.artifacts.put(Buffer.from('held'));
  const lacked = sha256('lacked');
  const citing = (to, hash) =>
    draft({ to, artifacts: [{ sha256: hash, url: 'https://acme.test/api.json', capturedAt: '2026-01-01T00:00:00Z' }] });
  const ofHeld = await service.publish(citing('3.0.0', held));
  const ofLacked = await service.publish(citing('4.0.0', lacked));
  const feed = await read((list) => list);
  const server = through((list) => list);
  const doubted = async (client) =>
    (await withheldArtifacts(client, feed, new Set([held, lacked]))).map(({ id }) => id).sort();
  expect(await doubted(server)).toEqual([ofHeld.id]);
  const claiming = async (path, query) => ({ ...(await server.get(path, query)), isAbsent: true });
  expect(await doubted({ get: claiming })).toEqual([ofHeld.id]);
  const replaying = (path) => server.get(path, { nonce: 'earlier' });
  expect(await doubted({ get: replaying })).toEqual([ofHeld.id, ofLacked.id].sort());
});
