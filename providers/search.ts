import type { Provider } from '../schema/provider.ts';
import { ECOSYSTEMS } from '../schema/vocabulary.ts';
import type { Catalog } from './catalog.ts';

/** The provider whose id, package or host is the query, or else all that mention it. */
export function searchCatalog(catalog: Catalog, query: string): Provider[] {
  const wanted = query.trim().toLowerCase();
  const exact =
    catalog.byId(wanted) ??
    ECOSYSTEMS.map((ecosystem) => catalog.byPackage(ecosystem, query.trim())).find(Boolean) ??
    catalog.byHost(wanted);
  if (exact) return [exact];
  return catalog.providers.filter(({ id, name, packages, hosts }) =>
    [id, name, ...packages.map(({ name }) => name), ...hosts].some((text) => text.toLowerCase().includes(wanted)),
  );
}
