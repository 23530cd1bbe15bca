// Which releases of the repository's SDKs are worth comparing with the installed ones.

import type { Inventory } from '../../inventory/inventory.ts';
import { packageSystemOf } from '../../languages/languages.ts';
import type { Validators } from '../../net/http.ts';
import type { PackageRelease } from '../../net/package-index.ts';
import type { Upstreams } from '../../net/upstreams.ts';
import { isWatchedOnDemand } from '../../providers/catalog.ts';
import { isWatchable, packageKey } from '../../providers/package-names.ts';
import { providerIdFor } from '../../providers/provider-id.ts';
import { isPrereleaseVersion, mayBreak } from '../check/relevance.ts';
import { type Sdk, versionOrder } from '../pull/coverage.ts';
import { type KeptReading, REQUEST_LIMIT_MS, type ReadingOptions, readKept } from './readings.ts';

/** How far back to look for what the code may still use although the installed release has lost it. */
const HISTORY = { milliseconds: 2 * 365 * 86_400_000, majors: 5 };

type Release = Pick<PackageRelease, 'version' | 'publishedAt'>;

interface Releases {
  /** Oldest first, without prereleases. */
  stable: Release[];
  latest?: string;
  validators: Validators;
}

/** One release of a package, and the workspaces that have it. */
export interface InstalledSdk extends Sdk {
  workspaces: string[];
}

export interface SdkReading extends Omit<KeptReading<unknown>, 'content'> {
  sdk: InstalledSdk;
  /** Where its releases are listed. */
  origin?: string;
  /** Absent where the registry could not be read. */
  latest?: string;
  /** A release from well before the installed one. */
  earlier?: string;
}

/** The providers' packages that the repository itself depends on, and those that are `named`. */
export function installedSdks({ packages, providers }: Inventory, named: readonly string[] = []): InstalledSdk[] {
  const sdks = new Map<string, InstalledSdk>();
  for (const found of packages.filter(({ direct }) => direct)) {
    const { ecosystem, name, workspace } = found;
    const owner = providers.find(({ id }) => id === found.provider);
    const isNamed = named.some((each) => packageKey(ecosystem, each) === packageKey(ecosystem, name));
    const isSdk = owner && (!isWatchable(ecosystem) || isWatchedOnDemand(owner, found));
    if (!isSdk && !isNamed) continue;
    const version = found.version ?? packageSystemOf(ecosystem).versioning.floor(found.range ?? '');
    const key = `${ecosystem} ${name} ${version}`;
    const workspaces = [...(sdks.get(key)?.workspaces ?? []), workspace];
    sdks.set(key, { provider: owner?.id ?? providerIdFor(name), ecosystem, name, version, workspaces });
  }
  return [...sdks.values()];
}

/** The oldest release within `HISTORY`, and at least the last of the previous major. `before` is oldest first. */
export function earlierRelease(before: readonly Release[], installed: Release): string | undefined {
  const endsMajor = ({ version }: Release, index: number) =>
    mayBreak({ from: version, to: (before[index + 1] ?? installed).version });
  const lastOfMajors = before.filter(endsMajor).slice(-HISTORY.majors);
  const horizon = Date.parse(installed.publishedAt ?? '') - HISTORY.milliseconds;
  const isRecent = ({ publishedAt = '' }: Release) => !(Date.parse(publishedAt) < horizon);
  return (lastOfMajors.find(isRecent) ?? lastOfMajors.at(-1) ?? before.find(isRecent))?.version;
}

async function listReleases(ecosystem: 'npm' | 'pypi', name: string, upstreams: Upstreams, copy?: Releases) {
  const request = { validators: copy?.validators, signal: AbortSignal.timeout(REQUEST_LIMIT_MS) };
  const { releases, tags, answer } = await upstreams[ecosystem].list(name, request);
  if (copy && answer.notModified) return copy;
  const compare = versionOrder(ecosystem);
  const stable = releases
    .filter(({ version }) => !isPrereleaseVersion(version))
    .sort((a, b) => compare(a.version, b.version));
  const newest = stable.findLast(({ withdrawn }) => !withdrawn) ?? stable.at(-1);
  return {
    stable: stable.map(({ version, publishedAt }) => ({ version, publishedAt })),
    latest: tags.get('latest') ?? newest?.version,
    validators: answer.validators,
  };
}

export async function readSdk(
  sdk: InstalledSdk,
  options: ReadingOptions & { upstreams: Upstreams },
): Promise<SdkReading> {
  const { ecosystem, name, version } = sdk;
  const { upstreams } = options;
  if (!isWatchable(ecosystem) || !version) return { sdk };
  const origin = await upstreams[ecosystem].originOf(name);
  const { content, ...reading } = await readKept<Releases>([origin], options, (copy) =>
    listReleases(ecosystem, name, upstreams, copy),
  );
  const { stable = [], latest } = content ?? {};
  const compare = versionOrder(ecosystem);
  const before = stable.filter((release) => compare(release.version, version) < 0);
  const installed = stable[before.length] ?? { version };
  return { sdk, origin, ...reading, latest, earlier: earlierRelease(before, { ...installed, version }) };
}
