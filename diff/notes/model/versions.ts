// Versions of any scheme: semver, PEP 440, calendar versions and dated API versions.

const DATED = String.raw`\d{4}-\d\d-\d\d[._][a-z\d]+(?:\.[a-z\d]+){0,4}`;
const NUMBERED = String.raw`\d+(?:\.\d+){1,4}(?:[-.]?(?:a|b|rc|alpha|beta|dev|post|pre)(?:\.?\d+)?(?![a-z])|-[a-z\d]+(?:\.[a-z\d]+){0,4})?(?:[-.][a-z\d]+){0,3}(?:\+[a-z\d.]{1,40})?`;
const VERSION = new RegExp(String.raw`(?<![a-z\d]|\d\.)v?(${DATED}|${NUMBERED}|(?<=v)\d+(?![\w.-]))(?![a-z\d])`, 'i');
const PRERELEASE = /\d[-.]?(?:a|b|rc|alpha|beta|dev|pre|preview|next|canary|nightly|snapshot|experimental)(?![a-z])/i;

/** A version without its `v`, and the text on either side. */
export interface FoundVersion {
  version: string;
  before: string;
  after: string;
}

export function findVersion(text: string): FoundVersion | undefined {
  const match = VERSION.exec(text);
  // `2.x` names a line of releases.
  if (!match?.[1] || /\.x$/i.test(match[1])) return undefined;
  return { version: match[1], before: text.slice(0, match.index), after: text.slice(match.index + match[0].length) };
}

export function isPrerelease(version: string): boolean {
  return PRERELEASE.test(version);
}

const collator = new Intl.Collator('en', { numeric: true });

/** Negative when `a` is the older. A prerelease comes before its release, and 1.2 equals 1.2.0. */
export function compareVersions(a: string, b: string): number {
  const numbers = (version: string) => (/^\d+(?:\.\d+)*/.exec(version)?.[0] ?? '').replace(/(?:\.0){1,4}$/, '');
  const suffix = (version: string) => version.replace(/^\d+(?:\.\d+)*/, '');
  return (
    collator.compare(numbers(a), numbers(b)) ||
    Number(isPrerelease(b)) - Number(isPrerelease(a)) ||
    collator.compare(suffix(a), suffix(b))
  );
}
