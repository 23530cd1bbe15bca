// Versions that are decided outside the manifest that names the package.
import { expect, it } from 'vitest';
import { inventoryOf } from './repositories.ts';

const versionsIn = async (files) =>
  (await inventoryOf(files)).packages.map(({ version, range, file }) => `${version ?? range} ${file}`);
const needing = (specifier, rest = {}) => ({ dependencies: { acme: specifier }, ...rest });

it.each(['acme', 'acme@<2', 'shop>acme'])(
  'believes the lockfile where pnpm-workspace.yaml overrides %s',
  async (key) => {
    const files = {
      'package.json': needing('1.0.0'),
      'pnpm-workspace.yaml': `overrides:\n  "${key}": 2.0.0\n`,
      'pnpm-lock.yaml': 'importers:\n  .:\n    dependencies:\n      acme: { specifier: 2.0.0, version: 2.0.0 }\n',
    };
    expect(await versionsIn(files)).toEqual(['2.0.0 pnpm-lock.yaml']);
  },
);

it('applies an override where nothing is locked', async () => {
  const files = { 'package.json': needing('1.0.0'), 'pnpm-workspace.yaml': 'overrides:\n  acme: 2.0.0\n' };
  expect(await versionsIn(files)).toEqual(['2.0.0 pnpm-workspace.yaml']);
});

const workspaces = { 'new/package.json': needing('catalog:'), 'old/package.json': needing('catalog:legacy') };

it("tells two versions of a package apart by Yarn's catalogs", async () => {
  const locked = (range, version) =>
    `"acme@npm:${range}":\n  version: ${version}\n  resolution: "acme@npm:${version}"\n`;
  const files = {
    ...workspaces,
    'package.json': {},
    '.yarnrc.yml': 'catalog:\n  acme: ^3.0.0\ncatalogs:\n  legacy:\n    acme: ^2.0.0\n',
    'yarn.lock': `${locked('^2.0.0', '2.4.0')}\n${locked('^3.0.0', '3.1.0')}`,
  };
  expect(await versionsIn(files)).toEqual(['3.1.0 yarn.lock', '2.4.0 yarn.lock']);
});

it.each([
  ['pnpm-workspace.yaml', '\ufeffcatalogs:\r\n  default: { acme: 3.1.0 }\r\n  legacy: { acme: ^2.0.0 }\r\n'],
  ['package.json', { workspaces: { catalog: { acme: '3.1.0' }, catalogs: { legacy: { acme: '^2.0.0' } } } }],
])('reads the catalogs of %s where nothing is locked', async (file, content) => {
  expect(await versionsIn({ ...workspaces, [file]: content })).toEqual([`3.1.0 ${file}`, `^2.0.0 ${file}`]);
});

it("reads a Pipfile's own categories, and not its settings", async () => {
  const files = {
    Pipfile: '[requires]\npython_version = "3.12"\n[scripts]\nserve = "app"\n[billing]\nacme-sdk = ">=7"\n',
    'Pipfile.lock': { _meta: { hash: {} }, default: {}, billing: { 'acme-sdk': { version: '==7.2.0' } } },
  };
  expect(await versionsIn(files)).toEqual(['7.2.0 Pipfile.lock']);
});
