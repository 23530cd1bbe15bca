import { describe, expect, it } from 'vitest';
import { exposureOf } from '../../inventory/exposure.ts';
import { usesProvider } from '../../inventory/uses.ts';
import { inventoryOf } from './repositories.ts';

const packages = [{ ecosystem: 'npm', name: 'acme', from: '2.9.0', to: '3.0.0' }];
const apiVersion = { from: '2024-11-01', to: '2025-01-01.fir' };
const npm = (range) => ({ 'package.json': { dependencies: { acme: range } } });
const client = (version) =>
  `import Acme from 'acme';\nexport const pay = new Acme(key, { ${version ? `apiVersion: ${version}` : ''} });`;

async function standing(files, { appliesTo = { packages, apiVersion }, change = {}, origin = {}, stated = {} } = {}) {
  const site = { why: { origin: { kind: 'sdk', module: 'acme', file: 'app.ts', line: 1, ...origin } } };
  const removal = { action: 'removed', layer: 'wire', target: { kind: 'property' }, ...change };
  return exposureOf({ provider: 'acme', appliesTo }, removal, site, await inventoryOf(files), stated, '2026-06-01');
}

describe('exposure', () => {
  const inSdk = { change: { layer: 'sdk' } };
  const webhook = { origin: { kind: 'webhook' } };
  const python = { origin: { file: 'app.py' } };
  const everyone = { appliesTo: {} };

  it.each([
    ['the SDK has the change', npm('3.0.0'), inSdk, 'now', 'has acme 3.0.0'],
    ['the SDK is older', npm('2.0.0'), inSdk, 'upgrade', 'upgrade to 3.0.0'],
    ['the SDK is a patch of the old release', npm('2.9.5'), inSdk, 'upgrade', 'upgrade to 3.0.0'],
    ['the SDK is within the step', npm('2.10.0'), inSdk, 'unknown', 'between 2.9.0 and 3.0.0'],
    ['a range stops short', npm('^2.0.0'), inSdk, 'upgrade', 'allows acme ^2.0.0'],
    ['a range starts later', npm('^4.0.0'), inSdk, 'now', 'allows acme ^4.0.0'],
    ['nothing locks the SDK', npm('*'), inSdk, 'now', 'a fresh install'],
    ['the SDK is from git', npm('github:acme/sdk'), inSdk, 'unknown', 'does not say'],
    ['a pin shields a new SDK', { ...npm('3.0.0'), 'pay.ts': client("'2024-01-01'") }, {}, 'upgrade', 'pay.ts:2 pins'],
    ['a pin exposes an old SDK', { ...npm('2.0.0'), 'pay.ts': client("'2025-06-01'") }, {}, 'now', '2025-06-01'],
    ['a pin is computed', { ...npm('2.0.0'), 'pay.ts': client('env.V') }, {}, 'unknown', 'apiVersions.acme'],
    [
      'the config states it',
      { ...npm('2.0.0'), 'pay.ts': client('env.V') },
      { stated: { apiVersions: { acme: '2025-01-01' } } },
      'now',
      'config file',
    ],
    [
      'only a script pins',
      { ...npm('3.0.0'), 'pay.ts': client(), 'sync.ts': client("'2024-01-01'").replace('export', '') },
      {},
      'now',
      'acme 3.0.0',
    ],
    [
      'two clients differ',
      { ...npm('3.0.0'), 'a.ts': client(), 'b.ts': client("'2024-01-01'") },
      {},
      'unknown',
      'depends on the client',
    ],
    ['the SDK sends no version', npm('1.0.0'), {}, 'unknown', 'Nothing pins'],
    ["the other language's SDK is new", { 'requirements.txt': 'acme-sdk==8.1.0' }, python, 'now', 'acme-sdk 8.1.0'],
    [
      "the other language's SDK is old",
      { 'requirements.txt': 'acme-sdk==7.4.0' },
      python,
      'upgrade',
      'upgrade to 8.0.0',
    ],
    ["the other language's SDK is unpinned", { 'requirements.txt': 'acme-sdk' }, python, 'now', 'any version'],
    [
      'only the catalog knows the API version',
      { 'requirements.txt': 'acme-sdk==8.0.0' },
      { ...python, appliesTo: { packages } },
      'now',
      '8.0.0',
    ],
    [
      'a raw call has no header',
      { ...npm('3.0.0'), 'pay.ts': client("'2024-01-01'") },
      { origin: { kind: 'http' } },
      'unknown',
      'Nothing pins',
    ],
    [
      'a raw call has one',
      { 'app.ts': "fetch('https://api.acme.test', { headers: { 'Acme-Version': '2025-01-01' } })" },
      { origin: { kind: 'http' } },
      'now',
      'app.ts:1',
    ],
    [
      'a webhook is out of sight',
      { ...npm('2.0.0'), 'pay.ts': client("'2024-01-01'") },
      webhook,
      'unknown',
      'webhookVersions.acme',
    ],
    [
      'a webhook is stated',
      npm('3.0.0'),
      { ...webhook, stated: { webhookVersions: { acme: '2024-01-01' } } },
      'upgrade',
      'webhooks use',
    ],
    ...['06/20/2026', '20.06.2026', 'June 20, 2026', '20240620', 'latest'].map((acme) => [
      `a webhook's version is stated as ${acme}`,
      npm('3.0.0'),
      { ...webhook, stated: { webhookVersions: { acme } } },
      'unknown',
      `${acme}, which cannot be compared with 2025-01-01.fir`,
    ]),
    [
      'a typed value may be from a webhook',
      { ...npm('2.0.0'), 'hook.ts': "get('acme-signature')" },
      { origin: { kind: 'annotation' } },
      'unknown',
      'webhook',
    ],
    ['nothing was bumped', npm('1.0.0'), everyone, 'now', 'no upgrade is needed'],
    [
      'a sunset has passed',
      npm('2.0.0'),
      { change: { action: 'deprecated', sunsetOn: '2026-06-01' } },
      'now',
      'retired on 2026-06-01',
    ],
    [
      'a deprecation has no date',
      npm('2.0.0'),
      { ...everyone, change: { action: 'deprecated' } },
      'unknown',
      'no date',
    ],
  ])('when %s', async (_, files, options, exposure, reason) => {
    expect(await standing(files, options)).toEqual({ exposure, reason: expect.stringContaining(reason) });
  });

  it.each(['sunsetOn', 'effectiveOn'])('gives the date of a %s that is ahead', async (field) => {
    expect(await standing({}, { ...everyone, change: { [field]: '2026-06-02' } })).toMatchObject({
      exposure: 'date',
      date: '2026-06-02',
    });
  });

  it("takes each workspace's own client, and a call's own version", async () => {
    const files = {
      'a/package.json': npm('2.0.0')['package.json'],
      'a/pay.ts': client("'2025-01-01'"),
      'b/package.json': npm('2.0.0')['package.json'],
      'b/pay.ts': client("'2024-01-01'"),
      'b/app.ts': "\nacme.plans.get(id, { apiVersion: '2025-01-01' })",
    };
    const at = async (file, line) => (await standing(files, { origin: { file, line } })).exposure;
    expect([await at('a/app.ts', 1), await at('b/app.ts', 1), await at('b/app.ts', 2)]).toEqual([
      'now',
      'upgrade',
      'now',
    ]);
  });
});

describe('whether a repository uses a provider', () => {
  const wire = { provider: 'acme', appliesTo: { packages }, changes: [{ layer: 'wire' }] };
  const stranger = { provider: 'x', appliesTo: { servers: ['https://{tenant}.zeta.test/v1'] }, changes: [] };
  const unrelated = { 'package.json': { dependencies: { react: '19.0.0' } } };

  it.each([
    ['its SDK', wire, npm('1.0.0')],
    ['its other SDK', wire, { 'requirements.txt': 'acme-sdk' }],
    ['its other SDK, under another id', { ...wire, provider: 'acme-node' }, { 'requirements.txt': 'acme-sdk' }],
    ['its host', wire, { 'a.py': 'get("https://api.acme.test")' }],
    ['a wrapper', wire, { 'requirements.txt': 'django-acme' }],
    ['a manifest that cannot be read', wire, { 'package.json': '{' }],
    ["a server of the spec's", stranger, { 'a.ts': "fetch('https://us.zeta.test/v1/a')" }],
    ['a setting', stranger, { 'a.ts': 'fetch(process.env.ZETA_API_URL)' }],
    [
      'an import of a package that the catalog knows by another name',
      { provider: 'acme', appliesTo: { packages: [{ ecosystem: 'pypi', name: 'acme' }] }, changes: [{ layer: 'sdk' }] },
      { 'requirements.txt': 'acme-sdk', 'a.py': 'import acme' },
    ],
    ['having nothing to know it by', { provider: 'mystery', changes: [] }, unrelated],
  ])('is shown by %s', async (_, spec, files) => {
    expect(usesProvider(spec, await inventoryOf(files))).toEqual({ used: true });
  });

  it.each([
    [wire, unrelated, 'does not use acme'],
    [stranger, unrelated, '*.zeta.test'],
    [
      { ...wire, changes: [{ layer: 'sdk' }] },
      { 'requirements.txt': 'acme-sdk', 'a.py': 'import acme' },
      'only the npm package acme',
    ],
  ])('gives the reason for a skip: %#', async (spec, files, reason) => {
    expect(usesProvider(spec, await inventoryOf(files))).toEqual({
      used: false,
      reason: expect.stringContaining(reason),
    });
  });
});
