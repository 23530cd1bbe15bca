// Checks what a person asks to watch before it reaches the store.

import type { Upstreams } from '../net/upstreams.ts';
import { webUrl } from '../net/urls.ts';
import { HeadwaterError } from '../platform/errors.ts';
import { giveWay } from '../platform/give-way.ts';
import { parseInput } from '../platform/validate.ts';
import { type Catalog, isWatchedOnDemand } from '../providers/catalog.ts';
import { normalName } from '../providers/package-names.ts';
import type { ProviderSource } from '../schema/provider.ts';
import type { NewSource, Source, SourceChange } from '../schema/resources/sources.ts';
import type { ReportedPackage } from '../schema/resources/subscriptions.ts';
import type { SourceKind } from '../schema/vocabulary.ts';
import type { Attribution } from '../store/database/database.ts';
import type { Store } from '../store/store.ts';
import { isPackageKind, type SourceMove, shownLocation } from '../store/watching/addresses.ts';
import type { SourceRequest, SourceSettings } from '../store/watching/sources.ts';
import { loadCollector } from './load-collector.ts';
import { checkSchedule, DEFAULT_SCHEDULE, nextRun } from './schedule.ts';

export const DEFAULT_SETTINGS: SourceSettings = {
  options: {},
  schedule: DEFAULT_SCHEDULE,
  since: null,
  installed: [],
  paused: false,
};

async function checkSettings(kind: SourceKind, { schedule, options, since }: SourceChange): Promise<void> {
  const collector = await loadCollector(kind);
  if (schedule !== undefined) checkSchedule(schedule);
  if (options) parseInput(collector.options, options, `The options object of the ${kind} source`);
  if (since && collector.since) parseInput(collector.since, since, `The "since" of the ${kind} source`);
}

/** The source with its location in its canonical spelling. Throws if anything about it is wrong. */
export async function checkSource(source: NewSource, { http }: Upstreams): Promise<NewSource> {
  const collector = await loadCollector(source.kind);
  const location = parseInput(collector.location, source.location, `The location of the ${source.kind} source`);
  await checkSettings(source.kind, source);
  if (webUrl(location)) await http.check(location);
  return { ...source, location };
}

function requestFor({ provider, kind, location, ...wanted }: NewSource & { installed?: string[] }): SourceRequest {
  return { identity: { provider, kind, location }, wanted, defaults: DEFAULT_SETTINGS, nextRun };
}

/** Gives its id, and is safe to repeat. The source has been through `checkSource`. */
export async function watchSource(store: Store, source: NewSource, act: Attribution): Promise<string> {
  const { inherited: inherit } = await loadCollector(source.kind);
  return store.sources.ensure({ ...requestFor(source), inherit }, act);
}

/** Checks every source before it watches any. */
export async function watchAll(
  { store, upstreams }: { store: Store; upstreams: Upstreams },
  sources: readonly NewSource[],
  act: Attribution,
): Promise<Source[]> {
  const watched: Source[] = [];
  for (const source of await Promise.all(sources.map((source) => checkSource(source, upstreams)))) {
    // The catalog has hundreds, and requests are answered in between.
    await giveWay();
    const id = await watchSource(store, source, act);
    watched.push(shownSource(await store.sources.get(id)));
  }
  return watched;
}

/** Without the credentials that its location may hold. */
export function shownSource<Shown extends Source>(source: Shown): Shown {
  return { ...source, location: shownLocation(source.location) };
}

/** Undefined for the address as it is shown, so that sending that back cannot drop its credentials. */
async function moveOf(
  source: Source,
  wanted: string | undefined,
  upstreams: Upstreams,
): Promise<SourceMove | undefined> {
  if (wanted === undefined || wanted === shownLocation(source.location)) return undefined;
  const { provider, kind } = source;
  const { moved: carry } = await loadCollector(kind);
  if (!carry) throw new HeadwaterError('input', `A package has no address to change. Watch ${kind}:${wanted} instead.`);
  const { location } = await checkSource({ provider, kind, location: wanted }, upstreams);
  return { location, carry };
}

export async function changeSource(
  { store, upstreams }: { store: Store; upstreams: Upstreams },
  id: string,
  { location, ...settings }: SourceChange,
  act: Attribution,
): Promise<void> {
  const source = await store.sources.get(id);
  await checkSettings(source.kind, settings);
  await store.sources.update(id, { ...settings, move: await moveOf(source, location, upstreams) }, nextRun, act);
}

/** A subscriber can name any package in a provider's scope, and must not be able to add sources without end. */
const MOST_SOURCES_OF_PROVIDER = 100;

/** The provider's own sources, then its secondary and related packages that the repository has. */
async function catalogSources(
  catalog: Catalog,
  id: string,
  installed: readonly ReportedPackage[],
): Promise<ProviderSource[]> {
  const provider = catalog.byId(id);
  if (!provider) return [];
  const sources = [...provider.sources];
  for (const each of installed) {
    if (catalog.byPackage(each.ecosystem, each.name) !== provider || !isWatchedOnDemand(provider, each)) continue;
    const kind = each.ecosystem;
    const { data: location } = (await loadCollector(kind)).location.safeParse(each.name);
    const isNew = !sources.some((source) => source.kind === kind && source.location === location);
    if (location && isNew) sources.push({ kind, location });
  }
  return sources;
}

/** A package that only a repository brought in is followed from now on, and backfilled only from installed versions. */
function withoutOwnBackfill<Listed extends Pick<NewSource, 'kind' | 'options'>>(source: Listed): Listed {
  return isPackageKind(source.kind) ? { ...source, options: { ...source.options, backfill: 'installed' } } : source;
}

/** Watches the catalog's sources for these providers, and backfills from what a repository has installed. */
export async function watchForRepository(
  { store, catalog }: { store: Store; catalog: Catalog },
  providers: readonly string[],
  installed: readonly ReportedPackage[],
  act: Attribution,
): Promise<void> {
  for (const provider of providers) {
    const watched = await store.sources.list(provider);
    const isWatched = (source: Pick<NewSource, 'kind' | 'location'>) =>
      watched.some(({ kind, location }) => kind === source.kind && location === source.location);
    // What an admin has set on a source stays as it is.
    const sources = [
      ...watched.map(({ kind, location }) => ({ kind, location })),
      ...(await catalogSources(catalog, provider, installed))
        .filter((source) => !isWatched(source))
        .slice(0, Math.max(0, MOST_SOURCES_OF_PROVIDER - watched.length))
        .map(withoutOwnBackfill),
    ];
    for (const source of sources) {
      const versions = installed.filter(
        ({ ecosystem, name }) => ecosystem === source.kind && normalName(ecosystem, name) === source.location,
      );
      const request = requestFor({ ...source, provider, installed: versions.map(({ version }) => version) });
      await store.sources.ensureUnlessLeft(request, act);
    }
  }
}
