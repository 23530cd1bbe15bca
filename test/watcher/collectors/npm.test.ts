import { describe, expect, it, vi } from 'vitest';
import { compareNpmPackages } from '../../../diff/sdk/npm.ts';
import { sha256 } from '../../../platform/hash.ts';
import collector from '../../../watcher/collectors/npm/collector.ts';
import * as tasks from '../../../watcher/collectors/npm/compute.ts';
import { shortenPauses } from '../../support/builtins.ts';
import { collectorContract, watchInMemory } from '../../support/collector.ts';
import { npmRegistry } from '../../support/registry.ts';

const steps = (specs) => specs.map(({ from, to }) => `${from}>${to}`);

/** Each release exports one function, named after its version. */
async function start(versions, { mirror = false, ...source } = {}) {
  const registry = await npmRegistry({ mirror });
  const publish = (version, options = {}) =>
    registry.publish(
      'acme',
      version,
      { 'index.d.ts': `export function v${version.replace(/\W/g, '')}(): void;` },
      options,
    );
  for (const version of versions) publish(version);
  const settings = { collector, tasks, kind: 'npm', location: 'acme', env: registry.env, ...source };
  return {
    registry,
    publish,
    settings,
    listed: registry.packument('acme')?.versions,
    watched: watchInMemory(settings),
  };
}

for (const mirror of [false, true]) {
  collectorContract(mirror ? 'npm on a mirror with no ETag' : 'npm', async () => {
    const { registry, publish, settings } = await start(['1.0.0'], { mirror });
    return { ...settings, fail: registry.fail, change: () => publish('2.0.0') };
  });
}

it('has a large listing read in another process, and a small one in its own', async () => {
  const readListing = vi.fn(tasks.readListing);
  const { publish, watched, listed } = await start(['1.0.0'], { tasks: { ...tasks, readListing } });
  await watched.collect();
  expect(readListing).not.toHaveBeenCalled();
  listed['1.0.0'].readme = 'x'.repeat(300_000);
  publish('2.0.0');
  expect(await watched.collect()).toMatchObject([{ from: '1.0.0', to: '2.0.0' }]);
  expect(readListing).toHaveBeenCalledOnce();
});

it('cites both packages, and downloads each once', async () => {
  const { registry, publish, watched } = await start([]);
  const [old, next] = [publish('1.0.0'), publish('2.0.0')];
  const [spec] = await watched.collect();
  expect(spec.releasedOn).toBe('2025-01-02');
  expect(spec.provenance.artifacts).toMatchObject([
    { role: 'package', side: 'old', sha256: sha256(old), url: `${registry.url}/acme/-/acme-1.0.0.tgz` },
    { role: 'package', side: 'new', sha256: sha256(next) },
  ]);
  publish('2.1.0');
  await watched.collect();
  expect(registry.requests.filter(({ url }) => url.endsWith('.tgz'))).toHaveLength(3);
});

it('finds the same in a backfill, which reads each release once, as in separate comparisons', async () => {
  const { registry, settings } = await start([], { since: '1.0.0' });
  const shapes = ['{ id: string; end: number }', '{ id: string; item: { end: number } }', '{ id?: number }'];
  for (const [minor, shape] of shapes.entries()) {
    const types = `export interface Plan ${shape}\nexport function plan(like: Plan): Plan;`;
    registry.publish('acme', `1.${minor}.0`, { 'index.d.ts': types });
  }
  const separate = await watchInMemory({ ...settings, tasks: { ...tasks, compare: compareNpmPackages } }).collect();
  expect(separate).toHaveLength(2);
  expect(await watchInMemory(settings).collect()).toEqual(separate);
});

it('plans for a new installed version or `since`, though the registry has not changed', async () => {
  const { watched } = await start(['1.0.0', '1.1.0', '1.2.0', '1.3.0'], { since: 'v1.2' });
  expect(steps(await watched.collect())).toEqual(['1.2.0>1.3.0']);
  watched.source.installed = ['1.1.0', 'github:acme/sdk'];
  expect(steps(await watched.collect())).toEqual(['1.1.0>1.2.0']);
  watched.source.since = '1.0.0';
  expect(steps(await watched.collect())).toEqual(['1.0.0>1.1.0']);
  watched.source.since = 'yesterday';
  await expect(watched.collect()).rejects.toThrow('"since" must be a version of acme');
});

it('compares with a captured release that has vanished, and says nothing when it returns', async () => {
  const { publish, listed, watched } = await start(['1.0.0', '1.1.0']);
  await watched.collect();
  delete listed['1.1.0'];
  publish('1.2.0');
  expect(steps(await watched.collect())).toEqual(['1.1.0>1.2.0']);
  publish('1.1.0');
  expect(await watched.collect()).toEqual([]);
});

it('restores a lost artifact that a step needs', async () => {
  const { publish, watched } = await start(['1.0.0', '1.1.0']);
  const [{ provenance }] = await watched.collect();
  await watched.artifacts.delete(provenance.artifacts[1].sha256);
  publish('1.2.0');
  expect(steps(await watched.collect())).toEqual(['1.1.0>1.2.0']);
  expect(await watched.artifacts.has(provenance.artifacts[1].sha256)).toBe(true);
});

it('pauses a long backfill, and goes on with the newest', async () => {
  const slowTasks = {
    ...tasks,
    compare(old, next) {
      watched.time = new Date(watched.time.getTime() + 3_600_000);
      return tasks.compare(old, next);
    },
  };
  const { publish, watched } = await start(['1.0.0', '1.1.0', '1.2.0'], { since: '1.0.0', tasks: slowTasks });
  expect(steps(await watched.collect())).toEqual(['1.1.0>1.2.0']);
  publish('1.3.0');
  expect(steps(await watched.settle())).toEqual(['1.2.0>1.3.0', '1.0.0>1.1.0']);
});

describe('a broken release', () => {
  const versions = ['1.0.0', '1.1.0', '1.2.0', '1.3.0'];
  const drafted = (watched) => steps([...watched.specs.values()]);

  it.each([
    [
      'a wrong hash',
      ({ registry }) => registry.serveInstead('acme', '1.1.0', 'other'),
      /acme 1.1.0: .*integrity check/,
    ],
    [
      'a bad tarball',
      ({ publish }) => publish('1.1.0', { bytes: Buffer.from('not a tarball') }),
      /acme 1.1.0: .*(archive|tarball)/,
    ],
    [
      'no tarball',
      ({ listed }) => Object.assign(listed['1.1.0'].dist, { tarball: `${listed['1.1.0'].dist.tarball}.gone` }),
      /acme 1.1.0: .*404/,
    ],
  ])('with %s is reported, stepped around, and drafted once it is mended', async (_kind, spoil, cause) => {
    const upstream = await start(versions, { since: '1.0.0' });
    const { watched, publish } = upstream;
    spoil(upstream);
    await expect(watched.collect()).rejects.toThrow(cause);
    expect(drafted(watched)).toEqual(['1.2.0>1.3.0', '1.0.0>1.2.0']);
    await expect(watched.collect()).rejects.toThrow(cause);
    publish('1.1.0');
    expect(steps(await watched.collect())).toEqual(['1.0.0>1.1.0']);
  });

  it.each(['1.0.0', '1.1.0', '1.3.0'])('%s is left alone once it is ignored', async (version) => {
    const { registry, watched } = await start(versions, { since: '1.0.0' });
    registry.serveInstead('acme', version, 'other');
    await expect(watched.collect()).rejects.toThrow(`add ${version} to the source's "ignore" option`);
    watched.source.options = { ignore: [version] };
    expect(await watched.collect()).toEqual([]);
    expect(watched.state.pending).toEqual([]);
  });

  it('is not assumed during an outage', async () => {
    shortenPauses();
    const { registry, watched } = await start(versions.slice(0, 3));
    const packument = JSON.stringify(registry.packument('acme'));
    registry.fail((request, response) => response.writeHead(request.url === '/acme' ? 200 : 502).end(packument));
    await expect(watched.collect()).rejects.toThrow('502');
    registry.fail();
    expect(steps(await watched.collect())).toEqual(['1.1.0>1.2.0', '1.0.0>1.1.0']);
  });
});

describe('deprecation', () => {
  it('is said in the step to a deprecated release, with the words that say so', async () => {
    const { listed, watched } = await start(['1.0.0', '1.1.0']);
    listed['1.1.0'].deprecated = 'Published by mistake';
    const [spec, ...others] = await watched.collect();
    const { evidence } = spec.changes.find(({ rule }) => rule === 'release-deprecated');
    expect(evidence).toMatchObject([{ pointer: '/versions/1.1.0/deprecated', quote: 'Published by mistake' }]);
    expect(JSON.parse(await watched.artifacts.get(evidence[0].sha256)).versions['1.1.0'].deprecated).toBe(
      'Published by mistake',
    );
    expect(others).toEqual([]);
  });

  it('of a whole package is one change, said once though a mirror drops it and brings it back', async () => {
    const { listed, watched } = await start(['1.0.0', '1.1.0', '1.2.0', '1.3.0'], { since: '1.3.0' });
    const deprecateAll = (deprecated) =>
      Object.values(listed).map((manifest) => Object.assign(manifest, { deprecated }));
    await watched.collect();
    deprecateAll('Use @acme/sdk');
    const summary =
      'acme 1.0.0 to 1.3.0 (4 releases) are deprecated. Do not upgrade to them. The publisher says: Use @acme/sdk';
    expect(await watched.collect()).toMatchObject([
      { from: null, to: '1.3.0', changes: [{ severity: 'risky', summary }] },
    ]);
    for (const message of [undefined, 'Use @acme/sdk']) {
      deprecateAll(message);
      expect(await watched.collect()).toEqual([]);
    }
  });

  it('from before the watch is told only when a repository has that version', async () => {
    const { listed, watched } = await start(['1.0.0', '1.1.0'], { since: '1.1.0' });
    listed['1.0.0'].deprecated = 'Insecure';
    expect(await watched.collect()).toEqual([]);
    watched.source.installed = ['1.0.0'];
    expect(steps(await watched.collect())).toEqual(['null>1.0.0', '1.0.0>1.1.0']);
  });
});
