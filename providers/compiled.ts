// The built-in catalog as the build writes it, so that no command parses its files.
import { packagePath } from '../platform/package-path.ts';
import type { Provider, ProviderFile } from '../schema/provider.ts';

export type IdentifiedFile = ProviderFile & Pick<Provider, 'id' | 'file'>;

/** The built-in files, as the build leaves them: validated, and in one JSON file. */
export function compiledCatalog(): string {
  return packagePath('dist', 'catalog.json');
}
