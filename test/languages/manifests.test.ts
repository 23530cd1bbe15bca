// The forms of manifests that the languages' fixtures do not show.
import { expect, test } from 'vitest';
import { readInventory } from '../../inventory/read.ts';
import { createCatalog } from '../../providers/catalog.ts';

const catalog = createCatalog([
  {
    id: 'acme',
    name: 'Acme',
    packages: [
      { ecosystem: 'go', name: 'acme.test/sdk' },
      { ecosystem: 'rubygems', name: 'acme' },
    ],
  },
]);

async function listed(files) {
  const source = { paths: Object.keys(files).sort(), read: (file) => files[file] };
  const { packages, warnings } = await readInventory(source, catalog);
  const lines = packages.map(
    ({ workspace, name, version, range, direct }) =>
      `${workspace} ${name} ${version ?? range ?? '?'}${direct ? '' : ' indirect'}`,
  );
  return [...lines.sort(), ...warnings];
}

const dependency = (name, version = '') =>
  `<dependency><groupId>a.b</groupId><artifactId>${name}</artifactId>${version && `<version>${version}</version>`}</dependency>`;

test.each([
  [
    'go.mod with a major release, replacements and indirect modules',
    {
      'go.mod': `module shop
require a.test/one v1.0.0
require (
  acme.test/sdk/v7 v7.1.0 // indirect
  a.test/two v0.0.0-20240101120000-abcdef123456
  // a.test/old v1.0.0
  a.test/deep v1.0.0 // indirect
  a.test/local v1.0.0
)
replace a.test/one => a.test/fork v1.5.0
replace (
  a.test/local v1.0.0 => ../local
)`,
    },
    [
      '. a.test/local ?',
      '. a.test/one 1.5.0',
      '. a.test/two 0.0.0-20240101120000-abcdef123456',
      '. acme.test/sdk 7.1.0 indirect',
    ],
  ],
  [
    'a gemspec, and a lockfile with platforms',
    {
      'shop.gemspec': "  spec.add_runtime_dependency('native', '>= 1')\n  # spec.add_dependency 'old'",
      Gemfile: "gemspec\ngem 'free', require: false",
      'Gemfile.lock': 'GEM\n  specs:\n    acme (2.0.0)\n    native (1.4.2-x86_64-linux)\n      acme (>= 1)\n',
    },
    ['. acme 2.0.0 indirect', '. free ?', '. native 1.4.2'],
  ],
  [
    "a Maven module with its parent's versions",
    {
      'pom.xml': `<project><properties><v>3.0</v></properties><dependencyManagement>${dependency('one', `\${v}`)}</dependencyManagement></project>`,
      'app/pom.xml': `<project>${dependency('one')}<!-- ${dependency('old')} -->${dependency('two', '[1.2,2)')}</project>`,
    },
    ['. a.b:one 3.0', 'app a.b:one 3.0', 'app a.b:two [1.2,2)'],
  ],
  [
    'a Gradle script in Groovy',
    {
      'build.gradle': `ext.oneVersion = '2.1.0'
dependencies {
  implementation "a.b:one:\${oneVersion}"
  api group: 'a.b', name: 'two', version: '1.+'
  implementation 'a.b:managed'
  implementation project(':core') // 'a.b:old:1'
}`,
    },
    ['. a.b:managed ?', '. a.b:one 2.1.0', '. a.b:two 1.+'],
  ],
  [
    'a Gradle version catalog',
    {
      'gradle/libs.versions.toml': `[versions]
two = "2.0.0"
[libraries]
one = "a.b:one:1.0.0"
two = { module = "a.b:two", version.ref = "two" }
three = { group = "a.b", name = "three", version = { strictly = "3.0.0" } }`,
    },
    ['. a.b:one 1.0.0', '. a.b:three 3.0.0', '. a.b:two 2.0.0'],
  ],
  [
    'a project file with properties and child elements, and packages.config',
    {
      'a/A.csproj': `<Project><PropertyGroup><V>4.0.1</V></PropertyGroup><ItemGroup>
<PackageReference Include="One" Version="$(V)" />
<PackageReference Include="Two"><Version>[2.0.0]</Version></PackageReference>
<PackageReference Include="Three" Version="3.*" /></ItemGroup></Project>`,
      'b/packages.config': '<packages><package id="One" version="1.0.0" /></packages>',
    },
    ['a one 4.0.1', 'a three 3.*', 'a two 2.0.0', 'b one 1.0.0'],
  ],
  [
    'a Cargo workspace with a renamed crate and a target',
    {
      'Cargo.toml': '[workspace.dependencies]\npay = { package = "acme-pay", version = "0.4" }',
      'app/Cargo.toml': '[dependencies]\npay.workspace = true\n[target."cfg(unix)".dependencies]\none = "1"',
    },
    ['app acme-pay 0.4', 'app one 1'],
  ],
  [
    'a broken lockfile beside a sound manifest',
    { 'composer.json': '{"require": {"Acme/Pay": "^2.1", "ext-json": "*"}}', 'composer.lock': '{"packages": [' },
    ['. acme/pay ^2.1', expect.stringMatching(/^Cannot read composer\.lock/)],
  ],
])('%s', async (_, files, expected) => expect(await listed(files)).toEqual(expected));
