import { expect, it } from 'vitest';
import { fsck } from '../../watcher/fsck.ts';
import { testService } from '../support/service.ts';
import { apiUpstream } from '../support/upstream.ts';

it('drafts a step that is large enough to be hashed in another process', async () => {
  const [service, upstream] = [await testService(), await apiUpstream()];
  const source = await upstream.watch(service);
  upstream.version = 299;
  await upstream.release(service, source);
  const [spec] = (await service.admin.get('/v1/changespecs')).body.items;
  expect(spec.changes).toHaveLength(300);
  expect(await fsck(service.store, service.artifacts)).toMatchObject({ revisions: 1, damage: [] });
});

it('puts an artifact again that retention removed as it was captured', async () => {
  const [service, upstream] = [await testService(), await apiUpstream()];
  const { jobs } = service.store;
  const { recordCapture } = jobs;
  jobs.recordCapture = async (capture) => {
    await service.artifacts.delete(capture.sha256);
    await recordCapture(capture);
  };
  await upstream.watch(service);
  expect(await fsck(service.store, service.artifacts)).toMatchObject({ artifacts: 1, damage: [] });
});
