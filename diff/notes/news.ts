// Decides which of a capture's releases deserve a draft.
import type { FingerprintedRelease } from './fingerprint.ts';
import type { NotedRelease } from './model/notes.ts';
import { compareVersions, findVersion } from './model/versions.ts';
import { describeRelease, type KnownRelease, type ReleaseMatch, recognise } from './recognise.ts';
import { isListedFact } from './retirement-list.ts';

/** Every release ever seen. Nothing is forgotten, so one that goes missing and returns is no news. */
export interface NotesMemory {
  releases: KnownRelease[];
  /** The earliest date seen. What turns up from before it is history. */
  earliest?: string;
}

type SpecIdentity = KnownRelease['spec'];

export interface NewsItem extends SpecIdentity {
  release: FingerprintedRelease;
  /** The highest version below it: for a backport, that of its own line. */
  previous?: string;
}

/**
 * `memory` is undefined at the first capture, which is a baseline. Every release after `since`, a version or a date, is
 * drafted even then. News comes oldest first.
 */
export function findNews(
  releases: FingerprintedRelease[],
  memory: NotesMemory | undefined,
  since: string | null,
): { news: NewsItem[]; undrafted: FingerprintedRelease[]; memory: NotesMemory; changed: boolean } {
  const current = new Map(releases.map((release) => [describeRelease(release), release]));
  const known = new Set(memory?.releases);
  const pairs = recognise([...current.keys()], [...known]);
  const claim = occurrences([...known]);
  const dates = releases.flatMap(({ date }) => date ?? []).sort();
  const news: NewsItem[] = [];
  const undrafted: FingerprintedRelease[] = [];
  let changed = memory === undefined;

  for (const [record, release] of current) {
    const before = pairs.get(record);
    const edited = before !== undefined && before.whole !== record.whole;
    const wanted = isAfter(release, since) === true;
    const isNew = memory !== undefined && !before && !isHistory(release, memory);
    // A typo mended in a release from before the watch began is not worth a review.
    const isLatest = release.date ? release.date === dates.at(-1) : release === releases[0];
    const matters =
      edited && (before.drafted || ((before.stakes !== record.stakes || isLatest) && !onlyRetires(release)));
    const drafts = isNew || matters || (wanted && !before?.drafted);

    if (before) known.delete(before);
    const spec = before?.spec ?? claim(record);
    known.add({ ...record, spec, drafted: drafts || before?.drafted });
    if (drafts) news.push({ release, ...spec });
    else if (!before?.drafted) undrafted.push(release);
    changed ||= drafts || edited || !before;
  }

  const earliest = [dates[0], memory?.earliest].filter((date) => date !== undefined).sort()[0];
  return { news: inOrder(news, [...known]), undrafted, memory: { releases: [...known], earliest }, changed };
}

/** Undefined when the two cannot be compared, as with a date and a version. */
export function isAfter(
  { version, date, month }: Omit<NotedRelease, 'entries'>,
  since: string | null,
): boolean | undefined {
  if (!since) return undefined;
  const day = /^\d{4}-\d\d-\d\d(?=$|T|\.[a-z])/.exec(since)?.[0];
  const when = date ?? (month && `${month}-31`);
  if (day) return when ? when > day : undefined;
  const baseline = findVersion(since)?.version ?? /^\d+$/.exec(since)?.[0];
  return version && baseline ? compareVersions(version, baseline) > 0 : undefined;
}

/** An edit to such a release revises the page's list of retirements instead. */
function onlyRetires({ entries }: NotedRelease): boolean {
  const serious = entries.filter(
    ({ severity, facts, markedBreaking }) => severity !== 'info' && (facts.length > 0 || markedBreaking),
  );
  return serious.length > 0 && serious.every(({ facts }) => facts.some(isListedFact));
}

/** A longer page, or a change of options, brings old releases into view. */
function isHistory({ date, version, stage }: NotedRelease, { earliest, releases }: NotesMemory): boolean {
  if (date && earliest && date < earliest) return true;
  const finished = version?.match(/^\d+(?:\.\d+)*/)?.[0];
  return stage === 'prerelease' && releases.some(({ to }) => to === finished);
}

/** Gives a new release an occurrence that no other with its `to` has. */
function occurrences(known: KnownRelease[]): (release: ReleaseMatch) => SpecIdentity {
  const taken = new Set(known.map(({ spec: { to, occurrence } }) => `${to}\n${occurrence}`));
  return ({ to, versioned, package: name, title, whole }) => {
    let occurrence = versioned ? name : title;
    if (taken.has(`${to}\n${occurrence}`)) occurrence = `${whole}-${taken.size}`;
    taken.add(`${to}\n${occurrence}`);
    return { to, occurrence };
  };
}

function inOrder(news: NewsItem[], known: KnownRelease[]): NewsItem[] {
  if (news.length === 0) return news;
  const versions = [...new Set(known.filter(({ versioned }) => versioned).map(({ to }) => to))].sort(compareVersions);
  const ranks = new Map(versions.map((version, index) => [version, index]));
  const rankOf = ({ to }: NewsItem) => ranks.get(to) ?? -1;
  const dayOf = ({ release }: NewsItem) => release.date ?? '';
  return news
    .map((item) => ({ ...item, previous: versions[rankOf(item) - 1] }))
    .sort(
      (a, b) =>
        Number(dayOf(a) > dayOf(b)) - Number(dayOf(a) < dayOf(b)) ||
        rankOf(a) - rankOf(b) ||
        compareVersions(a.to, b.to),
    );
}
