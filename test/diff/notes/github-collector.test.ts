import { expect, it, onTestFinished, vi } from 'vitest';
import collector from '../../../watcher/collectors/github/collector.ts';
import * as tasks from '../../../watcher/collectors/github/compute.ts';
import { collectorContract, watchInMemory } from '../../support/collector.ts';
import { githubServer } from '../../support/github.ts';

const REPOSITORY = 'acme/sdk';
const npm = (name) => ({ package: { ecosystem: 'npm', name } });
const versions = (specs) => specs.map(({ to }) => to);

async function repository(...tags) {
  const github = await githubServer();
  const publish = (tag_name, fields = {}) => github.release(REPOSITORY, { tag_name, body: '- Faster', ...fields });
  for (const tag of tags) publish(tag);
  const source = { collector, tasks, kind: 'github', location: REPOSITORY, env: github.env };
  const watch = (settings = {}) => watchInMemory({ ...source, ...settings });
  return { github, publish, source, watch, releases: github.repository(REPOSITORY).releases };
}

collectorContract('github', async () => {
  const { github, publish, source } = await repository('v1.0.0');
  // The client stays away for as long as a rate limit asks, so a fault ends a minute later.
  const fail = (fault) => {
    github.fail(fault);
    if (!fault) vi.setSystemTime(Date.now() + 60_000);
  };
  onTestFinished(() => void vi.useRealTimers());
  return { ...source, fail, change: () => publish('v1.1.0') };
});

it('keeps paging while prereleases fill the page, and stops at what it knows', async () => {
  const { github, publish, watch } = await repository('v1.0.0');
  const watched = watch();
  await watched.collect();
  publish('v1.1.0');
  for (let nth = 0; nth < 120; nth++) publish(`v2.0.0-canary.${nth}`, { prerelease: true });
  expect(await watched.collect()).toMatchObject([{ to: '1.1.0', changes: [{ evidence: [{ pointer: '/20/body' }] }] }]);
  github.requests.length = 0;
  await watched.collect();
  expect(github.requests).toHaveLength(1);
});

it('pages back to `since` past a backport', async () => {
  const { watch } = await repository('v1.0.0', ...Array.from({ length: 110 }, (_, minor) => `v2.${minor}.0`), 'v0.9.1');
  expect(await watch({ since: '1.0.0' }).collect()).toHaveLength(110);
});

it("sets a backport after its own line's predecessor", async () => {
  const { publish, watch } = await repository('v1.4.0', 'v2.0.0');
  const watched = watch({ options: npm('sdk') });
  await watched.collect();
  publish('v1.4.1');
  expect(await watched.collect()).toMatchObject([{ appliesTo: { packages: [{ from: '1.4.0', to: '1.4.1' }] } }]);
});

it('announces nothing when a tag goes missing and returns, or downloads are counted', async () => {
  const { releases, watch } = await repository('v1.0.0', 'v1.1.0', 'v1.2.0');
  const watched = watch({ since: '1.0.0' });
  await watched.collect();
  const missing = releases.shift();
  expect(await watched.collect()).toEqual([]);
  releases.unshift({ ...missing, assets: [{ download_count: 7 }] });
  expect(await watched.collect()).toEqual([]);
  expect(watched.captures).toHaveLength(1);
});

it('revises the spec of a release that is deleted and published again', async () => {
  const { releases, publish, watch } = await repository('v1.0.0', 'v1.1.0');
  const watched = watch({ since: '1.0.0' });
  const [{ id }] = await watched.collect();
  releases.shift();
  await watched.collect();
  publish('v1.1.0', { id: 99, body: '- Faster still' });
  expect(await watched.collect()).toMatchObject([{ id }]);
});

it('says when a release is withdrawn', async () => {
  const { releases, watch } = await repository('v1.0.0', 'v1.1.0');
  const watched = watch();
  await watched.collect();
  releases[1].name = 'v1.0.0 [YANKED]';
  const [spec] = await watched.collect();
  expect(spec.changes[0]).toMatchObject({
    rule: 'notes-withdrawn',
    summary: expect.stringContaining('Do not upgrade'),
  });
});

it.each([
  [npm('@acme/client'), ['2.0.0']],
  [npm('@acme/cli'), ['3.0.0']],
  [npm('other'), ['1.0.0']],
  [{ tagPrefix: 'cli-v' }, ['3.0.0']],
  [{}, ['1.0.0']],
])("follows the package's own tags in a monorepo: %j", async (options, drafted) => {
  const { watch } = await repository('v1.0.0', '@acme/client@2.0.0', 'cli-v3.0.0');
  expect(versions(await watch({ options, since: '0.1.0' }).collect())).toEqual(drafted);
});

it('keeps packages apart when it follows them all, and asks which when none is the one named', async () => {
  const { watch } = await repository('a@1.0.0', 'b@1.0.0');
  expect((await watch({ since: '0.1.0' }).collect()).map(({ source }) => source.name)).toEqual(['a', 'b']);
  await expect(watch({ options: npm('c') }).collect()).rejects.toThrow('tagPrefix');
});

it('drafts the first release of a repository that had none', async () => {
  const { publish, watch } = await repository();
  const watched = watch();
  await watched.collect();
  publish('v0.1.0');
  expect(versions(await watched.collect())).toEqual(['0.1.0']);
});

it("takes a repository's address for its name", () => {
  expect(collector.location.parse(' https://github.com/acme/sdk/releases ')).toBe(REPOSITORY);
  expect(collector.location.safeParse('acme').success).toBe(false);
});

it('stops at the 1,000 releases that GitHub lists, and says so', async () => {
  const { watch } = await repository(...Array.from({ length: 1001 }, (_, index) => `v1.${index}.0-rc.1`), 'v2.0.0');
  const watched = watch({ since: '1.0.0' });
  expect(versions(await watched.collect())).toEqual(['2.0.0']);
  expect(watched.reports).toContainEqual(expect.stringContaining('lists only the newest 1000'));
});
