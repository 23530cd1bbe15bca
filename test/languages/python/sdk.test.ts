import { readdirSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { requirementsOf, wheelFits } from '../../../languages/python/run/wheels.ts';
import { testUpstreams } from '../../support/collector.ts';
import { temporaryFolder } from '../../support/folders.ts';
import { pypiIndex } from '../../support/pypi.ts';
import { application, dedent, python } from './driver.ts';

const SDK = dedent(`
  import json, os, urllib.request

  class Order:
      @classmethod
      def retrieve(cls, id):
          return json.load(urllib.request.urlopen("https://api.acme.test/orders/" + id))
`);
const APP = { 'app.py': 'import acme\ndef main(order_id):\n    return [acme.VERSION, acme.Order.retrieve(order_id)]' };
const sdkAt = (version) => ({ 'acme/__init__.py': `${SDK}VERSION = ${version}` });
const release = { appliesTo: { packages: [{ ecosystem: 'pypi', name: 'acme', from: '1.5', to: '2.0' }] }, changes: [] };

async function setUp(locked = { version: '1.0' }) {
  const index = await pypiIndex();
  const inventory = { packages: [{ ecosystem: 'pypi', name: 'acme', workspace: '.', file: 'uv.lock', ...locked }] };
  return { index, options: { inventory, cacheFolder: temporaryFolder(), upstreams: testUpstreams(index.env) } };
}

describe.runIf(python)('real Python SDKs', () => {
  test('a release runs from wheels at the locked version and the new one, and then needs no network', async () => {
    const { index, options } = await setUp();
    index.publish('acme', '1.0', sdkAt(1));
    index.publish('part', '3.0', { 'src/part.py': 'TWO = 2', 'setup.py': 'raise SystemExit(1)' }, { sdist: true });
    const metadata = { 'a.dist-info/METADATA': 'Requires-Dist: part (>=3)\nRequires-Dist: absent; extra == "cli"' };
    index.publish('acme', '2.0', { ...sdkAt('__import__("part").TWO'), ...metadata });

    const old = await application(APP, { ...options, spec: release });
    expect(old.runners.sdks).toEqual([{ name: 'acme', old: '1.0', new: '2.0' }]);
    expect(await old('app.py#main', { answer: { due: 5 } })).toMatchObject({
      outcome: { value: [1, { due: 5 }] },
      requests: [{ url: 'https://api.acme.test/orders/order_id', via: ['Order', 'retrieve'] }],
    });
    const requests = index.requests.length;
    const next = await application(APP, { ...options, spec: release, side: 'new' });
    expect((await next('app.py#main')).outcome.value).toEqual([2, {}]);
    expect(index.requests.length).toBe(requests);
  });

  test("the repository's virtual environment serves with no index", async () => {
    const { index, options } = await setUp({});
    const site = '.venv/lib/python3.12/site-packages';
    const environment = {
      '.venv/pyvenv.cfg': '',
      [`${site}/acme/__init__.py`]: sdkAt(7)['acme/__init__.py'],
      [`${site}/acme-7.0.dist-info/METADATA`]: '',
    };
    const run = await application({ ...APP, ...environment }, options);
    expect((await run('app.py#main')).outcome.value).toEqual([7, {}]);
    expect(run.runners.sdks[0].new).toBe("7.0 (the repository's virtual environment)");
    expect(index.requests).toHaveLength(0);
  });

  test('a wheel that does not load gives way to the generic stand-in, with the reason', async () => {
    const { index, options } = await setUp();
    index.publish('acme', '1.0', { 'acme/__init__.py': 'import native_part' });
    const { runners } = await application(APP, options);
    expect(runners.uncertain).toEqual([expect.stringMatching(/generic stand-in.*does not load.*native_part/)]);
    expect(readdirSync(path.join(options.cacheFolder, 'sdks'))).toEqual([]);
  });

  test("a wheel that contradicts the lockfile's hashes stops the run", async () => {
    const { index, options } = await setUp({ version: '1.0', hashes: ['0'.repeat(64)] });
    index.publish('acme', '1.0', sdkAt(1));
    await expect(application(APP, options)).rejects.toThrow(/does not have the hash that uv.lock records/);
  });
});

const platform = { version: '3.11.7', system: 'linux', processor: 'x64' };

test('requirements follow their markers', () => {
  const metadata = [
    'Requires-Dist: Typing_Extensions (>=4, <5) ; python_version >= "3.7"',
    'Requires-Dist: backport; python_version < "3.11"',
    "Requires-Dist: colorama; platform_system == 'Windows'",
    'Requires-Dist: httpx[http2]<1; sys_platform != "win32" and python_full_version > "3.11.1"',
    'Requires-Dist: remote @ https://files.test/remote.whl',
    '',
    'Requires-Dist: from-the-description',
  ];
  expect(requirementsOf(metadata.join('\r\n'), platform)).toEqual([
    { name: 'typing-extensions', range: '>=4,<5' },
    { name: 'httpx', range: '<1' },
  ]);
});

test.each([
  ['py2.py3-none-any', true],
  ['cp311-cp311-manylinux_2_17_x86_64.manylinux2014_x86_64', true],
  ['cp38-abi3-manylinux_2_28_x86_64', true],
  ['cp312-abi3-manylinux_2_28_x86_64', false],
  ['cp312-cp312-manylinux_2_17_x86_64', false],
  ['cp311-cp311-manylinux_2_17_aarch64', false],
  ['cp311-cp311-macosx_11_0_universal2', false],
])('a wheel tagged %s fits: %s', (tags, fits) => {
  expect(wheelFits(`part-1.0-${tags}.whl`, platform)).toBe(fits);
});
