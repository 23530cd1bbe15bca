// What the server has compared of the versions that a repository has, or may move to. Pure.

import type { Inventory } from '../../inventory/inventory.ts';
import type { OutsideService } from '../../inventory/services/services.ts';
import { packageSystemOf } from '../../languages/languages.ts';
import { compareNumbered } from '../../languages/versions.ts';
import { isWatchedOnDemand } from '../../providers/catalog.ts';
import { isWatchable, packageKey } from '../../providers/package-names.ts';
import type { Coverage } from '../../schema/findings.ts';
import type { Ecosystem } from '../../schema/provider.ts';
import type { CoveredRange } from '../../schema/resources/feed.ts';
import type { WatchedSource } from '../../schema/resources/watched.ts';
import { folded } from '../../text/names.ts';

const MOST_SIGNS_TOLD = 2;

export interface Sdk {
  provider: string;
  ecosystem: Ecosystem;
  name: string;
  /** With no lockfile, the lowest that its range allows. */
  version?: string;
}

/** The repository's packages that are a provider's, by the catalog or because the server watches them. */
export function sdksOf({ packages, providers }: Inventory, watched: readonly WatchedSource[]): Sdk[] {
  const sdks = new Map<string, Sdk>();
  for (const found of packages.filter(({ ecosystem }) => isWatchable(ecosystem))) {
    const { ecosystem, name, direct } = found;
    const source = watched.find(
      (each) => each.kind === ecosystem && packageKey(ecosystem, each.package ?? '') === packageKey(ecosystem, name),
    );
    const version = found.version ?? packageSystemOf(ecosystem).versioning.floor(found.range ?? '');
    const catalogued = providers.find((each) => each.id === found.provider && isWatchedOnDemand(each, found))?.id;
    // A copy that only another package needs is that package's concern, where the repository has its own.
    const isShadowed =
      !direct && packages.some((own) => own.direct && own.ecosystem === ecosystem && own.name === name);
    const provider = isShadowed ? undefined : ((direct ? source?.provider : undefined) ?? catalogued);
    if (provider) sdks.set(`${ecosystem} ${name} ${version}`, { provider, ecosystem, name, version });
  }
  return [...sdks.values()];
}

export function versionOrder(ecosystem: Ecosystem): (a: string, b: string) => number {
  const { isVersion, compare } = packageSystemOf(ecosystem).versioning;
  return (a, b) => (isVersion(a) && isVersion(b) ? compare(a, b) : compareNumbered(a, b));
}

export function rangesOf({ ecosystem, name }: Pick<Sdk, 'ecosystem' | 'name'>, ranges: readonly CoveredRange[]) {
  return ranges.filter((range) => packageKey(range.ecosystem, range.name) === packageKey(ecosystem, name));
}

function packageCoverage(sdk: Sdk, all: readonly CoveredRange[]): Pick<Coverage, 'covered' | 'reason'> {
  const { ecosystem, name, version } = sdk;
  if (!version)
    return {
      covered: false,
      reason: `Nothing says which release of ${name} is installed. Pin it, or commit a lockfile.`,
    };
  const compare = versionOrder(ecosystem);
  const ranges = rangesOf(sdk, all).sort((a, b) => compare(a.from, b.from));
  const ahead = ranges.filter(({ to }) => compare(to, version) >= 0);
  if (ahead.length === 0) return { covered: false, reason: `The server has not compared ${name} ${version} yet.` };
  const holes: string[] = [];
  let reached = version;
  for (const { from, to } of ahead) {
    if (compare(from, reached) > 0) holes.push(`${reached} → ${from}`);
    if (compare(to, reached) > 0) reached = to;
  }
  if (holes.length > 0) return { covered: false, reason: `No spec covers ${name} ${holes.join(', ')}.` };
  const span = reached === version ? `up to ${version}` : `from ${version} to ${reached}`;
  return { covered: true, reason: `${name} is compared ${span}.` };
}

function watchCoverage(provider: string, watched: readonly WatchedSource[]): Pick<Coverage, 'covered' | 'reason'> {
  const own = watched.filter((source) => source.provider === provider);
  const stalled = own.filter(({ health }) => health === 'failing' || health === 'paused');
  if (own.length === 0) return { covered: false, reason: `The server watches no source of ${provider}.` };
  if (stalled.length > 0) {
    const which = [...new Set(stalled.map(({ kind, health }) => `${kind} is ${health}`))].join(', ');
    return { covered: false, reason: `The server is not capturing all of ${provider}'s sources: ${which}.` };
  }
  return own.some(({ lastSuccessAt }) => lastSuccessAt)
    ? { covered: true, reason: `The server watches ${provider}.` }
    : { covered: false, reason: `The server has not captured ${provider} yet.` };
}

export interface CoverageFacts {
  subscribed: readonly string[];
  /** The ids of the providers that the repository uses. */
  used: readonly string[];
  sdks: readonly Sdk[];
  ranges: readonly CoveredRange[];
  watched: readonly WatchedSource[];
}

export function coverageOf({ subscribed, used, sdks, ranges, watched }: CoverageFacts): Coverage[] {
  return [...new Set([...subscribed, ...used])].sort().flatMap((provider): Coverage[] => {
    if (!subscribed.includes(provider)) {
      const reason = `The repository uses ${provider} and does not subscribe to it. Run "headwater subscribe" again.`;
      return [{ provider, covered: false, reason }];
    }
    const packages = sdks
      .filter((sdk) => sdk.provider === provider)
      .map(({ provider: _, ...sdk }) => ({ provider, package: sdk, ...packageCoverage({ provider, ...sdk }, ranges) }));
    const watch = { provider, ...watchCoverage(provider, watched) };
    if (!watch.covered) return [watch, ...packages.filter(({ covered }) => covered)];
    return packages.length > 0 ? packages : [watch];
  });
}

/** An entry for each service that the catalog lacks, but for those that are `watched` under that name all the same. */
export function unknownServiceCoverage(
  services: readonly OutsideService[],
  watched: readonly string[] = [],
): Coverage[] {
  const names = new Set(watched.map(folded));
  return services
    .filter(({ id, isCatalogued }) => !isCatalogued && !names.has(id))
    .map(({ id, signs }) => {
      const places = signs
        .slice(0, MOST_SIGNS_TOLD)
        .map(({ name, file, line }) => `${name} in ${file}${line ? `:${line}` : ''}`);
      return { provider: id, covered: false, reason: `Headwater does not watch ${id} (${places.join(', ')}).`, signs };
    });
}
