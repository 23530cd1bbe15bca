import { expect, it, onTestFinished, vi } from 'vitest';
import { WEEK_MARK } from '../../store/notify/marks.ts';
import { clockCheck } from '../../watcher/clock.ts';
import { nextRun } from '../../watcher/schedule.ts';
import { watchSource } from '../../watcher/watch.ts';
import { addChannel, logged } from '../notify/steps.ts';
import { answering, webhookReceiver } from '../support/receiver.ts';
import { reportImpact } from '../support/reports.ts';
import { testInstallation, testService } from '../support/service.ts';
import { draft } from '../support/specs.ts';

const [HOUR, DAY] = [3_600_000, 86_400_000];

/** A source whose capture began while the clock was 40 days ahead. */
async function capturedAhead() {
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => void vi.useRealTimers());
  const present = Date.now();
  const installation = await testInstallation();
  const { store } = installation;
  const id = await watchSource(store, { provider: 'acme', kind: 'npm', location: 'acme' }, { actor: 'test' });
  const check = clockCheck(installation);
  vi.setSystemTime(present + 40 * DAY);
  await check();
  await store.sources.enqueueDue(nextRun);
  const [lease] = await store.jobs.claim(1);
  return { ...installation, ...store, id, lease, check, present, putRight: () => vi.setSystemTime(present) };
}

const ENDINGS = {
  succeeded: ({ jobs, lease }) => jobs.finish(lease, { outcome: 'succeeded' }),
  'waits to retry': ({ jobs, lease }) => jobs.finish(lease, { outcome: 'failed', error: 'Down', againInMs: 5000 }),
  'was cut off': () => undefined,
};

it.each(Object.keys(ENDINGS))(
  'captures at once when the clock is put right, after a capture that %s',
  async (ending) => {
    const ahead = await capturedAhead();
    await ENDINGS[ending](ahead);
    ahead.putRight();
    await ahead.check();

    const [lease] = await ahead.jobs.claim(1);
    await ahead.jobs.finish(lease, { outcome: 'succeeded' });
    const { nextRunAt } = await ahead.sources.get(ahead.id);
    expect(Date.parse(nextRunAt) - ahead.present).toBeLessThan(2 * HOUR);
  },
);

it('notices at the start of a process, and ends the sessions that would last too long', async () => {
  const ahead = await capturedAhead();
  await ahead.passes.add('secret', { kind: 'session', bond: 'b', expiresAt: new Date(Date.now() + DAY).toISOString() });
  ahead.putRight();
  await clockCheck(ahead)();
  expect(await ahead.jobs.claim(1)).toHaveLength(1);
  expect(await ahead.passes.bondOf('session', 'secret')).toBeUndefined();
});

it('leaves a wait that a provider asked for', async () => {
  const ahead = await capturedAhead();
  await ahead.jobs.finish(ahead.lease, { outcome: 'failed', error: 'Too many', againInMs: DAY });
  await clockCheck(ahead)();
  expect([await ahead.jobs.claim(1), ahead.logged]).toEqual([[], []]);
});

it('retries a delivery that failed while the clock was ahead', async () => {
  const [service, receiver] = [await testService(), await webhookReceiver(answering(500))];
  service.clock.advance(40 * DAY);
  await service.subscribe({ webhook: { url: receiver.url } });
  await service.publish(draft());
  await logged(service, [{ state: 'pending', attempts: [{ status: 500 }] }]);
  service.clock.advance(-40 * DAY);
  receiver.answer = answering(200);
  await logged(service, [{ state: 'delivered' }]);
});

it("counts a digest's week and a report's age from when the clock was put right", async () => {
  const [service, receiver] = [await testService({ workers: false }), await webhookReceiver()];
  service.clock.advance(40 * DAY);
  const channel = await addChannel(service, { url: receiver.url, topics: ['digest'] });
  await reportImpact(await service.subscribe());
  service.clock.advance(-40 * DAY);
  await clockCheck(service)();

  const weekBegan = (await service.store.channels.marks(channel, [WEEK_MARK])).get(WEEK_MARK);
  expect(Math.abs(Date.parse(weekBegan) - Date.now())).toBeLessThan(HOUR);
  service.clock.advance(9 * DAY);
  expect((await service.admin.get('/v1/fleet')).body.repositories).toMatchObject([{ state: 'silent' }]);
});
