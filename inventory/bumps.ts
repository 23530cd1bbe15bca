import { ecosystemOf, packageSystemOf } from '../languages/languages.ts';
import type { InstalledPackage } from '../languages/packages.ts';
import { sdksAt } from '../languages/packages.ts';
import { apiVersionOf } from '../languages/versions.ts';
import { isWatchable } from '../providers/package-names.ts';
import type { Bump, FileLine, Inventory } from './inventory.ts';

/** Every package and API version that differs, once for each pair of versions. A direct downgrade is listed too. */
export function bumpsBetween(before: Inventory, after: Inventory): Bump[] {
  return [...packageBumps(before, after), ...apiVersionBumps(before, after)];
}

/** With no lockfile, the lowest version of a range stands for it. */
function versionOf({ ecosystem, version, range }: InstalledPackage): string | undefined {
  return version ?? packageSystemOf(ecosystem).versioning.floor(range ?? '');
}

/** The earlier versions of the same thing: those in the same place, or else, as after a move, those that are gone. */
function predecessor<Item>(
  item: Item,
  earlier: Item[],
  later: Item[],
  place: (item: Item) => string,
  version: (item: Item) => string | undefined,
) {
  const here = (items: Item[]) => items.filter((other) => place(other) === place(item));
  if (here(earlier).some((other) => version(other) === version(item))) return undefined;
  const moved = earlier.filter((other) => !later.some((kept) => place(kept) === place(other)));
  const candidates = here(earlier).length > 0 ? here(earlier) : moved;
  const gone = candidates.find((other) => !here(later).some((kept) => version(kept) === version(other)));
  return gone && version(gone);
}

function packageBumps(before: Inventory, after: Inventory): Bump[] {
  const bumps = new Map<string, Bump & { kind: 'package' }>();
  for (const found of after.packages.filter(({ ecosystem }) => isWatchable(ecosystem))) {
    const { ecosystem, name, provider, workspace } = found;
    const copies = ({ packages }: Inventory) =>
      packages.filter((other) => other.name === name && other.ecosystem === ecosystem);
    const place = ({ workspace, alias, direct }: InstalledPackage) => `${workspace} ${alias} ${direct}`;
    const from = predecessor(found, copies(before), copies(after), place, versionOf);
    const to = versionOf(found);
    if (!from || !to) continue;
    // An older copy that appears deep in the tree is another package's choice, not a downgrade.
    const order = packageSystemOf(ecosystem).versioning.compare(from, to);
    if (order === 0 || (order > 0 && !found.direct)) continue;
    const key = [ecosystem, name, from, to].join(' ');
    const bump = bumps.get(key) ?? { kind: 'package', ecosystem, name, from, to, provider, workspaces: [] };
    bumps.set(key, { ...bump, workspaces: [...new Set([...bump.workspaces, workspace])] });
  }
  return [...bumps.values()];
}

interface Sent extends FileLine {
  provider: string;
  version?: string;
  pinned: boolean;
}

/** A client that loses its pin moves to its SDK's own version. */
function versionsSent(inventory: Inventory): Sent[] {
  const defaults = inventory.unpinnedClients.map((client) => {
    const sdks = sdksAt(inventory, client.provider, ecosystemOf(client.file), client.file);
    const found = sdks.find(({ sdk }) => sdk.apiVersions);
    const release = found && versionOf(found.installed);
    return { ...client, pinned: false, version: found && release ? apiVersionOf(found.sdk, release).sends : undefined };
  });
  return [...inventory.pins.map((pin) => ({ ...pin, pinned: true })), ...defaults];
}

function apiVersionBumps(before: Inventory, after: Inventory): Bump[] {
  const [earlier, later] = [versionsSent(before), versionsSent(after)];
  const bumps = new Map<string, Bump & { kind: 'apiVersion' }>();
  for (const sent of later) {
    const { provider, version: to, file, line } = sent;
    // From one SDK default to another is the package's bump.
    const own = (all: Sent[]) => all.filter((other) => other.provider === provider);
    const comparable = own(earlier).filter(({ pinned }) => pinned || sent.pinned);
    const from = predecessor(
      sent,
      comparable,
      own(later),
      ({ file }) => file,
      ({ version }) => version,
    );
    if (!from || !to) continue;
    const key = [provider, from, to].join(' ');
    const bump = bumps.get(key) ?? { kind: 'apiVersion', provider, from, to, places: [] };
    bumps.set(key, { ...bump, places: [...bump.places, { file, line }] });
  }
  return [...bumps.values()];
}
