// What a relay between a repository and its server can do to the list of specs.
import { expect, it } from 'vitest';
import { serviceClient } from '../../net/service-client.ts';
import { verdictOf } from '../../repository/pull/conclude.ts';
import { readFeed } from '../../repository/pull/feed.ts';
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
