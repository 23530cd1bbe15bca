// A page may give one thing several dates over time. This finds the one that holds.
import { groupsOf } from '../../../platform/groups.ts';
import type { NotedRelease, NoteEntry, NoteFact } from '../model/notes.ts';

export interface PlacedFact {
  release: NotedRelease;
  entry: NoteEntry;
  fact: NoteFact;
}

/** How sure each kind of word is. A surer one holds, whenever it was said. */
const SURENESS = { stated: 4, 'called-off': 4, reported: 3, month: 2, deprecation: 1, undated: 0 };

const saidOn = ({ release, fact }: PlacedFact) => fact.end?.saidOn ?? release.date ?? release.month;

/** Positive when `a` overrules `b`, and 0 when both stand. */
function compareWords(a: PlacedFact, b: PlacedFact): number {
  const [one, other] = [a.fact.end, b.fact.end];
  if (!one || !other) return 0;
  const sureness = ({ basis, on }: typeof one) => (basis === 'reported' && !on ? 0.5 : SURENESS[basis]);
  const [dayA = '', dayB = ''] = [saidOn(a), saidOn(b)];
  const newer = dayA && dayB ? dayA.localeCompare(dayB) : 0;
  // That it has been shut down is news after it was spared, or before its day.
  const [first, last] = newer > 0 ? [other, one] : [one, other];
  if (newer && last.basis === 'reported' && last.on && (first.basis === 'called-off' || last.on < (first.on ?? '')))
    return newer;
  // A page's history tells of moves that its table, with no date of its own, has long overtaken.
  const [table, note] = one.inTable && !dayA ? [one, other] : [other, one];
  const isOvertaken = table.inTable && !note.inTable && !dayA !== !dayB && (table.on ?? '') > (note.on ?? '9');
  if (isOvertaken && note.moves) return table === one ? 1 : -1;
  const revises = ({ moves, basis }: typeof one) => Number(moves === true || basis === 'called-off');
  const order =
    sureness(one) - sureness(other) || (one.basis === 'reported' ? -newer : newer) || revises(one) - revises(other);
  if (order) return order;
  if (one.inTable && other.inTable && a.release === b.release) return 0;
  const inOrder = a.release === b.release && revises(one) ? a.entry.line - b.entry.line : 0;
  // A table with no date of its own is kept up to date. Failing every other sign, dates are mostly put off.
  return (
    inOrder ||
    Number(one.inTable ?? false) - Number(other.inTable ?? false) ||
    Number(!dayA) - Number(!dayB) ||
    (one.on ?? '').localeCompare(other.on ?? '')
  );
}

/** All that the releases say of each thing's end. */
function wordsBySubject(releases: readonly NotedRelease[]): PlacedFact[][] {
  const placed = releases.flatMap((release) =>
    release.entries.flatMap((entry) => entry.facts.flatMap((fact) => (fact.end ? { release, entry, fact } : []))),
  );
  return [...groupsOf(placed, ({ fact }) => JSON.stringify(fact.target)).values()];
}

/** The facts that hold: one for each thing, or one for each date where rows of one table differ. */
export function lastWords(releases: readonly NotedRelease[]): PlacedFact[] {
  return wordsBySubject(releases).flatMap((words) => {
    const best = words.reduce((held, word) => (compareWords(word, held) > 0 ? word : held));
    const standing = [best, ...words.filter((word) => word.fact.end?.inTable && compareWords(word, best) === 0)];
    return [...groupsOf(standing, ({ fact }) => fact.end?.on ?? '').values()].flatMap((same) => same.slice(0, 1));
  });
}

/** Lets each fact learn from the rest of its page: its replacement, the date that it calls off, and what "deprecated" means. */
export function shareAcrossPage(releases: readonly NotedRelease[]): void {
  for (const words of wordsBySubject(releases)) {
    const newestFirst = words.toSorted((a, b) => (saidOn(b) ?? '').localeCompare(saidOn(a) ?? ''));
    const replacement = newestFirst.find(({ fact }) => fact.replacement)?.fact.replacement;
    const announced = newestFirst.find(({ fact }) => fact.end?.on)?.fact.end?.on;
    const hasShutdown = words.some(({ fact }) => fact.end?.basis === 'stated');
    for (const { fact, entry } of words) {
      if (fact.end?.basis === 'called-off') fact.end.formerly ??= announced;
      else fact.replacement ??= replacement;
      if (fact.end?.basis !== 'deprecation' || !hasShutdown) continue;
      fact.end = { ...fact.end, basis: 'undated', on: undefined };
      if (entry.facts.some(({ end }) => end?.on)) continue;
      entry.sunsetOn = undefined;
      if (!entry.markedBreaking) entry.severity = 'risky';
    }
  }
}
