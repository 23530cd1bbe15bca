import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { tellChannels } from '../../notify/channels/channel-messages.ts';
import { addRevision, prepareDraft } from '../../store/specs/add-revision.ts';
import { createStore } from '../../store/store.ts';
import { loopbackServer } from '../support/loopback.ts';
import { answering, webhookReceiver } from '../support/receiver.ts';
import { testInstallation, testService } from '../support/service.ts';
import { change, draft } from '../support/specs.ts';
import { addChannel, DAY, deliveriesOf, logged, MINUTE, withdraw } from './steps.ts';

/** `news` gives what the channel has been told since it was last called. */
async function channel(settings = {}, running = undefined) {
  const service = running ?? (await testService({ workers: false }));
  const { id } = await addChannel(service, { url: service.url, ...settings });
  let seen = 0;
  async function news() {
    await tellChannels(service.store);
    const fresh = (await deliveriesOf(service, id)).slice(seen);
    seen += fresh.length;
    return fresh;
  }
  return { service, id, news };
}

/** Adds a draft as a collector would: only specs of different sources make one release. */
async function collected({ database, clock }, spec) {
  const addition = { draft: prepareDraft(spec), sourceId: spec.source.kind };
  await database.write((transaction) => addRevision({ ...database, now: clock.now }, transaction, addition));
  return spec;
}
const verified = async (service, spec) => service.promote(await collected(service, spec));

const at = (severity, name = 'balance') => ({ changes: [change(name, { severity })] });
const notes = (more = {}) => draft({ kind: 'notes', name: 'changelog', ...more });
const release = (major, more = {}) =>
  draft({ from: `${major - 1}.0.0`, to: `${major}.0.0`, ...at('breaking', `field${major}`), ...more });

describe('releases', () => {
  test('specs promoted in one step are one message with each fact once, and a late one adds none', async () => {
    const { service, news } = await channel();
    await service.subscribe();
    await service.subscribe({ repository: 'acme/other' });
    const specs = [await collected(service, notes()), await collected(service, draft())];
    await service.store.review.decide('promote', specs, { actor: 'ada' });
    const data = { id: specs[1].id, title: 'acme 1.0.0 → 2.0.0', counts: { breaking: 1 }, update: false };
    expect(await news()).toMatchObject([{ type: 'release.verified', data }]);
    await verified(service, draft({ kind: 'pypi' }));
    expect(await news()).toEqual([]);
  });

  test('its highlights show each kind of break before a second of one kind', async () => {
    const { service, news } = await channel();
    const alike = ['a', 'b', 'c', 'd', 'e', 'f'].map((name) => change(name));
    await service.publish(
      draft({
        changes: [...alike, change('z', { rule: 'response-property-type-changed' }), change('y', { severity: 'info' })],
      }),
    );
    const [{ data }] = await news();
    expect(data.highlights.map(({ summary }) => /\.(\w)`/.exec(summary)[1]).sort()).toEqual(['a', 'b', 'c', 'd', 'z']);
  });

  test('a release told as harmless is told again if it proves to be breaking', async () => {
    const { service, news } = await channel();
    await verified(service, notes(at('info')));
    expect(await news()).toMatchObject([{ data: { severity: 'info' } }]);
    await verified(service, draft({ kind: 'pypi', ...at('risky') }));
    expect(await news()).toEqual([]);
    await verified(service, draft());
    expect(await news()).toMatchObject([{ data: { severity: 'breaking', update: true } }]);
  });

  test('a withdrawal is told once, when it changes how the release stands', async () => {
    const { service, news } = await channel();
    const specs = [await verified(service, draft()), await verified(service, notes())];
    await news();
    await withdraw(service, specs[0]);
    expect(await news()).toEqual([]);
    await withdraw(service, specs[1], 'It was reverted.');
    expect(await news()).toMatchObject([
      { type: 'release.withdrawn', data: { reason: 'It was reverted.', partly: false } },
    ]);
  });

  test('a new channel hears nothing of the past, but does hear of its withdrawal', async () => {
    const service = await testService({ workers: false });
    const spec = await service.publish(draft());
    const { news } = await channel({}, service);
    expect(await news()).toEqual([]);
    await withdraw(service, spec);
    expect(await news()).toMatchObject([{ type: 'release.withdrawn' }]);
  });

  test('only the chosen providers and severities are told, and never a draft', async () => {
    const { service, news } = await channel({ providers: ['acme'], minSeverity: 'risky' });
    await service.publish(release(2, { provider: 'other' }));
    await withdraw(service, await service.publish(release(3, at('info'))));
    await service.add(release(4));
    const { id } = await service.publish(release(5, at('risky')));
    expect(await news()).toMatchObject([{ data: { id } }]);
  });

  test('rounds that overlap tell a release once', async () => {
    const { service, news } = await channel();
    await service.publish(draft());
    const rounds = await Promise.all([tellChannels(service.store), tellChannels(service.store)]);
    expect(rounds).toContain(true);
    expect(await news()).toHaveLength(1);
  });

  test('are each told once, by rival processes that fail before, within and after their transactions', async () => {
    const { service, news } = await channel();
    const fates = fc.sample(fc.constantFrom('before', 'within', 'after', 'none'), { seed: 5, numRuns: 200 });
    async function unreliableStore() {
      const { database } = await testInstallation({ place: service.place });
      async function write(work) {
        const fate = fates.pop();
        const failIf = (moment) => (fate === moment ? Promise.reject(new Error('Crashed')) : undefined);
        await failIf('before');
        const result = await database.write((transaction) => work(transaction).finally(() => failIf('within')));
        await failIf('after');
        return result;
      }
      // Wakes on the first installation's signals, so that no round waits for SQLite's poll.
      return createStore({ ...database, write, signals: service.store.signals });
    }
    const rivals = [await unreliableStore(), await unreliableStore(), await unreliableStore()];
    const specs = Array.from({ length: 20 }, (_, index) => release(index + 2));
    for (const spec of specs) {
      const rounds = rivals.map((store) => tellChannels(store).catch(({ message }) => expect(message).toBe('Crashed')));
      await Promise.all([service.publish(spec), ...rounds]);
    }
    expect(fates.length).toBeLessThan(190);
    expect((await news()).map(({ data }) => data.id).sort()).toEqual(specs.map(({ id }) => id).sort());
  });

  test('reach Discord a second apart, and wait as its 429 asks', async () => {
    const [service, receiver] = [await testService(), await webhookReceiver()];
    await addChannel(service, { url: `${receiver.url}?thread_id=7`, format: 'discord' });
    await service.publish(release(2));
    await service.publish(release(3));
    await receiver.received(1);
    receiver.answer = answering(429, {}, '{"retry_after": 90.5}');
    const [first, second] = await receiver.received(2);
    expect(first.path).toMatch(/\?thread_id=7&wait=true$/);
    expect(second.at - first.at).toBeGreaterThan(900);
    const [, { nextAttemptAt }] = await logged(service, [{ state: 'delivered' }, { attempts: [{ status: 429 }] }]);
    expect(Date.parse(nextAttemptAt) - second.at).toBeGreaterThanOrEqual(90_500);
  });
});

describe('reviewers', () => {
  test('hear of a backfill in one message, breaking first, and of later drafts no more than every 15 minutes', async () => {
    const { service, news } = await channel({ topics: ['drafts'] });
    for (let major = 2; major < 27; major += 1) await service.add(release(major, major === 5 ? {} : at('info')));
    await service.publish(release(40));
    expect(await news()).toEqual([]);
    service.clock.advance(MINUTE);
    const [digest, ...others] = await news();
    expect([digest.type, digest.data.count, digest.data.items.length, others]).toEqual(['drafts.added', 25, 10, []]);
    expect(digest.data.items[0].title).toBe('acme 4.0.0 → 5.0.0');
    await service.add(release(50));
    service.clock.advance(10 * MINUTE);
    expect(await news()).toEqual([]);
    service.clock.advance(5 * MINUTE);
    expect(await news()).toMatchObject([{ data: { count: 1 } }]);
  });

  test('who choose drafts later hear only of later ones', async () => {
    const { service, id, news } = await channel();
    await service.add(release(2));
    await service.admin.patch(`/v1/webhooks/${id}`, { topics: ['drafts'] });
    await service.add(release(3));
    service.clock.advance(MINUTE);
    expect(await news()).toMatchObject([{ data: { count: 1 } }]);
  });

  test('are reminded daily of a breaking draft, until it is decided', async () => {
    const { service, news } = await channel({ topics: ['reminders'] });
    const spec = await service.add(release(2));
    await service.add(release(3, at('risky')));
    expect(await news()).toEqual([]);
    for (const _ of ['first day', 'second day']) {
      service.clock.advance(DAY);
      expect(await news()).toMatchObject([{ type: 'drafts.waiting', data: { count: 1, items: [{ id: spec.id }] } }]);
      expect(await news()).toEqual([]);
    }
    await service.promote(spec);
    service.clock.advance(DAY);
    expect(await news()).toEqual([]);
  });

  test('hear once of a failing source, without its credentials, and once of its recovery', async () => {
    const { service, news } = await channel({ topics: ['sources'] });
    const location = `${await loopbackServer(answering(500))}/notes?token=hunter2`;
    const { id } = (await service.admin.post('/v1/sources', { provider: 'acme', kind: 'notes', location })).body;
    async function capture(outcome) {
      await service.admin.post(`/v1/sources/${id}/collect`);
      const [lease] = await service.store.jobs.claim(1);
      await service.store.jobs.finish(lease, { outcome, error: 'It answered 500.' });
      return news();
    }
    expect([await capture('failed'), await capture('failed')]).toEqual([[], []]);
    const told = await capture('failed');
    expect(told).toMatchObject([{ type: 'sources.unhealthy', data: { items: [{ id, error: 'It answered 500.' }] } }]);
    expect(JSON.stringify(told)).not.toContain('hunter2');
    expect(await capture('failed')).toEqual([]);
    expect(await capture('succeeded')).toMatchObject([{ type: 'sources.recovered' }]);
    expect(await capture('succeeded')).toEqual([]);
  });
});

test('a channel hears each time that a repository turns failing with a provider that it follows', async () => {
  const { service, news } = await channel();
  const narrow = await channel({ name: 'other team', providers: ['other'] }, service);
  const subscription = await service.subscribe({ providers: ['acme', 'other'] });
  for (const provider of ['acme', 'other', 'other', 'acme', 'other'])
    await service.store.fleet.report(subscription, { position: 0, providers: [{ provider, verdict: 'FAIL' }] });
  expect(await news()).toMatchObject([{ type: 'repository.failing', data: { providers: ['acme'] } }]);
  expect(await narrow.news()).toMatchObject(Array(2).fill({ data: { providers: ['other'] } }));
});
