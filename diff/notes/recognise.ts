// Tells which of a capture's releases were seen before, however they have been edited, moved or renumbered.
import { truncate } from '../../text/words.ts';
import { type Fingerprint, type FingerprintedRelease, fingerprintHash } from './fingerprint.ts';

/** All that is kept of a release from one capture to the next. */
export interface KnownRelease extends Fingerprint {
  /** Its version, or else its date or title. */
  to: string;
  /** The identity of its spec, which stays as it was when the release was first seen. */
  spec: { to: string; occurrence?: string };
  versioned: boolean;
  package?: string;
  /** A hash of the feed's identifier. */
  id?: string;
  drafted?: boolean;
}

export type ReleaseMatch = Omit<KnownRelease, 'spec' | 'drafted'>;

export function describeRelease(release: FingerprintedRelease): ReleaseMatch {
  const { version, date, month, title, print } = release;
  return {
    ...print,
    to: version ?? date ?? month ?? (truncate(title, 80) || 'undated'),
    versioned: version !== null,
    package: release.package,
    id: release.id === undefined ? undefined : fingerprintHash(release.id),
  };
}

/** Ways to be the same release, surest first. Undefined means that the way does not apply. */
const LIKENESSES: ((release: ReleaseMatch, idIsUnique: boolean) => unknown[] | undefined)[] = [
  ({ to, package: name, whole }) => [to, name, whole],
  ({ to, package: name, title, id }) => [to, name, title, id],
  ({ to, id }, idIsUnique) => (idIsUnique ? [to, id] : undefined),
  ({ title, id }, idIsUnique) => (idIsUnique ? [title, id] : undefined),
  ({ to, package: name, title }) => [to, name, title],
  // Two posts of one day are different posts, but a page's section for that day may get a new title.
  ({ to, package: name, versioned, id }) => (versioned || id === undefined ? [to, name] : undefined),
];

/** Pairs each current release with the known one that it is, if any. */
export function recognise(current: ReleaseMatch[], known: KnownRelease[]): Map<ReleaseMatch, KnownRelease> {
  const pairs = new Map<ReleaseMatch, KnownRelease>();
  const unclaimed = new Set(known);
  const repeated = new Set([...repeatedIds(current), ...repeatedIds(known)]);
  for (const likeness of LIKENESSES) {
    const keyOf = (release: ReleaseMatch) =>
      likeness(release, release.id !== undefined && !repeated.has(release.id))?.join('\n');
    const candidates = new Map<string | undefined, KnownRelease[]>();
    for (const release of unclaimed) {
      const key = keyOf(release);
      if (key !== undefined && !candidates.get(key)?.push(release)) candidates.set(key, [release]);
    }
    for (const release of current) {
      const match = pairs.has(release) ? undefined : candidates.get(keyOf(release))?.shift();
      if (!match) continue;
      pairs.set(release, match);
      unclaimed.delete(match);
    }
  }
  return pairs;
}

function repeatedIds(releases: ReleaseMatch[]): (string | undefined)[] {
  const seen = new Set<string | undefined>();
  return releases.map(({ id }) => id).filter((id) => seen.size === seen.add(id).size);
}
