import { expect, test } from 'vitest';
import { workingTree } from '../../checkout/working-tree.ts';
import { readInventory } from '../../inventory/read.ts';
import { createCatalog } from '../../providers/catalog.ts';
import { bumpFor } from '../../repair/upgrade.ts';
import { temporaryFolder } from '../support/folders.ts';

const packages = ['npm', 'pypi'].map((ecosystem) => ({ ecosystem, name: 'acme-sdk' }));
const catalog = createCatalog([
  {
    id: 'acme',
    name: 'Acme',
    packages,
    apiVersion: { form: '####-##-##', options: ['apiVersion', 'api_version'], attributes: ['api_version'] },
  },
]);

async function bump(files, file, apiVersion = undefined, layer = 'wire') {
  const source = workingTree(temporaryFolder(files));
  const spec = {
    provider: 'acme',
    appliesTo: { packages: packages.map((it) => ({ ...it, to: '2.0.0' })), apiVersion },
  };
  const site = { file, change: { layer }, why: { origin: { kind: 'sdk' } } };
  return bumpFor([site], { spec, inventory: await readInventory(source, catalog) }, source);
}

test.each([
  [
    'package.json',
    '{"dependencies": {"acme-sdk": "~1.2.0", "not-acme-sdk": "1.2.0"}}',
    '"~2.0.0", "not-acme-sdk": "1.2.0"',
  ],
  ['package.json', '{"dependencies": {"a": "npm:acme-sdk@1.2.0"}}', '"npm:acme-sdk@2.0.0"'],
  [
    'requirements.txt',
    'Acme_SDK[async]==1.2.0 # pinned\r\nmy-acme-sdk==1.0\r\n',
    'Acme_SDK[async]==2.0.0 # pinned\r\nmy-acme-sdk==1.0',
  ],
  ['pyproject.toml', '[project]\ndependencies = ["acme-sdk>=1.2,<2"]\n', '["acme-sdk>=2.0.0"]'],
  ['pyproject.toml', '[tool.poetry.dependencies]\nacme-sdk = "^1.2"\n', 'acme-sdk = "^2.0.0"'],
])('a bump keeps the notation of %s: %s', async (manifest, before, after) => {
  const { files } = await bump({ [manifest]: before }, manifest === 'package.json' ? 'app.js' : 'app.py');
  expect(files).toEqual([{ file: manifest, text: expect.stringContaining(after) }]);
});

test.each([
  [
    'pnpm-workspace.yaml',
    'catalog:',
    'catalog:\n  acme-sdk: ^RANGE # pinned\ncatalogs:\n  old:\n    acme-sdk: ^1.2.0\n',
  ],
  [
    '.yarnrc.yml',
    'catalog:next',
    '\uFEFFcatalog:\r\n  acme-sdk: 1.2.0\r\ncatalogs:\r\n  next: { "acme-sdk": \'~RANGE\' }\r\n',
  ],
  ['package.json', 'catalog:', '{\n\t"workspaces": {\n\t\t"catalog": { "acme-sdk": "RANGE" }\n\t}\n}\n'],
])('a bump follows a catalog to %s, and leaves the other catalogs', async (file, specifier, text) => {
  const manifest = JSON.stringify({ dependencies: { 'acme-sdk': specifier } });
  const before = { 'package.json': '{}', 'web/package.json': manifest, [file]: text.replace('RANGE', '1.2.0') };
  const { files, uncertain } = await bump(before, 'web/app.js');
  expect(files).toEqual([{ file, text: text.replace('RANGE', '2.0.0').replace('\uFEFF', '') }]);
  expect(uncertain).toEqual([]);
});

test('a repository that has the release gets no bump', async () => {
  expect((await bump({ 'package.json': '{"dependencies": {"acme-sdk": "2.1.0"}}' }, 'app.js')).upgrades).toEqual([]);
});

test('a pinned API version is raised with the package', async () => {
  const app = "import Acme from 'acme-sdk';\nnew Acme('key', { apiVersion: '2024-01-01' });\n";
  const files = { 'package.json': '{"dependencies": {"acme-sdk": "1.0.0"}}', 'app.js': app };
  expect((await bump(files, 'app.js', { to: '2025-01-01' })).files[1].text).toContain("apiVersion: '2025-01-01'");
});

test.each([
  ['import acme_sdk\nacme_sdk.api_version = "PIN"\n'],
  ["from acme_sdk import Client\nVERSION = 'PIN'\nclient = Client(api_version=VERSION)\n"],
])('so is one in Python: %s', async (app) => {
  const files = { 'requirements.txt': 'acme-sdk==1.0.0\n', 'app.py': app.replace('PIN', '2024-01-01') };
  expect((await bump(files, 'app.py', { to: '2025-01-01' })).files[1].text).toBe(app.replace('PIN', '2025-01-01'));
});

test('where only the SDK changed, a pin follows it if it was the version of the old release', async () => {
  const pinned = (version) => ({
    'requirements.txt': 'acme-sdk==1.0.0\n',
    'app.py': `import acme_sdk\nacme_sdk.api_version = "${version}"\n`,
  });
  const step = { from: '2024-01-01', to: '2025-01-01' };
  expect((await bump(pinned('2024-01-01'), 'app.py', step, 'sdk')).files[1].text).toContain('"2025-01-01"');
  expect(await bump(pinned('2020-01-01'), 'app.py', step, 'sdk')).toMatchObject({
    files: [{ file: 'requirements.txt' }],
    uncertain: [expect.stringContaining('app.py:2 keeps API version 2020-01-01')],
  });
});
