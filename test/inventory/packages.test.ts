import { describe, expect, it } from 'vitest';
import { packageAt } from '../../languages/packages.ts';
import { inventoryOf } from './repositories.ts';

const HASH = 'a'.repeat(64);
const saved = (files) =>
  Object.fromEntries(
    Object.entries(files).map(([name, text]) => [
      name,
      typeof text === 'string' ? text.replaceAll('\n', '\r\n') : text,
    ]),
  );

describe('npm lockfiles', () => {
  const manifests = {
    'package.json': { dependencies: { acme: '^3.0.0', old: 'npm:acme@^1.0.0', web: 'workspace:*' } },
    'apps/web/package.json': { name: 'web', dependencies: { acme: '^2.0.0' } },
  };
  const pnpm = (id, entry) => `importers:
  .:
    dependencies:
      acme: ${entry('3.1.0')}
      old: ${entry(id('acme', '1.2.0'))}
  apps/web:
    dependencies:
      acme: ${entry('2.5.0(zod@4.0.0)')}
packages:
${['1.2.0', '2.5.0', '3.1.0'].map((version) => `  ${id('acme', version)}:\n    resolution: {integrity: sha512-${version[0]}==}\n`).join('\n')}
  '${id('@shop/api', '9.0.0')}':
    resolution: {integrity: sha512-9==}
`;
  const installed = (name, version) => ({ name, version, integrity: `sha512-${version[0]}==` });
  const lockfiles = {
    'package-lock.json': {
      packages: {
        'node_modules/acme': installed(undefined, '3.1.0'),
        'node_modules/old': installed('acme', '1.2.0'),
        'node_modules/web': { link: true },
        'apps/web/node_modules/acme': installed(undefined, '2.5.0'),
        'node_modules/x/node_modules/@shop/api': installed(undefined, '9.0.0'),
      },
    },
    'pnpm-lock.yaml 5': pnpm(
      (name, version) => `/${name}/${version}`,
      (version) => version.replace(/\(.*/, '_zod@4.0.0'),
    ),
    'pnpm-lock.yaml 6': pnpm(
      (name, version) => `/${name}@${version}`,
      (version) => `\n        version: ${version}`,
    ),
    'pnpm-lock.yaml 9': pnpm(
      (name, version) => `${name}@${version}`,
      (version) => `\n        version: ${version}`,
    ),
    'yarn.lock classic': `# yarn lockfile v1\n\n${[
      ['acme@^3.0.0, acme@^3.1.0', '3.1.0'],
      ['acme@^2.0.0', '2.5.0'],
      ['"old@npm:acme@^1.0.0"', '1.2.0'],
      ['"@shop/api@^9"', '9.0.0'],
    ]
      .map(([key, version]) => `${key}:\n  version "${version}"\n  integrity sha512-${version[0]}==\n`)
      .join('\n')}`,
    'yarn.lock berry': `__metadata:\n  version: 8\n\n${[
      ['acme@npm:^3.0.0, acme@npm:^3.1.0', 'acme', '3.1.0'],
      ['acme@npm:^2.0.0', 'acme', '2.5.0'],
      ['old@npm:acme@^1.0.0', 'acme', '1.2.0'],
      ['@shop/api@npm:^9', '@shop/api', '9.0.0'],
    ]
      .map(([key, name, version]) => `"${key}":\n  version: ${version}\n  resolution: "${name}@npm:${version}"\n`)
      .join('\n')}`,
    'bun.lock': `{ "packages": {
      "acme": ["acme@3.1.0", "", { "os": ["linux", ], }, "sha512-3=="],
      "old": ["acme@1.2.0", "", {}, "sha512-1=="],
      "web/acme": ["acme@2.5.0", "", {}, "sha512-2=="],
      "@shop/api": ["@shop/api@9.0.0", "", {}, "sha512-9=="],
    } }`,
  };

  it.each(Object.entries(lockfiles))('reads workspaces, aliases and hashes from %s', async (title, text) => {
    const [file] = title.split(' ');
    const inventory = await inventoryOf({ ...manifests, [file]: text });
    expect(inventory.packages).toMatchObject([
      { name: 'acme', workspace: 'apps/web', version: '2.5.0', range: '^2.0.0', provider: 'acme', file },
      { name: 'acme', workspace: '.', version: '3.1.0', direct: true },
      { name: 'acme', alias: 'old', version: '1.2.0' },
      { name: '@shop/api', version: '9.0.0', direct: false },
    ]);
    expect(inventory.packages[0].integrity).toBe(title.includes('berry') ? undefined : 'sha512-2==');
    expect(inventory.providers.map(({ id }) => id)).toEqual(['acme']);
    const at = (name, from) => packageAt(inventory, 'npm', name, from).version;
    expect([await at('acme', 'apps/web/a.ts'), await at('acme', 'lib/a.ts'), await at('old', 'apps/web/a.ts')]).toEqual(
      ['2.5.0', '3.1.0', '1.2.0'],
    );
    expect(await inventoryOf(saved({ ...manifests, [file]: text }))).toEqual(inventory);
  });

  it("reads npm's first format", async () => {
    const lock = { dependencies: { old: { version: 'npm:acme@1.2.0' } } };
    const { packages } = await inventoryOf({
      'package.json': { dependencies: { old: 'npm:acme@1' } },
      'package-lock.json': lock,
    });
    expect(packages).toMatchObject([{ name: 'acme', alias: 'old', version: '1.2.0' }]);
  });

  it('does not believe a lockfile that the manifest has moved past, unless an override explains it', async () => {
    const versionWith = async (more) =>
      (
        await inventoryOf({
          'package.json': { dependencies: { acme: '^3.0.0' }, ...more },
          'package-lock.json': { packages: { 'node_modules/acme': { version: '2.0.0' } } },
        })
      ).packages[0].version;
    expect(await versionWith({})).toBeUndefined();
    expect(await versionWith({ overrides: { acme: '2.0.0' } })).toBe('2.0.0');
  });

  it('names what it cannot read, and goes on', async () => {
    const inventory = await inventoryOf({
      'a/package.json': '{',
      'b/package.json': '{ "dependencies": { "acme": "2.0.0", "__proto__": "1", "constructor": 1 } }',
      'b/yarn.lock': '<<<<<<< HEAD\n=======\n>>>>>>> main\n',
      'c/package.json': 'null',
      'c/bun.lockb': '',
      'requirements.txt': 'a\0c\0m\0e\0',
    });
    expect(inventory.packages).toMatchObject([{ name: 'acme', version: '2.0.0' }, { name: '__proto__' }]);
    expect(inventory.unread).toEqual(['a/package.json', 'requirements.txt']);
    expect(inventory.warnings.join('\n')).toMatch(
      /a\/package.json.*\n.*merge conflict.*\n.*bun\.lockb.*\n.*no byte order mark/,
    );
  });
});

describe('Python', () => {
  const locked = `[[package]]\nname = "acme-sdk"\nversion = "7.1.0"\nfiles = [{file = "a.whl", hash = "sha256:${HASH}"}]\n`;
  const project = '[project]\ndependencies = ["Acme.SDK[http]>=7,<8 ; python_version > \'3\'"]\n';

  it.each([
    [
      { 'requirements.txt': `# Ours\nAcme_SDK == 7.1.0 \\\n  --hash=sha256:${HASH}  # why \n` },
      { version: '7.1.0', hashes: [HASH] },
    ],
    [
      {
        'requirements/prod.txt': '-r ../base.txt\n-c ../pins.txt\n',
        'base.txt': 'acme-sdk',
        'pins.txt': 'acme-sdk==7.1.0\nother==1',
      },
      { version: '7.1.0', workspace: '.' },
    ],
    [{ 'requirements.in': 'acme-sdk>=7', 'requirements.txt': 'acme-sdk==7.1.0' }, { version: '7.1.0' }],
    [{ 'pyproject.toml': project }, { range: '>=7,<8' }],
    [
      { 'api/pyproject.toml': project, 'uv.lock': locked },
      { version: '7.1.0', workspace: 'api', hashes: [HASH], file: 'uv.lock' },
    ],
    [
      { 'pyproject.toml': '[tool.poetry.dependencies]\npython = "^3.9"\nacme-sdk = "^7.0"\n', 'poetry.lock': locked },
      { version: '7.1.0', range: '>=7.0,<8' },
    ],
    [{ 'pyproject.toml': project, 'poetry.lock': locked.replaceAll(' = ', '\u00a0= ') }, { version: '7.1.0' }],
    [
      { 'pyproject.toml': '[tool.poetry.group.dev.dependencies]\nacme-sdk = { version = "^0.28.1" }\n' },
      { range: '>=0.28.1,<0.29' },
    ],
    [
      {
        Pipfile: '[packages]\nacme-sdk = "*"\n',
        'Pipfile.lock': { default: { 'acme-sdk': { version: '==7.1.0', hashes: [`sha256:${HASH}`] } } },
      },
      { version: '7.1.0', hashes: [HASH] },
    ],
    [{ 'setup.py': 'setup(install_requires=[\n  # it\'s needed\n  "acme-sdk[a]~=7.1",\n])' }, { range: '~=7.1' }],
    [{ 'setup.cfg': '[options]\ninstall_requires =\n  acme-sdk>=7\nzip_safe = 0\n' }, { range: '>=7' }],
    [
      { 'requirements.txt': '-e git+https://git.test/a.git#egg=acme-sdk\n--index-url https://a.test\n' },
      { range: undefined },
    ],
  ])('reads %j', async (files, expected) => {
    const { packages } = await inventoryOf(files);
    expect(packages).toMatchObject([{ ecosystem: 'pypi', name: 'acme-sdk', provider: 'acme', ...expected }]);
    expect(packages[0].version).toBe(expected.version);
    expect((await inventoryOf(saved(files))).packages).toEqual(packages);
  });
});

it('finds SDKs that are imported and never declared', async () => {
  const { packages } = await inventoryOf({
    'job.py': 'import os, acme as a',
    'edge/pay/index.ts': "import A from 'https://esm.sh/acme@2.1.0?target=deno'",
  });
  expect(packages).toMatchObject([
    { ecosystem: 'npm', name: 'acme', version: '2.1.0', workspace: 'edge/pay' },
    { ecosystem: 'pypi', name: 'acme-sdk', file: 'job.py' },
  ]);
  expect((await inventoryOf({ 'job.py': 'import acme', 'acme/__init__.py': '#' })).packages).toEqual([]);
});
