// A package's releases in version order, and the questions that planning asks of them.
import type { PackageRelease } from '../../../net/package-index.ts';

/** How one ecosystem spells and orders versions. */
export interface VersionOrder {
  /** The canonical spelling, or null if the text is not a version. */
  clean(text: string): string | null;
  compare(a: string, b: string): number;
  /** The major and minor numbers. */
  numbers(version: string): [major: number, minor: number];
  isPrerelease(version: string): boolean;
}

export type PlannedRelease = Pick<PackageRelease, 'version' | 'publishedAt' | 'withdrawn'>;

/** Two versions to compare. */
export interface VersionPair {
  from: string;
  to: string;
}

export interface History extends Pick<VersionOrder, 'compare'> {
  /** The releases that get steps, lowest first. */
  followed: PlannedRelease[];
  /** The highest stable release that is not withdrawn, or the nearest thing to it. */
  present: string | undefined;
  /** What a release is compared with. */
  predecessorOf(version: string): string | undefined;
  /** The highest release that is not above `version`. */
  atOrBelow(version: string): string | undefined;
  /** The step into each major version up to the present, lowest first. Below 1.0, each minor version counts as one. */
  majorSteps(): VersionPair[];
}

/** Prereleases are followed when asked for, or when there is nothing else. */
export function historyOf(
  releases: readonly PlannedRelease[],
  versioning: VersionOrder,
  prereleases: boolean,
): History {
  const { compare, isPrerelease, numbers } = versioning;
  const all = releases.toSorted((a, b) => compare(a.version, b.version));
  const position = new Map(all.map(({ version }, index) => [version, index]));
  const stable = new Set(all.filter(({ version }) => !isPrerelease(version)));
  const mainline = stable.size > 0 ? [...stable] : all;
  const present = mainline.findLast(({ withdrawn }) => !withdrawn) ?? mainline.at(-1);

  const minorOf = (version: string) => numbers(version).join('.');
  const majorOf = (version: string) => numbers(version)[0] || minorOf(version);

  /** A backport that came later holds things that `release` never had, which would all read as removed. */
  function isLaterBackport(candidate: PlannedRelease, release: PlannedRelease): boolean {
    if (!candidate.publishedAt || !release.publishedAt || candidate.publishedAt <= release.publishedAt) return false;
    return minorOf(candidate.version) !== minorOf(release.version);
  }

  function predecessorOf(version: string): string | undefined {
    const index = position.get(version) ?? -1;
    const release = all[index];
    if (!release) return undefined;
    const lower = all.slice(0, index);
    const isPeer = (candidate: PlannedRelease) => stable.has(candidate) || !stable.has(release);
    const contemporary = lower.findLast((candidate) => isPeer(candidate) && !isLaterBackport(candidate, release));
    return (contemporary ?? lower.findLast(isPeer) ?? lower.at(-1))?.version;
  }

  function majorSteps(): VersionPair[] {
    const firsts = new Map<string | number, string>();
    for (const { version } of present ? mainline.slice(0, mainline.indexOf(present) + 1) : []) {
      if (!firsts.has(majorOf(version))) firsts.set(majorOf(version), version);
    }
    return [...firsts.values()].slice(1).flatMap((to) => {
      const from = predecessorOf(to);
      return from ? [{ from, to }] : [];
    });
  }

  return {
    compare,
    followed: prereleases ? all : mainline,
    present: present?.version,
    predecessorOf,
    atOrBelow: (version) =>
      position.has(version) ? version : mainline.findLast((release) => compare(release.version, version) <= 0)?.version,
    majorSteps,
  };
}
