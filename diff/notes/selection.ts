// Chooses the releases that a source follows.
import { announcesEnd, type NotedRelease } from './model/notes.ts';

/** Published releases, and sections with no version or date only where they announce an end: a login wall has none. */
export function isPublished(release: NotedRelease): boolean {
  if (release.stage === 'unreleased') return false;
  const named = release.version ?? release.date ?? release.month ?? release.id;
  return named !== undefined || release.entries.some(announcesEnd);
}

const plainName = (name = '') => name.toLowerCase().replace(/(?:^v|[-_/@ ]v?)$/, '');

/**
 * Which of a monorepo's tag prefixes is `name`'s own: the name, its last part, or else none at all.
 * Undefined when no tag seen so far is any of those.
 */
export function ownPrefix(prefixes: (string | undefined)[], name: string): string | undefined {
  const seen = new Set(prefixes.map(plainName));
  return [name, name.split('/').at(-1), ''].map(plainName).find((candidate) => seen.has(candidate));
}

export function hasPrefix(release: Pick<NotedRelease, 'package'>, prefix: string): boolean {
  return plainName(release.package) === plainName(prefix);
}
