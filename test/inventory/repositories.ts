import { execFileSync } from 'node:child_process';
import { readInventory } from '../../inventory/read.ts';
import { createCatalog } from '../../providers/catalog.ts';

export const catalog = createCatalog([
  {
    id: 'acme',
    name: 'Acme',
    packages: [
      { ecosystem: 'npm', name: 'acme', apiVersions: { '2.0.0': '2024-01-01', '3.0.0': '2025-01-01.fir' } },
      {
        ecosystem: 'pypi',
        name: 'Acme_SDK',
        module: 'acme',
        apiVersions: { '7.0.0': '2024-01-01', '8.0.0': '2025-01-01.fir' },
      },
    ],
    hosts: ['api.acme.test'],
    apiVersion: {
      form: '####-##-##',
      header: 'Acme-Version',
      options: ['apiVersion', 'acme_version'],
      attributes: ['api_version'],
    },
    webhooks: { headers: { 'Acme-Signature': '{signature}' }, versionedAtProvider: true },
  },
  {
    id: 'shop',
    name: 'Shop',
    packages: [{ ecosystem: 'npm', name: '@shop/api' }],
    relatedPackages: { npm: ['@shop/*'] },
    hosts: ['*.shop.test'],
    basePath: '/admin',
    apiVersion: { form: '####-##', pathPrefix: '/api/' },
  },
]);

/** Of files held in memory. An object stands for its JSON. */
export function inventoryOf(files) {
  const read = (file) => (typeof files[file] === 'string' ? files[file] : JSON.stringify(files[file]));
  return readInventory({ paths: Object.keys(files).sort(), read }, catalog);
}

export function commitAll(dir) {
  const git = (...args) =>
    execFileSync(
      'git',
      ['-c', 'user.name=T', '-c', 'user.email=t@example.test', '-c', 'commit.gpgsign=false', ...args],
      { cwd: dir, stdio: 'pipe' },
    );
  git('init', '-q');
  git('add', '-A');
  git('commit', '-qm', 'State');
  return git;
}
