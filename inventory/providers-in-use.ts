// Which of the catalog's providers a repository uses. Pure.
import { hasWords } from '../languages/code-text.ts';
import { isTestFile } from '../languages/languages.ts';
import type { Catalog } from '../providers/catalog.ts';
import type { Provider } from '../schema/provider.ts';
import type { Inventory } from './inventory.ts';
import type { ImportedSdk } from './sdk-imports.ts';
import { domainNameOf } from './services/naming.ts';

type Signs = Pick<Inventory, 'packages' | 'hosts' | 'credentials' | 'webhooks' | 'mentions'>;

/** An SDK that only a build tool needs, or a host that only a test names, is no reason to follow a provider. */
export function providersInUse(catalog: Catalog, signs: Signs, imported: ImportedSdk[]): Provider[] {
  const { packages, hosts, credentials, webhooks, mentions } = signs;
  const direct = packages.filter(({ direct }) => direct);
  // Such as `hooks.acme.com`, where the catalog lists only the API's own host.
  const namesakes = hosts.filter(({ isApi }) => isApi).map((use) => ({ ...use, provider: domainNameOf(use.host) }));
  const inCode = [...imported, ...hosts, ...namesakes, ...credentials, ...webhooks.filter(({ named }) => named)];
  const shown = new Set(
    [...direct, ...inCode.filter(({ provider, file }) => provider && !isTestFile(file))].map(
      ({ provider }) => provider,
    ),
  );

  // A wrapper that the catalog lacks counts when it brings the SDK with it, or the code has a key for the provider.
  const isWrapped = (id: string) =>
    (mentions.includes(`${id.toUpperCase().replaceAll('-', '_')}_API_KEY`) ||
      packages.some(({ provider }) => provider === id)) &&
    direct.some(({ name }) => hasWords(name, id));
  return catalog.providers.filter(({ id }) => shown.has(id) || isWrapped(id));
}
