import type { Provider } from '../schema/provider.ts';
import type { Catalog } from './catalog.ts';

/** The provider whose id, package or host is the query, or else all that mention it. */
export function searchCatalog(catalog: Catalog, query: string): Provider[] {
  const wanted = query.trim().toLowerCase();
  const exact =
    catalog.byId(wanted) ??
    catalog.byPackage('npm', wanted) ??
    catalog.byPackage('pypi', wanted) ??
    catalog.byHost(wanted);
  if (exact) return [exact];
  return catalog.providers.filter(({ id, name, packages, hosts }) =>
    [id, name, ...packages.map(({ name }) => name), ...hosts].some((text) => text.toLowerCase().includes(wanted)),
  );
}
