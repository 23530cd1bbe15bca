import type { ProviderPackage } from '../schema/provider.ts';

export interface Versioning {
  isVersion(text: string): boolean;
  isRange(text: string): boolean;
  compare(a: string, b: string): number;
  satisfies(version: string, range: string): boolean;
  /** The lowest version that a range names. */
  floor(range: string): string | undefined;
}

/** By their leading numbers, so that `2.9` is before `2.10`, and a suffix such as `.basil` does not count. */
export function compareNumbered(a: string, b: string): number {
  const [left = [], right = []] = [a, b].map((text) => /\d+(?:[-._]\d+)*/.exec(text)?.[0].split(/\D/).map(Number));
  const differences = Array.from(
    { length: Math.max(left.length, right.length) },
    (_, i) => (left[i] ?? 0) - (right[i] ?? 0),
  );
  return differences.find(Boolean) ?? 0;
}

function releasesOf({ apiVersions = {} }: ProviderPackage): { release: string; sends: string }[] {
  const releases = Object.entries(apiVersions).map(([release, sends]) => ({ release, sends }));
  return releases.sort((a, b) => compareNumbered(a.release, b.release));
}

/** A release of an SDK sends an API version from `sends` up to, and not including, `before`. */
export function apiVersionOf(sdk: ProviderPackage, version: string): { sends?: string; before?: string } {
  const releases = releasesOf(sdk);
  const reached = releases.filter(({ release }) => compareNumbered(release, version) <= 0).length;
  return { sends: releases[reached - 1]?.sends, before: releases[reached]?.sends };
}

/** The first release that the catalog knows to send this API version or a later one. */
export function firstSending(sdk: ProviderPackage, apiVersion: string): string | undefined {
  return releasesOf(sdk).find(({ sends }) => compareNumbered(sends, apiVersion) >= 0)?.release;
}

/** The last release known to be before a step in API versions. Undefined where every release before `firstSending` is. */
export function lastWithout(sdk: ProviderPackage, { from, to }: { from?: string; to: string }): string | undefined {
  const releases = releasesOf(sdk);
  const index = releases.findLastIndex(({ sends }) =>
    from ? compareNumbered(sends, from) <= 0 : compareNumbered(sends, to) < 0,
  );
  const next = releases[index + 1];
  return next && compareNumbered(next.sends, to) === 0 ? undefined : (releases[index]?.release ?? '0.0.0');
}

const floorOf = (range: string) => /^[\s[(=^~>v]*(\d+(?:\.\d+)*)/.exec(range)?.[1];

/** For ecosystems whose releases are never chosen or compared here. Of a range, only the lower bound is read. */
export const numberedVersioning: Versioning = {
  isVersion: (text) => /^v?\d+(?:\.\d+)*(?:[-+.][a-z\d][\w.+-]*)?$/i.test(text) && !/\.x\b/i.test(text),
  isRange: (text) => floorOf(text) !== undefined,
  compare: compareNumbered,
  satisfies: (version, range) => compareNumbered(version, floorOf(range) ?? '0') >= 0,
  floor: floorOf,
};
