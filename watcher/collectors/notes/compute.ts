import { withFingerprint } from '../../../diff/notes/fingerprint.ts';
import type { Notes } from '../../../diff/notes/model/notes.ts';
import { findNews, type NotesMemory } from '../../../diff/notes/news.ts';
import { readNotes } from '../../../diff/notes/read.ts';
import { type ListedPage, type RetirementList, revisedList } from '../../../diff/notes/retirement-list.ts';
import { isPublished } from '../../../diff/notes/selection.ts';
import type { Citation } from '../../../schema/changespec.ts';
import { type PackedRelease, packRelease, unpackRelease } from './packed.ts';

/** The published releases of a capture, ready to be compared. */
export async function readReleases(
  ...input: Parameters<typeof readNotes>
): Promise<Omit<Notes, 'releases'> & { releases: PackedRelease[] }> {
  const notes = await readNotes(...input);
  return { ...notes, releases: notes.releases.filter(isPublished).map(withFingerprint).map(packRelease) };
}

/** As `findNews`, with each release given by its index. */
export function newsAmong(packed: PackedRelease[], memory: NotesMemory | undefined, since: string | null) {
  const indexes = new Map(packed.map((release, index) => [unpackRelease(release), index]));
  const { news, undrafted, ...found } = findNews([...indexes.keys()], memory, since);
  return {
    ...found,
    news: news.map(({ release, ...identity }) => ({ ...identity, index: indexes.get(release) ?? -1 })),
    undrafted: undrafted.map((release) => indexes.get(release) ?? -1),
  };
}

/** As `revisedList`, with the `undrafted` releases given by their indexes. */
export function reviseRetirements(
  before: RetirementList | undefined,
  cited: { release: PackedRelease; citation: Citation }[],
  { undrafted, ...page }: Pick<ListedPage, 'isWindow' | 'today'> & { undrafted: number[] },
): RetirementList | undefined {
  const releases = new Map(cited.map(({ release, citation }) => [unpackRelease(release), citation]));
  const inOrder = [...releases.keys()];
  return revisedList(before, {
    ...page,
    releases,
    listed: new Set(undrafted.flatMap((index) => inOrder[index] ?? [])),
  });
}
