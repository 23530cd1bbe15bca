import { expect, it } from 'vitest';
import { prepareDraft } from '../../store/specs/add-revision.ts';
import { LEASE_MS, LeaseLostError } from '../../store/watching/jobs.ts';
import { watchSource } from '../../watcher/watch.ts';
import { testInstallation } from '../support/service.ts';
import { change, draft } from '../support/specs.ts';

const act = { actor: 'test' };
const DAY = 86_400_000;
const progress = (...specs) => ({ state: { seen: specs.length }, baseline: [], drafts: specs.map(prepareDraft) });

async function watching() {
  const installation = await testInstallation();
  const id = await watchSource(installation.store, { provider: 'acme', kind: 'npm', location: 'acme' }, act);
  return { ...installation, ...installation.store, id };
}

it('gives a source to one worker at a time', async () => {
  const { jobs, sources, id } = await watching();
  expect((await Promise.all([jobs.claim(5), jobs.claim(5), jobs.claim(5)])).flat()).toHaveLength(1);
  await sources.collect(id);
  expect(await jobs.claim(5)).toEqual([]);
});

it('captures again when asked during a capture', async () => {
  const { jobs, sources, id } = await watching();
  const [first] = await jobs.claim(1);
  await sources.collect(id);
  await jobs.finish(first, { outcome: 'succeeded' });
  const [second] = await jobs.claim(1);
  await jobs.finish(second, { outcome: 'succeeded' });
  expect(await jobs.claim(1)).toEqual([]);
});

it('hands over an expired lease, and refuses the commits of its old holder', async () => {
  const { jobs, sources, specs, clock, id } = await watching();
  const [lost] = await jobs.claim(1);
  await jobs.commit(lost, progress());
  clock.advance(LEASE_MS + 1);
  const [taken] = await jobs.claim(1);

  await expect(jobs.commit(lost, progress(draft()))).rejects.toThrow(LeaseLostError);
  await expect(jobs.finish(lost, { outcome: 'succeeded' })).rejects.toThrow(LeaseLostError);
  expect(await jobs.stateOf(taken)).toEqual({ seen: 0 });
  expect((await specs.list({ limit: 10 })).items).toEqual([]);
  expect((await sources.detail(id)).attempts.map(({ outcome }) => outcome)).toEqual(['running', 'interrupted']);
});

it('keeps a lease that is renewed', async () => {
  const { jobs, sources, clock, id } = await watching();
  const [lease] = await jobs.claim(1);
  clock.advance(LEASE_MS * 0.6);
  await jobs.renew(lease, 'comparing');
  clock.advance(LEASE_MS * 0.6);
  expect(await jobs.claim(1)).toEqual([]);
  expect(await sources.get(id)).toMatchObject({ capturing: true, activity: 'comparing' });
});

it('waits out a back-off even when the schedule fires, but not when a person asks', async () => {
  const { jobs, sources, clock, id } = await watching();
  await jobs.finish((await jobs.claim(1))[0], { outcome: 'failed', error: 'it answered 429', againInMs: DAY });
  clock.advance(DAY / 2);
  expect(await sources.enqueueDue(() => '2999-01-01T00:00:00.000Z')).toBe(1);
  expect(await jobs.claim(1)).toEqual([]);
  await sources.collect(id);
  expect(await jobs.claim(1)).toMatchObject([{ tries: 2 }]);
});

it('fires a schedule once, however many processes look', async () => {
  const { sources, clock, place } = await watching();
  const other = await testInstallation({ place, clock });
  clock.advance(DAY);
  const later = () => '2999-01-01T00:00:00.000Z';
  const counts = onePerProcess([sources, other.store.sources], (store) => store.enqueueDue(later));
  expect((await counts).sort()).toEqual([0, 1]);
});

/** Two SQLite writers in one thread would block each other, as two processes do not. */
async function onePerProcess(stores, work) {
  if (process.env.TEST_DATABASE === 'postgres') return Promise.all(stores.map(work));
  return [await work(stores[0]), await work(stores[1])];
}

it("drafts a step once, revises it when it differs, and leaves a reviewer's edit alone", async () => {
  const { jobs, review, specs } = await watching();
  const [lease] = await jobs.claim(1);
  expect(await jobs.commit(lease, progress(draft()))).toHaveLength(1);
  const edited = draft({ changes: [] });
  await review.submit(prepareDraft(edited), act, { replaces: draft().digest });
  expect(await jobs.commit(lease, progress(draft()))).toEqual([]);
  expect(await specs.get(edited.id)).toMatchObject({ revision: 2, changes: [] });
  expect(await jobs.commit(lease, progress(draft({ changes: [change('other')] })))).toMatchObject([{ revision: 3 }]);
});

it('shows repeated failure, recovery and unusual silence', async () => {
  const { jobs, sources, clock, id } = await watching();
  const health = async () => (await sources.get(id)).health;
  const seen = [await health()];
  for (let failure = 0; failure < 3; failure += 1) {
    await jobs.finish((await jobs.claim(1))[0], { outcome: 'failed', error: 'down', againInMs: 0 });
    seen.push(await health());
  }
  const [lease] = await jobs.claim(1);
  const weekly = [28, 21, 14, 7].map((days) =>
    draft({ to: `${days}.0.0`, releasedOn: new Date(Date.now() - days * DAY).toISOString().slice(0, 10) }),
  );
  await jobs.commit(lease, progress(...weekly));
  await jobs.finish(lease, { outcome: 'succeeded' });
  seen.push(await health());
  clock.advance(40 * DAY);
  await sources.enqueueDue(() => clock.now().toISOString());
  expect([...seen, await health()]).toEqual(['new', 'retrying', 'retrying', 'failing', 'healthy', 'silent']);
});

it('is failing while no worker takes up its captures', async () => {
  const { jobs, sources, clock, id } = await watching();
  await jobs.finish((await jobs.claim(1))[0], { outcome: 'succeeded' });
  const { nextRunAt } = await sources.get(id);
  clock.advance(Date.parse(nextRunAt) - Date.now() + DAY / 24);
  expect(await sources.get(id)).toMatchObject({ health: 'healthy', lastError: null });
  clock.advance(DAY / 8);
  expect(await sources.get(id)).toMatchObject({ health: 'failing', lastError: expect.stringContaining('No worker') });
  await sources.enqueueDue(() => clock.now().toISOString());
  expect(await sources.get(id)).toMatchObject({ health: 'healthy', lastError: null });
});

it('keeps its health through a backfill, whose oldest part alone looks like silence', async () => {
  const { jobs, sources, id } = await watching();
  const released = (...ago) =>
    progress(
      ...ago.map((days) =>
        draft({ to: `${days}.0.0`, releasedOn: new Date(Date.now() - days * DAY).toISOString().slice(0, 10) }),
      ),
    );
  const seen = new Set();
  for (const days of [[], [203, 202, 201, 200], [1]]) {
    const [lease] = await jobs.claim(1);
    await jobs.commit(lease, released(...days));
    await jobs.finish(lease, { outcome: 'succeeded', againInMs: days.includes(1) ? undefined : 0 });
    seen.add((await sources.get(id)).health);
  }
  expect([...seen]).toEqual(['healthy']);
  expect((await sources.get(id)).lastNewsOn).toBe(new Date(Date.now() - DAY).toISOString().slice(0, 10));
});
