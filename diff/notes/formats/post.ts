import { findDates } from '../model/dates.ts';
import { type Heading, readHeading } from '../model/heading.ts';
import type { NotedRelease, NotesBlock } from '../model/notes.ts';
import { readRelease } from '../reading/release.ts';
import { tidy } from './blocks.ts';

/** A feed item or a GitHub release: the format, not a heading, says where it starts and ends. */
export interface Post extends Pick<NotedRelease, 'id' | 'pointer'> {
  title: string;
  /** What names the version, if not the title. */
  tag?: string;
  published: string | undefined;
  tags: string[];
  line: number;
  blocks: NotesBlock[];
}

export function readPost({ title, tag, published, tags, line, blocks, id, pointer }: Post): NotedRelease {
  const titled = readHeading(title);
  const named = (tag ? readHeading(tag) : undefined) ?? titled;
  // In a post's title, "Model 4.5" is a product and "Tool 4.5.1" a release.
  const versioned = named?.version && (tag || named.leads || /\..*\.|\bv\d/.test(title)) ? named : undefined;
  const date = findDates(published ?? '')[0]?.date ?? titled?.date ?? null;
  const heading: Heading = { version: null, leads: false, ...versioned, date, bare: titled?.bare ?? false };
  const opening: NotesBlock = { kind: 'heading', text: tidy(title), line, depth: 0, tags };
  return { ...readRelease(opening, heading, blocks), id, pointer };
}
