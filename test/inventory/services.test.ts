import { describe, expect, test } from 'vitest';
import { readInventory } from '../../inventory/read.ts';
import { servicesOf } from '../../inventory/services/services.ts';
import { unknownServiceCoverage } from '../../repository/pull/coverage.ts';
import { catalog, inventoryOf } from './repositories.ts';

async function servicesIn(files) {
  const read = (file) => (typeof files[file] === 'string' ? files[file] : JSON.stringify(files[file]));
  const source = { paths: Object.keys(files).sort(), read };
  return servicesOf({ source, inventory: await readInventory(source, catalog) });
}
const idsIn = async (files) => (await servicesIn(files)).map(({ id }) => id);

describe('a service is listed', () => {
  test.each([
    ['by an API host', { 'a.ts': "const base = 'https://api.parcelly.co.uk';" }],
    ['by an API path', { 'a.rb': 'URI("https://www.parcelly.com/v2/labels")' }],
    ['by a request', { 'a.py': 'requests.get(f"https://parcelly.io/labels/{id}")' }],
    ['by a call after a link', { 'a.js': "link('https://parcelly.io/');\nfetch('https://parcelly.io/labels');" }],
    ['by a host in settings', { 'src/appsettings.json': { Shipping: 'https://api.parcelly.com' } }],
    ['by a key that code reads', { 'a.go': 'key := os.Getenv("PARCELLY_API_KEY")' }],
    ['by a public key in an example', { '.env.local.example': '\ufeffA=1\r\nNEXT_PUBLIC_PARCELLY_CLIENT_ID=\r\n' }],
    ['by a key in a compose file', { 'compose.yaml': 'environment:\n  - PARCELLY_ACCESS_TOKEN' }],
  ])('%s', async (_, files) => expect(await idsIn(files)).toEqual(['parcelly']));

  test('by the package of a well-known one, in any language', async () => {
    const files = { Gemfile: 'gem "newrelic_rpm"', 'package.json': { dependencies: { '@planetscale/database': '1' } } };
    expect(await idsIn(files)).toEqual(['newrelic', 'planetscale']);
  });

  test('once, with all its signs', async () => {
    const services = await servicesIn({
      'package.json': { dependencies: { 'parcelly-node': '1.0.0' } },
      'a.ts': "fetch('https://api.parcellyapis.com', process.env.PARCELLY_API_KEY);\nenv.PARCELLY_SECRET;",
    });
    expect(services).toMatchObject([{ id: 'parcelly', isCatalogued: false }]);
    expect(services[0].signs.map(({ name, line }) => [name, line])).toEqual([
      ['parcelly-node', undefined],
      ['api.parcellyapis.com', 1],
      ['PARCELLY_API_KEY', 1],
      ['PARCELLY_SECRET', 2],
    ]);
  });

  test("as the catalog's, where it has only a key or a host beside the API's", async () => {
    for (const files of [{ '.env.example': 'SHOP_SECRET=' }, { 'a.php': "post('https://hooks.shop.com/a');" }]) {
      expect(await servicesIn(files)).toMatchObject([{ id: 'shop', isCatalogued: true }]);
    }
  });
});

test.each([
  ['documentation', { 'a.ts': "open('https://docs.parcelly.com/api/'); open('https://parcelly.com/docs/api/');" }],
  ['advice', { 'a.py': 'raise Error("Get a key at https://parcelly.com/api/keys")' }],
  ['a comment', { 'a.rs': '// https://api.parcelly.com env::var("PARCELLY_API_KEY")' }],
  ['a schema or a CDN', { 'a.ts': "get('https://json-schema.org/v1/'); fetch('https://cdn.jsdelivr.net/npm/a');" }],
  ['a private or made-up host', { 'a.ts': "['http://api:80/v1', 'http://10.0.0.1/api', 'https://api.example.org']" }],
  ['its own host', { 'package.json': { name: '@parcelly/web' }, 'a.ts': "fetch('https://api.parcelly.com')" }],
  ['its own domain', { '.env.example': 'APP_URL=https://parcelly.com\nA=https://api.parcelly.com' }],
  ['its own keys', { '.env.example': 'ADMIN_API_KEY=\nOIDC_CLIENT_ID=\nINVITE_TOKEN=\nJWT_SECRET=' }],
  ['an error code', { 'a.ts': "throw new Error('MALFORMED_API_KEY');" }],
  ['a test', { 'a.test.ts': "fetch('https://api.parcelly.com')" }],
  ["a library from a service's account", { 'composer.json': { require: { 'vimeo/psalm': '^5' } } }],
])('%s is no service', async (_, files) => expect(await idsIn(files)).toEqual([]));

test('coverage names each service that nothing watches, with its place', async () => {
  const services = await servicesIn({ '.env.example': 'ACME_API_KEY=\nPARCELLY_API_KEY=\nLEDGERLY_API_KEY=' });
  expect(unknownServiceCoverage(services, ['ledger-ly'])).toMatchObject([
    {
      provider: 'parcelly',
      covered: false,
      reason: 'Headwater does not watch parcelly (PARCELLY_API_KEY in .env.example:2).',
    },
  ]);
});

test('a related package shows its provider, and is installed only where a manifest names it', async () => {
  const { providers, packages } = await inventoryOf({
    'package.json': { dependencies: { '@shop/next': '1.0.0' } },
    'a.ts': "import '@shop/next';\nimport '@shop/shared';",
  });
  expect(providers.map(({ id }) => id)).toEqual(['shop']);
  expect(packages.map(({ name }) => name)).toEqual(['@shop/next']);
});
