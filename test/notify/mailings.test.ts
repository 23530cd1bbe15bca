import { expect, test } from 'vitest';
import { fill } from '../../bench/load/fill.ts';
import { fillWebhooks, webhookIdOf } from '../../bench/load/seed-webhooks.ts';
import { prepareDraft } from '../../store/specs/add-revision.ts';
import { testInstallation } from '../support/service.ts';
import { change, draft } from '../support/specs.ts';
import { DAY, MINUTE } from './steps.ts';

const WEBHOOKS = 1100;
const act = { actor: 'ada', reason: 'A test.' };

/** An installation with more webhooks than one mailing holds, and no courier. */
async function widelyFollowed() {
  const installation = await testInstallation();
  const { database, store } = installation;
  const createdAt = store.now().toISOString();
  await database.bulk.load(async (loader) => {
    const filter = { providers: ['acme'], minSeverity: 'info', includeDrafts: false, createdAt };
    await fill(loader, 'subscriptions', WEBHOOKS, (nth) => ({ id: `sub_${nth}`, repository: `a/${nth}`, ...filter }));
    await fillWebhooks(loader, 'http://127.0.0.1:9', Array(WEBHOOKS).fill(['acme']), createdAt);
  });
  async function promote(major) {
    const spec = draft({ from: `${major - 1}.0.0`, to: `${major}.0.0`, changes: [change(`field${major}`)] });
    await store.review.submit(prepareDraft(spec), act, {});
    await store.review.decide('promote', [spec], act);
    return spec.id;
  }
  return { ...installation, promote };
}

async function claimAll({ deliveryQueue }, busy = [], count = 1000) {
  const all = [];
  for (let more = true; more; ) {
    const taken = await deliveryQueue.claim(count, busy, (due) => due);
    all.push(...taken.claims);
    more = taken.more;
  }
  return all;
}

const distinctIds = (claims) => new Set(claims.map(({ id }) => id));

test('two servers take each delivery once, and what a crashed one took is taken again', async () => {
  const { store, place, clock, promote } = await widelyFollowed();
  const other = await testInstallation({ place, clock });
  await promote(2);
  expect((await store.vitals.queues()).deliveries).toMatchObject({ due: WEBHOOKS, since: expect.any(String) });

  const claims = (await Promise.all([claimAll(store), claimAll(other.store, [], 60)])).flat();
  expect([claims.length, distinctIds(claims).size]).toEqual([WEBHOOKS, WEBHOOKS]);
  expect(await claimAll(store)).toEqual([]);

  const [sent, ...lost] = claims;
  await store.deliveryQueue.record([{ claim: sent, status: 200, error: null }]);
  expect(await store.deliveries.get(sent.id)).toMatchObject({ state: 'delivered', attempts: [{ status: 200 }] });
  clock.advance(MINUTE);
  expect(distinctIds(await claimAll(other.store))).toEqual(distinctIds(lost));
});

test("a disabled webhook's delivery is held, a removed one has none, and a busy one's waits", async () => {
  const { store, promote } = await widelyFollowed();
  const [disabled, removed, busy] = [0, 1, 2].map(webhookIdOf);
  await promote(2);
  await store.webhooks.update(disabled, { enabled: false }, act);
  await store.webhooks.remove(removed, act);
  expect(await claimAll(store, [busy])).toHaveLength(WEBHOOKS - 3);
  expect((await store.deliveries.list({ webhookId: disabled, limit: 5 })).items).toMatchObject([{ state: 'held' }]);
  expect(await claimAll(store)).toMatchObject([{ webhookId: busy }]);
});

test("a webhook's messages are taken in order, also where the first had to wait", async () => {
  const { store, promote } = await widelyFollowed();
  const slow = webhookIdOf(0);
  const first = await promote(2);
  await claimAll(store, [slow]);
  const second = await promote(3);
  const own = (await claimAll(store)).filter(({ webhookId }) => webhookId === slow);
  expect(own.map(({ message }) => message.notice.data.id)).toEqual([first, second]);
});

test('a message that no courier has taken is not trimmed, however old', async () => {
  const { store, clock, promote } = await widelyFollowed();
  await promote(2);
  clock.advance(40 * DAY);
  await store.deliveries.trim();
  expect(await claimAll(store)).toHaveLength(WEBHOOKS);
});
