import { expect, onTestFinished, test, vi } from 'vitest';
import { diffReleases } from '../../cli/repository/source-readers.ts';
import { createUpstreams } from '../../net/upstreams.ts';
import { temporaryFolder } from '../support/folders.ts';
import { npmRegistry } from '../support/registry.ts';

test("the caller's registry hears of a companion that a comparison could not download", async () => {
  vi.stubEnv('HEADWATER_DATA', temporaryFolder());
  onTestFinished(() => void vi.unstubAllEnvs());
  const registry = await npmRegistry();
  const manifest = { dependencies: { '@acme/core': '^1' } };
  for (const version of ['1.0.0', '2.0.0'])
    registry.publish('@acme/sdk', version, { 'index.d.ts': "export { Client } from '@acme/core';" }, { manifest });
  const upstreams = createUpstreams({ env: registry.env, cacheFolder: temporaryFolder() });
  onTestFinished(() => upstreams.close());

  const failed = new Set();
  const fetch = (name, wanted) =>
    upstreams.npm.fetch(name, wanted).catch((error) => {
      failed.add(name);
      throw error;
    });
  const step = { ecosystem: 'npm', name: '@acme/sdk', from: '1.0.0', to: '2.0.0' };
  await diffReleases(step, { ...upstreams, npm: { ...upstreams.npm, fetch } });
  expect([...failed]).toEqual(['@acme/core']);
});
