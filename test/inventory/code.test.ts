import { describe, expect, it } from 'vitest';
import { inventoryOf } from './repositories.ts';

const IMPORT = "import Pay from 'acme';\n";
const interpolated = (name) => `\${${name}}`;

describe('hosts', () => {
  it('finds calls, and not comments or links', async () => {
    const { hosts, providers } = await inventoryOf({
      'a.ts': `// https://api.acme.test\nfetch(\`https://${interpolated('shop')}.shop.test/admin/orders\`);\n<a href="https://api.acme.test">`,
      'b.py':
        '# https://api.acme.test\nget(f"https://user:{key}@API.other.test:8443{path}")\nopen("https://www.shop.test/pricing")',
    });
    expect(hosts).toEqual([
      { host: '*.shop.test', file: 'a.ts', line: 2, provider: 'shop' },
      { host: 'api.other.test', file: 'b.py', line: 2, isApi: true },
      { host: 'www.shop.test', file: 'b.py', line: 3 },
    ]);
    expect(providers.map(({ id }) => id)).toEqual(['shop']);
  });

  it('reads examples of settings and never the settings themselves', async () => {
    const url = 'BASE=https://api.acme.test';
    expect((await inventoryOf({ '.env': url, '.env.example': url })).hosts).toMatchObject([{ file: '.env.example' }]);
  });

  it('does not follow a provider that only a test names', async () => {
    expect((await inventoryOf({ 'a.test.ts': "fetch('https://api.acme.test')" })).providers).toEqual([]);
  });
});

describe('pinned API versions', () => {
  const pinsIn = async (files) => (await inventoryOf({ 'requirements.txt': 'acme-sdk', ...files })).pins;

  it.each([
    [
      'a.ts',
      `${IMPORT}new Pay(key(), {\n  apiVersion: '2024-01-01.elm' as any, // ours\n})`,
      { via: 'option', line: 3, version: '2024-01-01.elm' },
    ],
    ['a.js', `require('acme')(key, { apiVersion: "2024-01-01" })`, { version: '2024-01-01' }],
    [
      'a.ts',
      `${IMPORT}const apiVersion = '2024-01-01';\nnew Pay(key, { apiVersion })`,
      { line: 3, version: '2024-01-01' },
    ],
    ['a.ts', `${IMPORT}new Pay(key, { apiVersion: process.env.VERSION })`, { version: undefined }],
    ['a.ts', `fetch(url, { headers: { 'acme-version': '2024-01-01' } })`, { via: 'header', forSdk: false }],
    [
      'a.py',
      'import acme\r\nacme.api_version = "2024-01-01"  # ours\r\n',
      { via: 'attribute', version: '2024-01-01', shared: true },
    ],
    [
      'a.py',
      'import acme\nacme.Plan.get(\n  id,\n  acme_version="2024-01-01",\n)',
      { line: 4, callLine: 2, shared: false },
    ],
    [
      'a.py',
      'get("https://a.shop.test/admin/api/2024-10/orders.json")',
      { provider: 'shop', via: 'path', version: '2024-10' },
    ],
  ])('finds the one in %s: %s', async (file, code, expected) => {
    expect(await pinsIn({ [file]: code })).toMatchObject([{ file, ...expected }]);
  });

  it.each([
    `${IMPORT}new S3({ apiVersion: '2006-03-01' })`,
    `${IMPORT}new Pay(key, { apiVersion: null })`,
    `${IMPORT}// new Pay(key, { apiVersion: '2024-01-01' })`,
    `${IMPORT}interface Options { apiVersion: string }`,
  ])('finds none in %s', async (code) => {
    expect(await pinsIn({ 'a.ts': code })).toEqual([]);
  });

  it('follows a constant that has one value outside the tests', async () => {
    const files = {
      'a.py': 'import acme\nacme.api_version = settings.PAY_VERSION',
      'settings.py': 'PAY_VERSION = "2024-01-01"',
      'tests/settings.py': 'PAY_VERSION = "2016-01-01"',
    };
    expect(await pinsIn(files)).toMatchObject([{ version: '2024-01-01' }]);
    expect(await pinsIn({ ...files, 'production.py': 'PAY_VERSION = env("V")' })).toMatchObject([
      { version: undefined },
    ]);
  });
});

it("knows a provider by its webhook's header alone", async () => {
  const { webhooks, providers } = await inventoryOf({ 'views.py': '\nrequest.META["HTTP_ACME_SIGNATURE"]' });
  expect(webhooks).toEqual([{ provider: 'acme', named: true, file: 'views.py', line: 2 }]);
  expect(providers).toMatchObject([{ id: 'acme' }]);
});
