import { expect, test } from 'vitest';
import { bumpsBetween } from '../../inventory/bumps.ts';
import { exposureOf } from '../../inventory/exposure.ts';
import { withSentVersions } from '../../inventory/sent-versions.ts';
import { testUpstreams } from '../support/collector.ts';
import { pypiIndex } from '../support/pypi.ts';
import { npmRegistry } from '../support/registry.ts';
import { inventoryOf } from './repositories.ts';

const application = (release, options = '') =>
  inventoryOf({
    'package.json': { dependencies: { acme: release } },
    'pay.ts': `import Acme from 'acme';\nexport const pay = new Acme(key, { ${options} });`,
  });

test("a release after the table's last is read for the version that it sends", async () => {
  const registry = await npmRegistry();
  registry.publish('acme', '5.1.0', { 'cjs/version.js': "exports.ApiVersion = '2026-04-01.oak';" });
  const inventory = await withSentVersions(await application('5.1.0'), testUpstreams(registry.env));

  const site = { why: { origin: { kind: 'sdk', module: 'acme', file: 'pay.ts', line: 2 } } };
  const change = { action: 'removed', layer: 'wire', target: { kind: 'property' } };
  const exposureTo = (to) =>
    exposureOf({ provider: 'acme', appliesTo: { apiVersion: { to } } }, change, site, inventory, {}, '2026-06-01');
  expect(['2026-01-01', '2026-09-01'].map((to) => exposureTo(to).exposure)).toEqual(['now', 'upgrade']);

  const pinned = await application('5.1.0', "apiVersion: '2025-01-01.fir'");
  expect(bumpsBetween(pinned, inventory)).toMatchObject([{ from: '2025-01-01.fir', to: '2026-04-01.oak' }]);
});

test('so is a Python release', async () => {
  const index = await pypiIndex();
  index.publish('acme-sdk', '9.0.0', { 'acme/_api_version.py': 'CURRENT = "2026-04-01.oak"\n' });
  const files = { 'requirements.txt': 'acme-sdk==9.0.0', 'pay.py': 'import acme\nclient = acme.AcmeClient(key)\n' };
  const { providers } = await withSentVersions(await inventoryOf(files), testUpstreams(index.env));
  expect(providers[0].packages[1].apiVersions['9.0.0']).toBe('2026-04-01.oak');
});

test('nothing is downloaded for a release in the table or a pinned client, and a failure is a warning', async () => {
  const registry = await npmRegistry();
  const upstreams = testUpstreams(registry.env);
  await withSentVersions(await application('2.5.0'), upstreams);
  await withSentVersions(await application('5.1.0', "apiVersion: '2025-01-01.fir'"), upstreams);
  expect(registry.requests).toEqual([]);
  const { warnings } = await withSentVersions(await application('5.1.0'), upstreams);
  expect(warnings).toEqual([expect.stringMatching(/acme 5\.1\.0 sends could not be read/)]);
});
