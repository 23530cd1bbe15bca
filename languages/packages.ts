import { foldersAbove } from '../checkout/files.ts';
import { normalName } from '../providers/package-names.ts';
import type { Ecosystem, Provider } from '../schema/provider.ts';

export interface InstalledPackage {
  ecosystem: Ecosystem;
  /** The registry's name. A PyPI name is normalised. */
  name: string;
  /** What code imports, where an npm alias gives the package another name. */
  alias?: string;
  /** The folder of the manifest, `.` at the root. */
  workspace: string;
  /** Exact, from a lockfile or a pin. Absent where only a range is known, or the package is not from a registry. */
  version?: string;
  /** As the manifest has it. */
  range?: string;
  /** Subresource Integrity of the npm tarball. Yarn 2 and later record none. */
  integrity?: string;
  /** SHA-256 of each file of the PyPI release that the lockfile accepts. */
  hashes?: string[];
  /** False where only another package needs it. */
  direct: boolean;
  /** The lockfile or manifest that gives the version or range; for an undeclared SDK, a file that imports it. */
  file: string;
  /** The catalog's id. */
  provider?: string;
}

/** The part of an inventory that says which packages a repository has. */
export interface Dependencies {
  packages: InstalledPackage[];
  providers: Provider[];
}

/** The copy of a package that a file gets: that of the nearest workspace above it, or else the only one there is. */
export function packageAt(
  inventory: Dependencies,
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

/** Tells the files that get their copy of a package from one of these workspaces, or may for all that is known. */
export function inWorkspaces(
  { packages, providers }: Dependencies,
  { ecosystem, name }: Pick<InstalledPackage, 'ecosystem' | 'name'>,
  workspaces: readonly string[],
): (file: string) => boolean {
  const copies = { packages: packages.filter((found) => found.name === normalName(ecosystem, name)), providers };
  return (file) => {
    const copy = packageAt(copies, ecosystem, name, file);
    return !copy || workspaces.includes(copy.workspace);
  };
}

/** The folder of the nearest manifest above a file. */
export function workspaceOf({ packages }: Dependencies, file: string): string {
  return foldersAbove(file).find((folder) => packages.some(({ workspace }) => workspace === folder)) ?? '.';
}

/** The catalog's account of the provider's SDKs that a file can use, each with its installed copy. */
export function sdksAt(inventory: Dependencies, provider: string, ecosystem: Ecosystem | undefined, file: string) {
  const known = inventory.providers.find(({ id }) => id === provider)?.packages ?? [];
  return known.flatMap((sdk) => {
    const installed = sdk.ecosystem === ecosystem && packageAt(inventory, ecosystem, sdk.name, file);
    return installed ? [{ sdk, installed }] : [];
  });
}
