// Divides a document's blocks into releases.
import { type DateOrder, dateOrderOf, findDates } from './model/dates.ts';
import { type Heading, readHeading } from './model/heading.ts';
import { announcesEnd, LABEL_LEVEL, type NotedRelease, type Notes, type NotesBlock } from './model/notes.ts';
import { promoteLines } from './promote.ts';
import { readRelease } from './reading/release.ts';

interface Section {
  opening: NotesBlock;
  /** Undefined for a part of the document that belongs to no release. */
  heading: Heading | undefined;
  blocks: NotesBlock[];
}

export function outline(blocks: NotesBlock[]): Omit<Notes, 'format'> {
  const { order, ambiguous } = dateOrderOf(blocks.map(({ text }) => text));
  const sections = divide(promoteLines(blocks, order), order);
  const hasReleases = sections.some(({ heading }) => heading);
  const releases = sections.flatMap((section): NotedRelease[] => {
    const { opening, heading } = section;
    const release = readRelease(opening, heading, section.blocks, order);
    if (heading) return release.version || release.entries.length > 0 ? [release] : [];
    // Around a changelog stands prose that is no news, though it may announce a shutdown.
    if (hasReleases) release.entries = release.entries.filter(announcesEnd);
    return release.entries.length > 0 ? [release] : [];
  });
  if (!ambiguous) return { releases, warnings: [] };
  const line = blocks.find(({ text }) => text.includes(ambiguous))?.line;
  const warning = `Line ${line}: ${ambiguous} may be day or month first, and no other date settles it. Such dates are not read.`;
  return { releases, warnings: [warning] };
}

function divide(blocks: NotesBlock[], order: DateOrder): Section[] {
  let current: Section = { opening: { kind: 'heading', text: '', line: 1, depth: 0 }, heading: undefined, blocks: [] };
  const sections = [current];
  let year: string | undefined;
  const open = (opening: NotesBlock, heading?: Heading) => {
    current = { opening, heading, blocks: [] };
    sections.push(current);
  };

  for (const block of blocks) {
    if (block.kind === 'component') open(block, readHeading(block.text, order, year) ?? UNNAMED);
    else if (block.kind === 'end') open(block);
    else if (block.kind !== 'heading' || block.depth > 0) {
      if (!completes(current, block, order)) current.blocks.push(block);
    } else if (current.opening.kind === 'component') addToComponent(current, block, order);
    else {
      const heading = readHeading(block.text, order, year);
      year = /^(?:19|20)\d\d$/.exec(block.text)?.[0] ?? (heading?.month ?? heading?.date)?.slice(0, 4) ?? year;
      if (heading && !heading.version && completes(current, block, order)) continue;
      if (heading && repeats(heading, current))
        current.heading = { ...heading, date: heading.date ?? current.heading?.date ?? null };
      else if (heading && startsRelease(heading, block, current)) open(block, inheritDate(heading, block, current));
      else if (leaves(block, current)) open(block);
      else current.blocks.push(block);
    }
  }
  return sections;
}

const UNNAMED: Heading = { version: null, date: null, leads: false, bare: false };

const isBelow = (block: NotesBlock, { opening }: Section) => (block.level ?? 0) > (opening.level ?? 0);

/** Two tools may each write a heading for the same version. */
function repeats({ version, package: name }: Heading, { heading, blocks }: Section): boolean {
  return version !== null && blocks.length === 0 && heading?.version === version && heading.package === name;
}

/** Generators set a patch release below its minor; other headings with numbers there are part of the release. */
function startsRelease(heading: Heading, block: NotesBlock, current: Section): boolean {
  if (!current.heading || !isBelow(block, current)) return true;
  if (!current.heading.version) return heading.leads || (current.heading.date === null && heading.stage === undefined);
  return (
    heading.leads && /^\d+\.\d/.test(heading.version ?? '') && (heading.bare || /\..*\./.test(heading.version ?? ''))
  );
}

/** Hand-written changelogs use any level within a version, so only the next release ends one. */
function leaves(block: NotesBlock, { heading, opening }: Section): boolean {
  if (!heading) return block.level !== LABEL_LEVEL;
  if (heading.version || heading.stage || opening.level === LABEL_LEVEL) return false;
  return (block.level ?? 0) < (opening.level ?? 0);
}

/** A version under a dated heading was released on that day. */
function inheritDate(heading: Heading, block: NotesBlock, current: Section): Heading {
  const above = current.heading;
  const applies = above && !above.version && (isBelow(block, current) || current.blocks.length === 0);
  return applies && heading.version && !heading.date ? { ...heading, date: above.date } : heading;
}

/** Takes a line such as "Released 2024-05-01" or "Unreleased" as part of the version's heading above it. */
function completes(section: Section, block: NotesBlock, order: DateOrder): boolean {
  const { heading, blocks } = section;
  if (!heading?.version || heading.date || blocks.length > 1 || block.text.length > 60) return false;
  if (block.kind === 'heading' && block.level !== LABEL_LEVEL && !isBelow(block, section)) return false;
  const line = readHeading(block.text, order);
  if (!line || line.version || !(line.bare || /^\W*unreleased\W*$/i.test(block.text))) return false;
  section.heading = { ...heading, date: line.date, stage: line.stage ?? heading.stage };
  return true;
}

/** A component's first heading is its title, and may give the version that its attributes lack. */
function addToComponent(section: Section, block: NotesBlock, order: DateOrder): void {
  const { opening, heading = UNNAMED, blocks } = section;
  if (blocks.length > 0 || opening.level !== undefined || block.level === LABEL_LEVEL) {
    blocks.push(block);
    return;
  }
  const inner = readHeading(block.text, order);
  const date = heading.date ?? findDates(block.text, order)[0]?.date ?? null;
  if (inner?.leads && !heading.version) section.heading = { ...inner, date };
  // "Breaking changes" or "Fixes" heads only the first part of the component.
  const isTitle = block.text.split(' ').length > 2 || inner !== undefined;
  section.opening = { ...opening, level: block.level, text: isTitle ? block.text : opening.text };
  if (!isTitle) blocks.push(block);
}
