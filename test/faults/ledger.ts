// A workload that remembers all that it was promised, and the audit that holds an installation to it.
import { EventEmitter } from 'node:events';
import { text } from 'node:stream/consumers';
import { Webhook } from 'standardwebhooks';
import { expect } from 'vitest';
import { headwater } from '../support/cli.ts';
import { loopbackServer } from '../support/loopback.ts';
import { draft } from '../support/specs.ts';
import { apiDocument } from '../support/upstream.ts';

export const PATIENCE = { timeout: 240_000, interval: 50 };
const DOCUMENTS = 2;
const FIELDS = 400;

const newsOf = ({ type, spec }) => `${type} ${spec.id}`;

/** The body of an answer that acknowledges. A fault may cost the connection or give a 503, and nothing else. */
async function acknowledged(request) {
  const answer = await request.catch(() => undefined);
  if (!answer || answer.status === 503) return undefined;
  expect(answer.status, JSON.stringify(answer.body)).toBeLessThan(300);
  return answer.body;
}

async function wholeFeed(api) {
  const events = [];
  for (let page = { cursor: '', more: true, events: [] }; page.more; events.push(...page.events)) {
    page = (await api.get(`/v1/feed?limit=1000&cursor=${page.cursor}`)).body;
  }
  return events;
}

/** Subscribes and watches through `first`. `moments` emits `fetch`, `promotion` and `delivery` as each begins. */
export async function openLedger(first) {
  const moments = new EventEmitter();
  const deliveries = [];
  const promised = new Set();
  const followed = { cursor: '', events: [] };
  let version = 0;
  let published = 0;

  const outside = await loopbackServer(async (request, response) => {
    if (request.method === 'GET') {
      moments.emit('fetch');
      return response.end(apiDocument(version, FIELDS));
    }
    const body = await text(request).catch(() => undefined);
    if (!body) return;
    moments.emit('delivery');
    deliveries.push({ body, headers: request.headers });
    response.end();
  });
  const { token, webhook } = await first.subscribe({ includeDrafts: true, webhook: { url: `${outside}/hook` } });
  const sources = [];
  for (let index = 0; index < DOCUMENTS; index++) {
    const source = { provider: 'acme', kind: 'openapi', location: `${outside}/${index}.json`, schedule: '0 0 1 1 *' };
    sources.push(await first.settled((await first.admin.post('/v1/sources', source)).body.id));
  }
  const collect = ({ admin }) =>
    Promise.all(sources.map(({ id }) => acknowledged(admin.post(`/v1/sources/${id}/collect`))));

  /** Gives whether a page came. */
  async function follow(server, wait = 0) {
    const page = await acknowledged(server.as(token).get(`/v1/feed?limit=3&wait=${wait}&cursor=${followed.cursor}`));
    if (page) Object.assign(followed, { cursor: page.cursor }).events.push(...page.events);
    return page;
  }

  /** Imports and promotes the next spec. One that was not acknowledged is sent again, as a client would. */
  let unpromoted = null;
  async function publish({ admin }) {
    unpromoted ??= await acknowledged(admin.post('/v1/changespecs', draft({ name: `package-${published}` })));
    if (!unpromoted) return false;
    const { id, digest } = unpromoted;
    promised.add(`changespec.drafted ${id}`);
    const promotion = acknowledged(admin.post(`/v1/changespecs/${id}/promote`, { digest }));
    moments.emit('promotion');
    if (!(await promotion)) return false;
    promised.add(`changespec.verified ${id}`);
    [unpromoted, published] = [null, published + 1];
    return true;
  }

  /** Each field that the documents lost is in exactly one spec of each source, however the captures fell. */
  function expectEveryStepOnce(events) {
    const captured = events.filter(({ spec }) => spec.source.kind === 'openapi');
    const removed = captured.flatMap(({ spec }) => spec.changes.map(({ target }) => target.name));
    const lost = Array.from({ length: version }, (_, index) => `field${FIELDS - 1 - index}`);
    expect(removed.sort()).toEqual(sources.flatMap(() => lost).sort());
  }

  async function expectEveryDelivery(events) {
    const signer = new Webhook(webhook.secret);
    const newsIn = ({ body }) => `${JSON.parse(body).type} ${JSON.parse(body).data.id}`;
    const missing = () => {
      const arrived = new Set(deliveries.map(newsIn));
      return events.map(newsOf).filter((news) => !arrived.has(news));
    };
    await expect.poll(missing, PATIENCE).toEqual([]);
    // One may come twice, but then under the same id.
    expect(new Set(deliveries.map(({ headers }) => headers['webhook-id'])).size).toBe(events.length);
    for (const { body, headers } of deliveries) {
      const signedAt = new Date(headers['webhook-timestamp'] * 1000);
      expect(headers['webhook-signature']).toBe(signer.sign(headers['webhook-id'], signedAt, body));
    }
  }

  return {
    moments,
    sources,
    token,
    follow,
    publish,

    /** Moves the documents on by one version, and asks for their capture. */
    release(server) {
      version += 1;
      return collect(server);
    },

    /** Once the fault has passed: nothing is lost, doubled or skipped, every webhook has come, and `fsck` is clean. */
    async audit(server) {
      await expect.poll(() => publish(server), PATIENCE).toBe(true);
      const caughtUp = async () => {
        const { items } = (await server.admin.get('/v1/sources?provider=acme')).body;
        return items.every(({ capturing }) => !capturing) && items.map(({ lastError }) => lastError);
      };
      await expect.poll(async () => (await collect(server)).every(Boolean), PATIENCE).toBe(true);
      await expect.poll(caughtUp, PATIENCE).toEqual(sources.map(() => null));

      await server.as(token).get('/v1/feed/current');
      const events = await wholeFeed(server.as(token));
      const news = new Set(events.map(newsOf));
      expect([...promised].filter((promise) => !news.has(promise))).toEqual([]);
      expect(news.size).toBe(events.length);
      expectEveryStepOnce(events);
      while ((await follow(server)).more);
      expect(followed.events).toEqual(events);
      await expectEveryDelivery(events);
      expect((await headwater(['fsck', '--json'], { env: server.env })).json.damage).toEqual([]);
      return { events: events.length, repeatedDeliveries: deliveries.length - events.length };
    },
  };
}
