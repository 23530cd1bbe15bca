import { foldersAbove } from '../checkout/files.ts';
import type { InstalledPackage, Inventory } from '../inventory/inventory.ts';
import { normalName } from '../providers/package-names.ts';
import type { Ecosystem } from '../schema/provider.ts';

/** The copy of a package that a file gets: that of the nearest workspace above it, or else the only one there is. */
export function packageAt(
  inventory: Inventory,
  ecosystem: Ecosystem,
  name: string,
  file: string,
): InstalledPackage | undefined {
  const wanted = normalName(ecosystem, name);
  const rank = ({ alias, direct }: InstalledPackage) =>
    Number(alias !== undefined && alias !== wanted) + 2 * Number(!direct);
  const copies = inventory.packages
    .filter((found) => found.ecosystem === ecosystem && (found.name === wanted || found.alias === wanted))
    .sort((a, b) => rank(a) - rank(b));
  for (const folder of foldersAbove(file)) {
    const nearest = copies.find(({ workspace }) => workspace === folder);
    if (nearest) return nearest;
  }
  return new Set(copies.map(({ version, range }) => version ?? range)).size === 1 ? copies[0] : undefined;
}

/** The folder of the nearest manifest above a file. */
export function workspaceOf({ packages }: Inventory, file: string): string {
  return foldersAbove(file).find((folder) => packages.some(({ workspace }) => workspace === folder)) ?? '.';
}

/** The catalog's account of the provider's SDKs that a file can use, each with its installed copy. */
export function sdksAt(inventory: Inventory, provider: string, ecosystem: Ecosystem, file: string) {
  const known = inventory.providers.find(({ id }) => id === provider)?.packages ?? [];
  return known.flatMap((sdk) => {
    const installed = sdk.ecosystem === ecosystem && packageAt(inventory, ecosystem, sdk.name, file);
    return installed ? [{ sdk, installed }] : [];
  });
}
