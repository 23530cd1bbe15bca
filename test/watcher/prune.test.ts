import { expect, it } from 'vitest';
import { fsck } from '../../watcher/fsck.ts';
import { prune } from '../../watcher/prune.ts';
import { headwater } from '../support/cli.ts';
import { testInstallation, testService } from '../support/service.ts';
import { apiUpstream } from '../support/upstream.ts';

const DAY = 86_400_000;
const STRAY = Buffer.from('cited by nothing');

/** Two artifacts that a spec cites, one that only a baseline does, and one that nothing does. */
async function stocked() {
  const service = await testService();
  const [drafted, quiet] = [await apiUpstream(), await apiUpstream()];
  const source = await drafted.release(service, await drafted.watch(service));
  quiet.version = 9;
  await quiet.watch(service);
  await service.stop();
  return { ...service, source, stray: await service.artifacts.put(STRAY) };
}

it('removes only what is old and cited by no spec or baseline', async () => {
  const { store, artifacts, clock, stray, place } = await stocked();
  const env = { HEADWATER_DATA: place.dataFolder, ...place.database };
  expect((await headwater(['prune', '--json'], { env })).json).toEqual({ removed: [], cited: 3, recent: 1 });

  clock.advance(8 * DAY);
  expect((await prune(store, artifacts, { days: 7, dryRun: true })).removed).toEqual([stray]);
  expect(await artifacts.has(stray)).toBe(true);
  expect(await prune(store, artifacts, { days: 7 })).toEqual({ removed: [stray], cited: 3, recent: 0 });
  expect(await fsck(store, artifacts)).toMatchObject({ artifacts: 3, damage: [] });
});

it('spares what a running capture has stored, however long it has run', async () => {
  const { store, artifacts, clock, source, stray } = await stocked();
  await store.sources.collect(source.id);
  await store.jobs.claim(1);
  await store.jobs.recordCapture({
    sourceId: source.id,
    sha256: stray,
    url: '',
    capturedAt: store.now().toISOString(),
  });
  clock.advance(30 * DAY);
  expect(await prune(store, artifacts, { days: 0 })).toMatchObject({ removed: [], recent: 1 });
});

it('spares an old artifact that is captured again while it runs', async () => {
  const { store, artifacts, clock, source, stray } = await stocked();
  clock.advance(DAY);
  async function* list() {
    yield* artifacts.list();
    await store.jobs.recordCapture({
      sourceId: source.id,
      sha256: stray,
      url: '',
      capturedAt: store.now().toISOString(),
    });
  }
  expect(await prune(store, { ...artifacts, list }, { days: 0 })).toMatchObject({ removed: [], recent: 1 });
  expect(await artifacts.has(stray)).toBe(true);
});

it("refuses to judge another installation's artifacts", async () => {
  const { artifacts } = await stocked();
  const { store, clock } = await testInstallation();
  clock.advance(DAY);
  await expect(prune(store, artifacts, { days: 0 })).rejects.toThrow('may belong to another installation');
});
