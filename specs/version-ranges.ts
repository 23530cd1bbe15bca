// A notice may retire many API versions at once. The target's name says which in words, as in "v12 and earlier".

export interface VersionRange {
  /** With none, it starts at the oldest version. */
  first?: string;
  last: string;
  includesLast: boolean;
}

export function nameOfVersionRange({ first, last, includesLast }: VersionRange): string {
  if (first) return `${first} through ${last}`;
  return includesLast ? `${last} and earlier` : `before ${last}`;
}

/** Undefined for the name of one version. */
export function versionRangeNamed(name: string): VersionRange | undefined {
  const [, before, first, last] = /^(?=.* )(?:(before) |(\S+) through )?(\S+)(?: and earlier)?$/.exec(name) ?? [];
  return last === undefined ? undefined : { first, last, includesLast: before === undefined };
}

/** By their numbers, so that `v9` comes before `v10`, and `v12` is `v12.0`. */
function compareApiVersions(a: string, b: string): number {
  const [one = [], other = []] = [a, b].map((version) => version.match(/\d+/g)?.map(Number) ?? []);
  const differences = (one.length > other.length ? one : other).map((_, at) => (one[at] ?? 0) - (other[at] ?? 0));
  return differences.find((difference) => difference !== 0) ?? 0;
}

export function isInVersionRange(version: string, { first, last, includesLast }: VersionRange): boolean {
  const order = compareApiVersions(version, last);
  return (order < 0 || (order === 0 && includesLast)) && (!first || compareApiVersions(version, first) >= 0);
}
