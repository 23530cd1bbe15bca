// Decides which pairs of releases to compare. Pure, and the same for every ecosystem.
import type { History, PlannedRelease, VersionPair } from './history.ts';

/** What earlier captures saw and planned. */
export interface ReleaseMemory {
  /** Every version that was ever listed, so that one that vanishes and returns is no news. */
  known: readonly string[];
  /** The latest publication time in the first listing. */
  watchedFrom?: string;
  /** The `since` that has been planned for. */
  since: string | null;
  /** Drafted or still pending. */
  planned: readonly VersionPair[];
}

/** Versions here are spelled canonically. */
export interface WantedVersions {
  since: string | null;
  installed: readonly string[];
  /** With `installed`, a first watch drafts nothing for its own sake. */
  backfill?: 'recent' | 'installed';
}

const FIRST_WATCH_RELEASES = 3;
/** A repository this few releases behind gets a step for each. */
const NEAR_RELEASES = 8;
/** A bridge over more major versions than this takes several in each step. */
const MOST_MAJOR_STEPS = 16;

function includesPair(pairs: readonly VersionPair[], { from, to }: VersionPair): boolean {
  return pairs.some((pair) => pair.from === from && pair.to === to);
}

/** The followed releases above `after`, up to the present. */
function ahead({ followed, present, compare }: History, after: string | undefined): string[] {
  const versions = followed.map(({ version }) => version);
  const upToPresent = present ? versions.slice(0, versions.indexOf(present) + 1) : [];
  return upToPresent.slice(after ? upToPresent.findLastIndex((version) => compare(version, after) <= 0) + 1 : 0);
}

/** The releases that get a step of their own in this capture. */
function releasesToDraft(
  history: History,
  memory: ReleaseMemory | null,
  { since, backfill }: WantedVersions,
): string[] {
  const { followed, compare } = history;
  const known = new Set(memory?.known);
  const highestKnown = followed.findLastIndex(({ version }) => known.has(version));
  // An old release that the first listing happened to leave out is no news either.
  const isOld = ({ publishedAt }: PlannedRelease, index: number) =>
    index < highestKnown && Boolean(publishedAt && memory?.watchedFrom && publishedAt < memory.watchedFrom);

  const drafted = followed.filter((release, index) => {
    const unseen = !known.has(release.version);
    if (since && (unseen || since !== memory?.since) && compare(release.version, since) > 0) return true;
    return memory !== null && unseen && !isOld(release, index);
  });
  if (memory || since || backfill === 'installed') return drafted.map(({ version }) => version);

  const recent = followed.slice(-FIRST_WATCH_RELEASES).map(({ version }) => version);
  return [
    ...recent,
    ...history
      .majorSteps()
      .slice(-1)
      .map(({ to }) => to),
  ];
}

/** The versions that a new bridge from `start` passes through. */
function stopsAfter(history: History, start: string): string[] {
  const releases = ahead(history, start);
  if (releases.length <= NEAR_RELEASES) return releases;
  const majors = history.majorSteps().filter(({ to }) => history.compare(to, start) > 0);
  const stride = Math.ceil(majors.length / MOST_MAJOR_STEPS);
  // Stopping on both sides of a major step pins its breaks on the release that made them, and lets repositories share it.
  const stops = majors.filter((_, index) => (index + 1) % stride === 0).flatMap(({ from, to }) => [from, to]);
  return [...stops, ...releases.slice(-1)];
}

/** The steps that are missing from an unbroken chain between `start` and the present. */
function bridge(history: History, start: string, planned: readonly VersionPair[]): VersionPair[] {
  const { compare, present } = history;
  const added: VersionPair[] = [];
  let stops: string[] | undefined;
  for (let from = start; present && compare(from, present) < 0; ) {
    let to = planned
      .flatMap((pair) => (pair.from === from && compare(pair.to, from) > 0 ? [pair.to] : []))
      .sort(compare)
      .at(-1);
    if (!to) {
      stops ??= [...stopsAfter(history, from), ...planned.map((pair) => pair.from)].sort(compare);
      const next = stops.find((stop) => compare(stop, from) > 0 && history.atOrBelow(stop) === stop);
      to = next ?? present;
      added.push({ from, to });
    }
    from = to;
  }
  return added;
}

/** The steps to add to those already planned, newest first. `memory` is null on a first watch. */
export function planSteps(history: History, memory: ReleaseMemory | null, wanted: WantedVersions): VersionPair[] {
  const { since, installed, backfill } = wanted;
  const { compare } = history;
  const earlier = memory?.planned ?? [];
  const planned = [...earlier];
  const baseline = since && history.atOrBelow(since);

  for (const to of releasesToDraft(history, memory, wanted)) {
    let from = history.predecessorOf(to);
    // `since` may be a backport, which the next major's own predecessor lies below.
    if (from && baseline && compare(from, baseline) < 0 && compare(baseline, to) < 0) from = baseline;
    if (from && !includesPair(planned, { from, to })) planned.push({ from, to });
  }

  // Highest first, so that each bridge only has to reach the one before it.
  for (const version of installed.toSorted(compare).reverse()) {
    const start = history.atOrBelow(version);
    if (!start) continue;
    planned.push(...bridge(history, start, planned));
    // A repository on the newest release has no step ahead. The step into its release shows that it is covered.
    const isReached = planned.some(({ to }) => compare(to, start) >= 0);
    const from = backfill === 'installed' && !isReached && history.predecessorOf(start);
    if (from) planned.push({ from, to: start });
  }
  return planned.slice(earlier.length).sort((a, b) => compare(b.to, a.to));
}

/**
 * What takes the place of `pair` when its `from` cannot be read: a step that starts before it, unless that is planned
 * already. Undefined when nothing comes before it.
 */
export function detourSteps(
  history: History,
  pair: VersionPair,
  planned: readonly VersionPair[],
): VersionPair[] | undefined {
  const leadingIn = planned.find(({ to }) => to === pair.from)?.from;
  const from = leadingIn ?? history.predecessorOf(pair.from) ?? history.atOrBelow(pair.from);
  if (!from || from === pair.from) return undefined;
  return [{ from, to: pair.to }].filter((around) => !includesPair(planned, around));
}
