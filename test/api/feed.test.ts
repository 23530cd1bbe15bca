import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, it } from 'vitest';
import { feedCursor } from '../../store/feed/feed.ts';
import { testService } from '../support/service.ts';
import { change, draft } from '../support/specs.ts';

const told = async ({ api }, query = '') =>
  (await api.get(`/v1/feed?${query}`)).body.events.map(
    ({ type, spec }) => `${type.split('.')[1]} ${spec.to} r${spec.revision} ${spec.status}`,
  );
const harmless = [change('a', { severity: 'info' })];

it('gives history, filtered by provider and severity, and drafts only when asked', async () => {
  const { add, publish, subscribe } = await testService();
  await publish(draft());
  await publish(draft({ to: '2.1.0', changes: harmless }));
  await publish(draft({ provider: 'other', to: '9.0.0' }));
  await add(draft({ to: '3.0.0' }));

  expect(await told(await subscribe())).toEqual(['verified 2.0.0 r1 verified', 'verified 2.1.0 r1 verified']);
  expect(await told(await subscribe({ providers: ['other', 'acme'], minSeverity: 'risky' }))).toEqual([
    'verified 2.0.0 r1 verified',
    'verified 9.0.0 r1 verified',
  ]);
  expect(await told(await subscribe({ includeDrafts: true, minSeverity: 'breaking' }))).toEqual([
    'drafted 2.0.0 r1 draft',
    'verified 2.0.0 r1 verified',
    'drafted 3.0.0 r1 draft',
  ]);
});

it('tells whoever got a spec of its downgrade and its withdrawal', async () => {
  const { admin, publish, subscribe } = await testService();
  const strict = await subscribe({ minSeverity: 'breaking' });
  const { id } = await publish(draft());
  await publish(draft({ changes: harmless }));
  await admin.post(`/v1/changespecs/${id}/withdraw`, { reason: 'A mistake.' });
  expect(await told(strict)).toEqual([
    'verified 2.0.0 r1 verified',
    'verified 2.0.0 r2 verified',
    'withdrawn 2.0.0 r2 withdrawn',
  ]);
  expect((await strict.api.get('/v1/feed')).body.events.at(-1).reason).toBe('A mistake.');
  expect((await strict.api.get('/v1/feed/current')).body.specs).toEqual([]);
});

it('skips and repeats nothing for a reader that follows concurrent writers', async () => {
  const { publish, subscribe } = await testService();
  const { api } = await subscribe({ providers: ['acme', 'other'] });
  const specs = Array.from({ length: 40 }, (_, index) =>
    draft({ provider: index % 3 ? 'acme' : 'other', to: `${index}.0.0` }),
  );
  const writing = Promise.all(specs.map(publish));
  const seen = [];
  for (let cursor = ''; seen.length < specs.length; ) {
    const { body } = await api.get(`/v1/feed?limit=3&wait=10&cursor=${cursor}`);
    expect(body.events).not.toEqual([]);
    seen.push(...body.events.map(({ spec }) => spec.id));
    cursor = body.cursor;
  }
  await writing;
  expect(seen.sort()).toEqual(specs.map(({ id }) => id).sort());
});

it('bounds a page in bytes, and never leaves it empty', async () => {
  const { publish, subscribe } = await testService();
  for (const [to, megabytes] of [
    ['2.0.0', 9],
    ['3.0.0', 3],
    ['4.0.0', 3],
    ['5.0.0', 3],
  ]) {
    await publish(draft({ to, changes: [change('a', { before: 'x'.repeat(megabytes * 2 ** 20) })] }));
  }
  const { api } = await subscribe();
  const sizes = [];
  for (let page = { more: true, cursor: '' }; page.more; sizes.push(page.events.length)) {
    page = (await api.get(`/v1/feed?cursor=${page.cursor}`)).body;
  }
  expect(sizes).toEqual([1, 2, 1]);
  expect((await api.get('/v1/feed/current')).body.next).toEqual(expect.any(String));
});

it('answers 304 until something for this subscription happens', async () => {
  const { add, promote, publish, subscribe } = await testService();
  const { api } = await subscribe();
  const etag = (await api.get('/v1/feed')).headers.get('etag');
  const poll = async () => (await api.get('/v1/feed', { 'if-none-match': etag })).status;
  await publish(draft({ provider: 'other' }));
  const spec = await add(draft());
  expect(await poll()).toBe(304);
  await promote(spec);
  expect(await poll()).toBe(200);
});

describe('a long poll', () => {
  it('sleeps through what is filtered out, and wakes for its event, from another process too', async () => {
    const { subscribe, place } = await testService();
    const other = await testService({ place });
    const waiting = told(await subscribe({ minSeverity: 'breaking' }), 'wait=30');
    await other.publish(draft({ to: '1.1.0', changes: harmless }));
    await other.publish(draft());
    expect(await waiting).toEqual(['verified 2.0.0 r1 verified']);
  });

  it('ends empty when its time is up, and at shutdown', async () => {
    const { subscribe, stop } = await testService();
    const subscriber = await subscribe();
    expect(await told(subscriber, 'wait=0.05')).toEqual([]);
    const waiting = told(subscriber, 'wait=60');
    await sleep(300);
    await stop();
    expect(await waiting).toEqual([]);
  });

  it('gives nothing to a token that was revoked while it waited', async () => {
    const { admin, publish, subscribe } = await testService();
    const { api, id } = await subscribe();
    const waiting = api.get('/v1/feed?wait=30');
    await sleep(100);
    await admin.delete(`/v1/subscriptions/${id}`);
    await publish(draft());
    expect((await waiting).status).toBe(401);
  });
});

it.each([
  ['cursor=nonsense', 'not one that the feed gave out'],
  [`cursor=${feedCursor(99)}`, 'beyond the end of the feed'],
  ['limit=0', 'limit'],
  ['wait=soon', 'wait'],
])('names the cause when it refuses %s', async (query, cause) => {
  const { api } = await (await testService()).subscribe();
  expect(await api.get(`/v1/feed?${query}`)).toMatchObject({
    status: 400,
    body: { detail: expect.stringContaining(cause) },
  });
});

it('gives a client with no state what is in force, covered and pending, and where to follow from', async () => {
  const { admin, add, publish, promote, subscribe } = await testService();
  const subscriber = await subscribe();
  await publish(draft());
  await add(draft({ from: '2.0.0', to: '2.1.0', changes: harmless }));
  const waiting = await add(draft({ from: '2.1.0', to: '3.0.0' }));
  const rejected = await add(draft({ from: '3.0.0', to: '4.0.0' }));
  await admin.post(`/v1/changespecs/${rejected.id}/reject`, { reason: 'Wrong.' });

  const { body } = await subscriber.api.get('/v1/feed/current');
  expect(body).toMatchObject({
    specs: [{ to: '2.0.0' }],
    pendingDrafts: 1,
    pending: [{ id: waiting.id, headline: '' }],
  });
  expect(body.covered.map(({ to, state }) => `${to} ${state}`)).toEqual([
    '2.0.0 verified',
    '2.1.0 harmless',
    '3.0.0 pending',
  ]);
  await promote(waiting);
  expect(await told(subscriber, `cursor=${body.cursor}`)).toEqual(['verified 3.0.0 r1 verified']);
});

it('readers who share a query each get their own page', async () => {
  const { store, publish, add } = await testService({ workers: false });
  const spec = (provider, major, severity) =>
    draft({ provider, from: `${major}.0.0`, to: `${major + 1}.0.0`, changes: [change(`f${major}`, { severity })] });
  for (const major of [1, 2]) await publish(spec('acme', major, major === 1 ? 'info' : 'breaking'));
  await publish(spec('other', 3, 'breaking'));
  await add(spec('acme', 4, 'breaking'));
  const heads = await store.feed.heads.current();
  const filter = { providers: ['acme'], minSeverity: 'info', includeDrafts: false };
  const readers = [
    [filter, 0, 10],
    [filter, 2, 10],
    [filter, 0, 1],
    [{ ...filter, minSeverity: 'breaking', providers: ['acme', 'other'] }, 0, 10],
    [{ ...filter, includeDrafts: true }, 3, 10],
  ];
  const slices = await Promise.all(readers.map((reader) => store.feed.read(...reader, heads)));
  const positions = slices.map(({ events }) => events.map((event) => Number(JSON.parse(event).id.split('_').at(-1))));
  expect(positions).toEqual([[2, 4], [4], [2], [4, 6], [4, 7]]);
});
