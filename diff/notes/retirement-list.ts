// The retirements that a page held when its watch began, past ones too, kept as one spec.
import type { Citation } from '../../schema/changespec.ts';
import type { FoundChange } from '../../specs/draft.ts';
import { retiredBy } from '../../specs/retired.ts';
import type { NotedRelease, NoteFact } from './model/notes.ts';
import { lastWords } from './retirements/last-word.ts';
import { changeOfFact, changesInRelease } from './step.ts';

export interface RetirementList {
  changes: FoundChange[];
  artifacts: Citation[];
  /** The day of the newest release in it, so that any later one overrules it. */
  releasedOn?: string;
}

export interface ListedPage {
  /** Every release on the page, with the capture that holds it. */
  releases: Map<NotedRelease, Citation>;
  /** Those that have no spec of their own. */
  listed: Set<NotedRelease>;
  /** It shows only its latest items, as a feed does. */
  isWindow: boolean;
  today: string;
}

const subjectOf = ({ target }: Pick<NoteFact, 'target'>) => JSON.stringify(target);
const printOf = (changes: FoundChange[]) =>
  JSON.stringify(changes.map((change) => [subjectOf(change), change.sunsetOn, change.replacement?.path].join()).sort());

/** Something that can be looked for, and that has ended or is to. */
export function isListedFact({ target, end }: NoteFact): boolean {
  return end !== undefined && end.basis !== 'undated' && retiredBy(target) !== undefined;
}

/** The list as it now stands, or undefined if it says what it said `before`. */
export function revisedList(before: RetirementList | undefined, page: ListedPage): RetirementList | undefined {
  const { releases, listed, isWindow, today } = page;
  const hashOf = (release: NotedRelease) => releases.get(release)?.sha256 ?? '';
  const words = lastWords([...releases.keys()]);
  const own = words.filter(({ release, fact }) => listed.has(release) && isListedFact(fact));
  const toldElsewhere = new Set(words.flatMap(({ release, fact }) => (listed.has(release) ? [] : subjectOf(fact))));
  const earlier = (before?.changes ?? []).filter((change) => !toldElsewhere.has(subjectOf(change)));

  // Any other shutdown matters only while it is ahead.
  const holding = new Set(words.map(({ fact }) => fact));
  const ahead = [...listed]
    .filter(({ entries }) => entries.some(({ sunsetOn = '' }) => sunsetOn >= today))
    .flatMap((release) => changesInRelease(release, hashOf(release), holding))
    .filter(({ sunsetOn = '', target }) => sunsetOn >= today && !retiredBy(target));
  const found = [...own.map((word) => changeOfFact(word, hashOf(word.release))), ...ahead];
  // Providers take what is dead off their pages, and it stays dead.
  const present = new Set(found.map(subjectOf));
  const kept = earlier.filter(
    (change) => !present.has(subjectOf(change)) && (isWindow || (change.sunsetOn ?? '') < today),
  );
  const changes = [...found, ...kept];
  if (printOf(changes) === printOf(earlier)) return undefined;

  const cited = new Set(changes.flatMap(({ evidence }) => evidence.map(({ sha256 }) => sha256)));
  const citations = new Map([...(before?.artifacts ?? []), ...releases.values()].map((one) => [one.sha256, one]));
  const days = own.flatMap(({ release: { date } }) => (date && date <= today ? date : []));
  return {
    changes,
    artifacts: [...citations.values()].flatMap((one) =>
      cited.has(one.sha256) ? { ...one, role: 'notes' as const } : [],
    ),
    releasedOn: [...days, before?.releasedOn ?? ''].sort().at(-1) || undefined,
  };
}
