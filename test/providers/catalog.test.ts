import { describe, expect, it } from 'vitest';
import { packagePath } from '../../platform/package-path.ts';
import {
  createCatalog,
  loadCatalog,
  providerFolders,
  relatedPackagesOf,
  settingPrefixesOf,
} from '../../providers/catalog.ts';
import { readProviderFolder } from '../../providers/folder.ts';
import { moduleOf } from '../../providers/package-names.ts';
import { searchCatalog } from '../../providers/search.ts';
import { loadCollector } from '../../watcher/load-collector.ts';
import { temporaryFolder } from '../support/folders.ts';

const builtIn = await loadCatalog();
const withFiles = (files) => loadCatalog({ folders: [temporaryFolder(files)] });

describe('the built-in catalog', () => {
  it('is its validated files, at least 80 of them', () => {
    const files = readProviderFolder(packagePath('providers', 'catalog')).map(({ file, ...provider }) => provider);
    expect(files.length).toBeGreaterThanOrEqual(80);
    expect(builtIn.providers).toEqual(createCatalog(files).providers);
  });

  it.each(builtIn.providers)('gives $id sources that their collectors accept', async ({ sources }) => {
    expect(sources).not.toHaveLength(0);
    for (const { kind, location, options = {} } of sources) {
      const collector = await loadCollector(kind);
      expect(collector.location.parse(location)).toBe(location);
      expect(collector.options.parse(options)).toMatchObject(options);
    }
  });

  it('gives each package and host to one provider, and each changelog to a package of its own', () => {
    for (const { id, packages, hosts, sources } of builtIn.providers) {
      const named = [
        ...packages,
        ...relatedPackagesOf(builtIn.byId(id)),
        ...sources.flatMap(({ options }) => options?.package ?? []),
      ];
      for (const { ecosystem, name } of named) expect(builtIn.byPackage(ecosystem, name)?.id).toBe(id);
      for (const prefix of settingPrefixesOf(builtIn.byId(id))) expect(builtIn.bySetting(`${prefix}_KEY`)?.id).toBe(id);
      for (const host of hosts) expect(builtIn.byHost(host.replace('*', 'tenant'))?.id).toBe(id);
    }
  });

  it("can be polled within GitHub's 60 anonymous calls an hour, with some left for what has changed", () => {
    const sources = builtIn.providers.flatMap(({ sources }) => sources);
    const costly = sources.filter(
      ({ kind, location }) => kind === 'github' || /^github:|api\.github\.com\//.test(location),
    );
    expect(costly.length).toBeLessThanOrEqual(50);
    // In an hour in which every source is new or has changed, a glob also takes a list of files.
    expect(costly.length + costly.filter(({ location }) => /[*?]/.test(location)).length).toBeLessThanOrEqual(60);
  });

  it('has no address that holds a year, and so would stop changing', () => {
    const locations = builtIn.providers.flatMap(({ sources }) => sources.map(({ location }) => location));
    expect(locations.filter((location) => /\/20\d\d(?:\.md|\/)?$/.test(location))).toEqual([]);
  });

  it('has a header for every signature, and only known placeholders', () => {
    const known = ['id', 'type', 'timestamp', 'time', 'apiVersion', 'signature', 'body', 'url', 'fields'];
    for (const { webhooks = {} } of builtIn.providers) {
      const used = Array.from(JSON.stringify(webhooks).matchAll(/\{(\w+)\}/g), ([, name]) => name);
      expect(known).toEqual(expect.arrayContaining(used));
      expect(used.includes('signature')).toBe(webhooks.signature !== undefined);
    }
  });
});

describe('look-ups', () => {
  const catalog = createCatalog([
    { id: 'acme', name: 'Acme Pay', packages: [{ ecosystem: 'pypi', name: 'Acme_SDK' }], hosts: ['*.acme.test'] },
    { id: 'mail', name: 'Mail', hosts: ['mail.acme.test', '*.eu.acme.test'] },
  ]);

  it('treats the spellings of a PyPI name alike, and ecosystems apart', () => {
    expect(catalog.byPackage('pypi', 'acme.sdk')?.id).toBe('acme');
    expect(catalog.byPackage('npm', 'Acme_SDK')).toBeUndefined();
    expect(moduleOf(catalog.byId('acme').packages[0])).toBe('acme_sdk');
  });

  it('prefers the most exact host', () => {
    const hosts = ['A.acme.test', 'mail.acme.test', 'a.eu.acme.test', 'acme.test', 'notacme.test'];
    expect(hosts.map((host) => catalog.byHost(host)?.id)).toEqual(['acme', 'mail', 'mail', undefined, undefined]);
  });

  it('makes a source of each package', () => {
    expect(catalog.byId('acme').sources).toEqual([{ kind: 'pypi', location: 'acme-sdk' }]);
  });

  it('knows related packages, regions and settings, and watches no secondary package from the start', () => {
    const { byPackage, byHost, bySetting, byId } = createCatalog([
      { id: 'cloud', name: 'Cloud', relatedPackages: { npm: ['@cloud/*'] }, hosts: ['queue.*.cloud.test'] },
      {
        id: 'cloud-ai',
        name: 'Cloud AI',
        packages: [
          { ecosystem: 'npm', name: '@cloud/ai', secondary: true },
          { ecosystem: 'go', name: 'cloud.test/ai' },
        ],
        hosts: ['*-ai.cloud.test'],
      },
    ]);
    const ids = (found) => found.map((provider) => provider?.id);
    const expected = ['cloud', 'cloud-ai', undefined];
    expect(ids(['@cloud/queue', '@cloud/ai', '@cloudy/ai'].map((name) => byPackage('npm', name)))).toEqual(expected);
    expect(ids(['queue.eu-1.cloud.test', 'eu-ai.cloud.test', 'files.eu-1.cloud.test'].map(byHost))).toEqual(expected);
    expect(ids(['CLOUD_API_KEY', 'CLOUD_AI_KEY', 'CLOUDY_KEY'].map(bySetting))).toEqual(expected);
    expect(byPackage('go', 'cloud.test/ai/v3')?.id).toBe('cloud-ai');
    expect(byId('cloud-ai').sources).toEqual([]);
  });

  it('searches names, packages and hosts', () => {
    const ids = (query) => searchCatalog(catalog, query).map(({ id }) => id);
    expect(['PAY', 'acme', 'cme.te', 'x.acme.test', 'constructor'].map(ids)).toEqual([
      ['acme'],
      ['acme'],
      ['acme', 'mail'],
      ['acme'],
      [],
    ]);
  });
});

describe("a user's folder", () => {
  it('adds providers and replaces built-in ones whole', async () => {
    const catalog = await withFiles({
      'acme.yml':
        '\ufeffname: Acme \r\npackages:\r\n  - { ecosystem: npm, name: acme, apiVersions: { 1.0.0: 2024-01-01 } }\r\n',
      'stripe.yaml': 'name: Our Stripe\nhosts: [pay.example.test]',
      'README.md': 'Ours.',
      '.#acme.yaml': ':',
    });
    expect(catalog.byId('acme').packages[0].apiVersions).toEqual({ '1.0.0': '2024-01-01' });
    expect(catalog.byHost('pay.example.test').name).toBe('Our Stripe');
    expect(catalog.byPackage('npm', 'stripe')).toBeUndefined();
    expect(catalog.providers).toHaveLength(builtIn.providers.length + 1);
  });

  it.each([
    ['acme.yaml', 'name: Acme\nhost: [a.test]', /acme\.yaml is not valid.*host/],
    ['acme.yaml', 'name: Acme\nhosts: ["https://a.test"]', /hosts\.0: must be a lower-case host/],
    ['acme.yaml', 'name: [', /Cannot read .*acme\.yaml/],
    ['acme.yaml', `name: ${'x'.repeat(300_000)}`, /limit of 256 KiB/],
    ['acme.yaml', 'name: Acme\nerror: &a [*a]', /Cannot read .*acme\.yaml/],
    ['My Acme.yaml', 'name: Acme', /The name of .*My Acme\.yaml/],
  ])('names the file and the fault: %#', async (name, text, message) => {
    await expect(withFiles({ [name]: text })).rejects.toThrow(message);
  });

  it('is HEADWATER_PROVIDERS, or else under the data folder', () => {
    expect(providerFolders('/data', {})).toEqual(['/data/providers']);
    expect(providerFolders('/data', { HEADWATER_PROVIDERS: '/own' })).toEqual(['/own']);
  });
});
