// One capture of a package on npm or PyPI: list its releases, plan the steps, and work through them.

import type { Listing, PackageRelease } from '../../../net/package-index.ts';
import { HeadwaterError } from '../../../platform/errors.ts';
import { sha256 } from '../../../platform/hash.ts';
import { soleItem } from '../../../platform/sole-item.ts';
import type { Citation } from '../../../schema/changespec.ts';
import type { SourceStep } from '../../../specs/draft.ts';
import { type Capture, workThroughBacklog } from './backlog.ts';
import { readingApart } from './compare.ts';
import { type History, historyOf } from './history.ts';
import { detourSteps, planSteps, type WantedVersions } from './plan.ts';
import type { ReleaseContext, ReleaseState, WatchedRegistry } from './state.ts';
import { withdrawalChanges } from './withdrawals.ts';

interface Settings extends WantedVersions {
  prereleases: boolean;
  ignore: string[];
}

function settingsOf({ source }: ReleaseContext, { clean }: WatchedRegistry): Settings {
  const since = source.since ? clean(source.since) : null;
  if (source.since && !since) {
    throw new HeadwaterError('input', `"since" must be a version of ${source.location}, not "${source.since}".`);
  }
  // A repository may also have a git URL or a folder installed, which no release can be compared with.
  const versions = (texts: string[] = []) => [...new Set(texts.flatMap((text) => clean(text) ?? []))].sort();
  const { prereleases = false, ignore, backfill } = source.options;
  return { since, installed: versions(source.installed), prereleases, ignore: versions(ignore), backfill };
}

const union = (a: readonly string[] = [], b: readonly string[] = []) => [...new Set([...a, ...b])];
const versionsOf = (releases: readonly Pick<PackageRelease, 'version'>[]) => releases.map(({ version }) => version);

/** The state after reading `listing`, with the new steps pending. */
function advance(before: ReleaseState | null, { releases }: Listing, history: History, settings: Settings) {
  const { drafted = [], pending = [], announced = [], archives = {} } = before ?? {};
  const kept = pending.flatMap((step) => {
    if (settings.ignore.includes(step.to)) return [];
    return settings.ignore.includes(step.from) ? (detourSteps(history, step, [...drafted, ...pending]) ?? []) : [step];
  });
  const memory = before && { ...before, planned: [...drafted, ...kept] };
  const added = planSteps(history, memory, settings);
  const times = releases.flatMap(({ publishedAt }) => publishedAt ?? []);
  return {
    known: union(before?.known, versionsOf(releases)),
    watchedFrom: before ? before.watchedFrom : times.sort().at(-1),
    since: settings.since,
    soleRelease: soleItem(history.followed)?.version ?? null,
    drafted,
    pending: [...kept, ...added],
    withdrawn: union(before?.withdrawn, versionsOf(releases.filter(({ withdrawn }) => withdrawn))),
    announced,
    archives,
  };
}

/** One step for all that was withdrawn since the last capture, or earlier if it is in use and no step will say so. */
async function withdrawalNotice(
  capture: Capture,
  ecosystem: WatchedRegistry,
  inUse: ReadonlySet<string>,
): Promise<SourceStep[]> {
  const { context, state, history, listed } = capture;
  const told = new Set([...state.announced, ...state.pending.map(({ to }) => to)]);
  const sound = new Set(context.state?.known);
  for (const version of context.state?.withdrawn ?? []) sound.delete(version);
  const releases = versionsOf(history.followed).flatMap((version) => {
    const release = listed.get(version);
    return release?.withdrawn && !told.has(version) && (sound.has(version) || inUse.has(version)) ? [release] : [];
  });
  const [lowest, highest] = [releases[0], releases.at(-1)];
  if (!lowest || !highest) return [];
  const name = context.source.location;
  const appliesTo = { packages: [{ ecosystem: ecosystem.id, name, to: lowest.version }] };
  const notice = await capture.tellWithdrawn(releases);
  return [{ name, from: null, to: highest.version, occurrence: ecosystem.withdrawnWord, appliesTo, ...notice }];
}

function save(context: ReleaseContext, state: ReleaseState, steps: SourceStep[], recheckIn?: number): Promise<void> {
  const baseline = Object.values(state.archives).map((citation) => citation.sha256);
  return context.commit({ state, baseline, steps, recheckIn });
}

/** Captures one package once. Throws for a release that cannot be read, after drafting all the others. */
export async function collectReleases(context: ReleaseContext, ecosystem: WatchedRegistry): Promise<void> {
  const { state: before, signal } = context;
  const name = context.source.location;
  const index = context.upstreams[ecosystem.id];
  const settings = settingsOf(context, ecosystem);
  const settingsHash = sha256(JSON.stringify(settings));
  const isPlanned = before?.settingsHash === settingsHash && before.soleRelease !== undefined;
  const idle = isPlanned && before.pending.length === 0 ? before : undefined;

  const listing = await index.list(name, { validators: idle?.validators, signal, ...readingApart(context) });
  const { answer } = listing;
  if (answer.notModified) return;
  if (listing.releases.length === 0) {
    throw new HeadwaterError('unavailable', `${answer.url} lists no release of ${name}.`);
  }
  const facts = listing.releases.map(({ version, withdrawn }) => (withdrawn ? `${version} withdrawn` : version));
  const seen = { validators: answer.validators, settingsHash, releasesHash: sha256(facts.sort().join()) };
  if (idle?.releasesHash === seen.releasesHash) {
    const sameValidators = JSON.stringify(idle.validators) === JSON.stringify(seen.validators);
    return sameValidators ? undefined : save(context, { ...idle, ...seen }, []);
  }

  const listed = new Map(listing.releases.map((release) => [release.version, release]));
  const vanished = Object.keys(before?.archives ?? {}).flatMap((version) => (listed.has(version) ? [] : [{ version }]));
  const readable = [...listing.releases, ...vanished].filter(({ version }) => !settings.ignore.includes(version));
  const history = historyOf(readable, ecosystem, settings.prereleases);
  const state: ReleaseState = { ...advance(before, listing, history, settings), ...seen };
  const inUse = new Set([...settings.installed, ...versionsOf(history.followed.slice(-1))]);
  let cited: Citation | undefined;

  const capture: Capture = {
    context,
    state,
    history,
    index,
    listed,
    commit: (steps, recheckIn) => save(context, state, steps, recheckIn),
    async tellWithdrawn(releases) {
      if (releases.length === 0) return { changes: [], artifacts: [] };
      cited ??= await context.capture(answer.bytes, { url: answer.url, ...answer.validators });
      state.announced = union(state.announced, versionsOf(releases));
      const about = { name, word: ecosystem.withdrawnWord, listing: cited, inUse };
      return { changes: withdrawalChanges(releases, about), artifacts: [cited] };
    },
  };
  await capture.commit(await withdrawalNotice(capture, ecosystem, inUse));
  await workThroughBacklog(capture);
}
