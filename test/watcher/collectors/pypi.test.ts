import { expect, it } from 'vitest';
import collector from '../../../watcher/collectors/pypi/collector.ts';
import * as tasks from '../../../watcher/collectors/pypi/compute.ts';
import { collectorContract, watchInMemory } from '../../support/collector.ts';
import { pypiIndex } from '../../support/pypi.ts';

const module = (...names) => ({ 'acme_sdk/__init__.py': names.map((name) => `def ${name}(): ...\n`).join('') });

async function start(settings = {}) {
  const index = await pypiIndex(settings);
  index.publish('acme-sdk', '1.9', module('charge', 'refund'));
  const change = (options = {}) => index.publish('acme-sdk', '1.10', module('charge'), options);
  return { collector, tasks, kind: 'pypi', location: 'Acme_SDK', env: index.env, fail: index.fail, change };
}

collectorContract('pypi', start);

it('compares a wheel with an sdist, under the normalised name', async () => {
  const source = await start();
  source.change({ sdist: true, requiresPython: '>=3.11' });
  const [spec] = await watchInMemory(source).collect();
  expect(spec).toMatchObject({ source: { name: 'acme-sdk' }, from: '1.9', to: '1.10', releasedOn: '2025-01-02' });
  expect(spec.changes).toContainEqual(
    expect.objectContaining({ action: 'removed', target: expect.objectContaining({ name: 'refund' }) }),
  );
  expect(spec.changes).toContainEqual(expect.objectContaining({ summary: expect.stringContaining('3.11') }));
});

it.each([false, true])('says that a release was yanked (HTML index: %s)', async (html) => {
  const source = await start({ html });
  const file = source.change();
  const watched = watchInMemory(source);
  await watched.collect();
  file.yanked = 'Loses data';
  const summary = 'acme-sdk 1.10 is yanked. Do not upgrade to it. The publisher says: Loses data';
  expect(await watched.collect()).toMatchObject([
    { changes: [{ rule: 'release-yanked', severity: 'risky', summary }] },
  ]);
});
