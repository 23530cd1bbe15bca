import path from 'node:path';
import { type Bench, type Finding, headwater, labels } from './bench.ts';

interface Heading {
  version: string | null;
  date: string | null;
}

interface Lines {
  line: number;
  endLine?: number;
}

interface Truth {
  versions: Heading[];
  breaking: (Lines & { repeatsLine?: number })[];
  /** Other lines that speak of breaking. Marking one is neither asked for nor wrong. */
  otherMentions: Lines[];
}

type Release = Heading & { entries: { line: number; markedBreaking: boolean }[] };

const holds = ({ line: first, endLine: last = first }: Lines, line: number) => first <= line && line <= last;
const bare = (version: string | null) => version?.replace(/^v/, '');

function isHeading(release: Heading, { version, date }: Heading): boolean {
  return (version === null || bare(release.version) === bare(version)) && (date === null || release.date === date);
}

export function* notes(bench: Bench): Iterable<Finding> {
  const { items } = labels<{ items: { id: string; file: string; truth?: string }[] }>(
    bench,
    'release-notes',
    'manifest.json',
  );
  for (const item of items) {
    const { releases } = headwater<{ releases: Release[] }>(
      'notes',
      path.join(bench.corpus, 'release-notes', item.file),
    );
    const entries = releases.flatMap((release) => release.entries);
    yield ['Files that give releases with entries', entries.length > 0, item.id];
    if (!item.truth) continue;

    const { versions, breaking, otherMentions } = labels<Truth>(bench, 'release-notes', item.truth);
    for (const heading of versions) {
      const isFound = releases.some((release) => isHeading(release, heading));
      yield ['Versions found, with their dates', isFound, `${item.id}: ${heading.version} of ${heading.date}`];
    }
    const marked = entries.flatMap(({ line, markedBreaking }) => (markedBreaking ? line : []));
    for (const lines of breaking.filter(({ repeatsLine }) => !repeatsLine)) {
      yield [
        'Entries marked breaking by the publisher, found',
        marked.some((line) => holds(lines, line)),
        `${item.id}:${lines.line}`,
      ];
    }
    for (const line of marked) {
      const isReal = [...breaking, ...otherMentions].some((lines) => holds(lines, line));
      yield ['Entries reported as marked that are', isReal, `${item.id}:${line}`];
    }
  }
}
