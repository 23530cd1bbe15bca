import { describe, expect, it } from 'vitest';
import { readInventory } from '../../inventory/read.ts';
import { loadCatalog } from '../../providers/catalog.ts';
import { temporaryFolder } from '../support/folders.ts';
import { inventoryOf } from './repositories.ts';

const IMPORT = "import Pay from 'acme';\n";
const hole = (name) => `\${${name}}`;
const pinsIn = async (files) => (await inventoryOf({ 'requirements.txt': 'acme-sdk', ...files })).pins;
const client = (head, version) => `${IMPORT}${head}\nexport const pay = new Pay(key, { apiVersion: ${version} });`;

describe('a pin that is held in a constant', () => {
  it.each([
    ["import { V } from './v';", 'V', "\nexport const V = '2024-01-01' as const;"],
    ["import { PAY_VERSION } from 'bundler-alias';", 'PAY_VERSION', "\nexport const PAY_VERSION = '2024-01-01';"],
    ["import V from '@/v';", 'V', "\nexport default '2024-01-01';"],
    [
      "import * as all from './v';",
      'all.versions.pay',
      "export const versions = Object.freeze({\n  pay: '2024-01-01' });",
    ],
    [
      "import { Version } from './v';",
      'Version.Old',
      "export enum Version { New = '2025-01-01',\n  Old = '2024-01-01' }",
    ],
    ["const { V } = require('./v');", 'V', "\nconst V = '2024-01-01';\nmodule.exports = { V };"],
    ["import { Config } from './v';", 'Config.version', "export class Config {\n  static version = '2024-01-01' }"],
    ["import { V } from './all';", `\`${hole('V')}\``, "\nexport const V = '2024-01-01';"],
  ])('is followed through %s to %s', async (head, version, text) => {
    const pins = await pinsIn({ 'a.ts': client(head, version), 'v.ts': text, 'all.ts': "export * from './v';" });
    const start = text.indexOf("'2024");
    const writtenAt = { file: 'v.ts', line: 2, start, end: start + 12 };
    expect(pins).toMatchObject([{ file: 'a.ts', line: 3, version: '2024-01-01', writtenAt }]);
  });

  it.each([
    ['from .versions import PAY', 'PAY'],
    ['from app import versions', 'versions.PAY'],
    ['from .versions import Version', 'Version.OLD.value'],
  ])('is followed in Python through %s', async (head, version) => {
    const pins = await pinsIn({
      'app/__init__.py': '#',
      'app/a.py': `import acme\n${head}\nacme.api_version = ${version}`,
      'app/versions.py': 'PAY: str = "2024-01-01"\nclass Version(Enum):\n  OLD = PAY',
    });
    expect(pins).toMatchObject([{ version: '2024-01-01', writtenAt: { file: 'app/versions.py', line: 1 } }]);
  });

  it("is followed through tsconfig.json's paths", async () => {
    const dir = temporaryFolder({
      'tsconfig.json': '{"compilerOptions": {"paths": {"shared/*": ["./lib/*"]}}}',
      'a.ts': "import Stripe from 'stripe';\nimport { v } from 'shared/v';\nnew Stripe(key, { apiVersion: v });",
      'lib/v.ts': "export const v = '2024-06-20';",
    });
    expect((await readInventory(dir, await loadCatalog())).pins).toMatchObject([{ version: '2024-06-20' }]);
  });

  it('is found in options that another file holds', async () => {
    const { pins, unpinnedClients } = await inventoryOf({
      'a.ts': `${IMPORT}import { options } from './o';\nexport default new Pay(key, { ...options, retries: 2 });`,
      'o.ts': "export const options = { apiVersion: '2024-01-01' };",
    });
    expect(pins).toMatchObject([{ file: 'a.ts', version: '2024-01-01', writtenAt: { file: 'o.ts' } }]);
    expect(unpinnedClients).toEqual([]);
  });

  it.each([
    ['a.ts', `${IMPORT}class A { v = '2024-01-01'; make() { return new Pay(key, { apiVersion: this.v }); } }`],
    [
      'a.py',
      'import acme\nclass A:\n  def __init__(self):\n    self.v = "2024-01-01"\n  def f(self):\n    acme.api_version = self.v',
    ],
  ])("is found in an object's own field in %s", async (file, code) => {
    expect(await pinsIn({ [file]: code })).toMatchObject([{ version: '2024-01-01' }]);
  });

  it.each([
    ['a.ts', client('', "process.env.V ?? '2024-01-01'"), ['2024-01-01']],
    ['a.ts', client("let v = '2024-01-01'; if (isNew) v = '2025-01-01';", 'v'), ['2024-01-01', '2025-01-01']],
    ['a.ts', `${IMPORT}const v = '2024-01-01';\nexport const make = (v) => new Pay(key, { apiVersion: v });`, []],
    ['a.ts', `${IMPORT}new Pay(key, { apiVersion: '2024-01-01' ]`, []],
    ['a.py', 'import acme\nacme.api_version = os.getenv("V", "2024-01-01")', ['2024-01-01']],
  ])('is not taken for certain in %s: %s', async (file, code, versions) => {
    const candidates = versions.map((version) => ({ version }));
    expect(await pinsIn({ [file]: code })).toMatchObject([{ version: undefined, candidates }]);
  });

  it('is computed where the options of another file compute it', async () => {
    const pins = await pinsIn({
      'a.ts': `${IMPORT}import options from './o';\nexport default new Pay(key, options);`,
      'o.ts': 'export default { apiVersion: process.env.V };',
    });
    expect(pins).toMatchObject([{ file: 'a.ts', version: undefined }]);
  });

  it('is computed in a file that is nested too deeply to read', async () => {
    const code = `import acme\nacme.api_version = "2024-01-01"\nx = ${'a + '.repeat(20_000)}a`;
    expect(await pinsIn({ 'a.py': code })).toMatchObject([{ version: undefined }]);
  });

  it('ends where files import each other', async () => {
    const files = {
      'a.ts': client("import { V } from './b';", 'V'),
      'b.ts': "export { V } from './c';",
      'c.ts': "export { V } from './b';",
    };
    expect(await pinsIn(files)).toMatchObject([{ version: undefined }]);
  });
});

it.each([
  "headers.set('Acme-Version', '2024-01-01')",
  "headers['acme-version'] = '2024-01-01'",
  "new Headers([['Acme-Version', '2024-01-01']])",
  "const NAME = 'Acme-Version'; fetch(url, { headers: { [NAME]: '2024-01-01' } })",
  'exec(`curl -H "Acme-Version: 2024-01-01"`)',
])('finds the header in %s', async (code) => {
  expect(await pinsIn({ 'a.ts': code })).toMatchObject([{ via: 'header', version: '2024-01-01' }]);
});

it.each([
  ['a.ts', `const v = '2024-10';\nfetch(\`https://a.shop.test/admin/api/${hole('v')}/orders\`)`],
  ['a.py', 'V = "2024-10"\nget("https://a.shop.test/admin/api/" + V + "/orders")'],
  ['.env.example', 'KEY=\nURL=https://a.shop.test/admin/api/2024-10/orders'],
])('finds the version in a path in %s', async (file, code) => {
  expect(await pinsIn({ [file]: code })).toMatchObject([{ via: 'path', version: '2024-10', line: 2 }]);
});

describe("the catalog's SDKs", () => {
  const read = async (files) =>
    readInventory({ paths: Object.keys(files).sort(), read: (file) => files[file] }, await loadCatalog());

  it.each([
    [
      'a.ts',
      "import { SquareClient } from 'square';\nnew SquareClient({ token, version: '2025-01-23' });",
      '2025-01-23',
    ],
    ['a.py', 'import shopify; v = "2023-04"\nshopify.Session(shop, v, token)', '2023-04'],
    ['a.py', 'from shopify import Session\nSession(shop, version="2023-04")', '2023-04'],
    ['a.py', 'from square import Square\nSquare(token=token, version="2025-01-23")', '2025-01-23'],
    ['a.ts', "import { IntercomClient } from 'intercom-client';\nnew IntercomClient({ version: '2.11' });", '2.11'],
    [
      'a.ts',
      "import { ApiVersion, shopifyApi } from '@shopify/shopify-api';\nshopifyApi({ apiVersion: ApiVersion.July25 });",
      '2025-07',
    ],
    [
      'a.ts',
      "import { LATEST_API_VERSION, shopifyApi } from '@shopify/shopify-api';\nshopifyApi({ apiVersion: LATEST_API_VERSION });",
      undefined,
    ],
  ])('are pinned in %s by %s', async (file, code, version) => {
    expect((await read({ [file]: code })).pins).toMatchObject([{ version, line: 2, forSdk: true }]);
  });

  it("do not take an object's `version` for the API's", async () => {
    const { pins, unpinnedClients } = await read({
      'a.ts': `import { SquareClient } from 'square';\nconst square = new SquareClient({ token });
        square.orders.pay({ version: order.version, order: { version: 3 } });\nconst app = { version: '2025-01-23' };`,
    });
    expect(pins).toEqual([]);
    expect(unpinnedClients).toMatchObject([{ line: 2 }]);
  });

  it.each([
    "import { loadStripe } from '@stripe/stripe-js';\nexport default loadStripe(key, { apiVersion: '2020-08-27' });",
    "export default window.Stripe(key, { apiVersion: '2020-08-27' });",
  ])("do not send the browser's version: %s", async (code) => {
    const { pins, unpinnedClients } = await read({
      'page.js': code,
      'server.js': "module.exports = require('stripe')(key);",
    });
    expect(pins).toMatchObject([{ version: '2020-08-27', forSdk: false }]);
    expect(unpinnedClients).toMatchObject([{ file: 'server.js', shared: true }]);
  });
});
