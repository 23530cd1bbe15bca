// A release as one step of its source.
import type { AppliesTo, Citation, Target } from '../../schema/changespec.ts';
import type { FoundChange, SourceStep } from '../../specs/draft.ts';
import { retiredBy } from '../../specs/retired.ts';
import { truncate } from '../../text/words.ts';
import type { NotedRelease, NoteEntry, NoteFact } from './model/notes.ts';
import { lastWords, type PlacedFact } from './retirements/last-word.ts';

type NotesPackage = Pick<NonNullable<AppliesTo['packages']>[number], 'ecosystem' | 'name'>;

export interface StepSettings extends Pick<SourceStep, 'name' | 'to' | 'occurrence'> {
  citation: Citation;
  /** The package whose changelog it is. */
  package?: NotesPackage;
  /** The highest version below this one. */
  previous?: string;
}

const LONGEST_NAME = 80;
const LONGEST_SUMMARY = 200;
const LONGEST_QUOTE = 2000;
/** One of a post's tags. */
const ONLY_A_MARK = /^breaking changes?$/i;

/** Operations and values exist for every client, and symbols for one package. Of a property, notes do not say. */
const LAYERS: Partial<Record<Target['kind'], FoundChange['layer']>> = {
  operation: 'wire',
  webhook: 'wire',
  value: 'wire',
  symbol: 'sdk',
};

export function stepOf(
  release: NotedRelease,
  { citation, package: owner, previous, ...identity }: StepSettings,
): SourceStep {
  const { version, apiVersion, date } = release;
  const packages = owner && version ? [{ ...owner, from: previous, to: version }] : undefined;
  return {
    ...identity,
    from: null,
    releasedOn: date ?? undefined,
    appliesTo:
      packages || apiVersion ? { packages, apiVersion: apiVersion ? { to: apiVersion } : undefined } : undefined,
    artifacts: [{ ...citation, role: 'notes' }],
    changes: changesInRelease(release, citation.sha256),
  };
}

/** One change for each thing that an entry names, and one for an entry that names nothing. */
export function changesInRelease(release: NotedRelease, sha256: string, holding = heldFacts([release])): FoundChange[] {
  const dated = release.entries.flatMap(({ facts, sunsetOn }) =>
    sunsetOn ? facts.map((fact) => ({ fact, sunsetOn })) : [],
  );
  const days = new Set(dated.map(({ fact, sunsetOn }) => fact.end?.on ?? sunsetOn));
  const targets = new Set(dated.map(({ fact }) => JSON.stringify(fact.target)));
  const changes = release.entries.flatMap((entry): FoundChange[] => {
    const { text, facts, action, sunsetOn, markedBreaking } = entry;
    const isRepeated = (fact: NoteFact) =>
      fact.end ? !holding.has(fact) : !sunsetOn && targets.size > 0 && targets.has(JSON.stringify(fact.target));
    if (facts.length > 0)
      return facts.flatMap((fact) => (isRepeated(fact) ? [] : changeOfFact({ release, entry, fact }, sha256)));
    // The prose around a table or a list of shutdowns says little that they do not.
    const describes = sunsetOn !== undefined && days.size > 0 && !markedBreaking;
    if (ONLY_A_MARK.test(text) || (describes && days.has(sunsetOn))) return [];
    const fact: NoteFact = { action, target: { kind: 'other', name: truncate(text, LONGEST_NAME) } };
    return [changeOfFact({ release, entry: describes ? { ...entry, severity: 'risky' } : entry, fact }, sha256)];
  });
  return release.stage === 'yanked' ? [withdrawal(release, sha256), ...changes] : changes;
}

/** The facts about an end that nothing else in these releases overrules. */
export const heldFacts = (releases: NotedRelease[]) => new Set(lastWords(releases).map(({ fact }) => fact));

export function changeOfFact({ release, entry, fact }: PlacedFact, sha256: string): FoundChange {
  const { end, ...found } = fact;
  const { text, line, markedBreaking } = entry;
  const ends = fact.action !== 'added' && fact.action !== 'changed';
  const sunsetOn = end ? end.on : ends ? entry.sunsetOn : undefined;
  const calledOff = end?.basis === 'called-off';
  const severity = calledOff ? 'info' : end?.basis === 'undated' && !markedBreaking ? 'risky' : entry.severity;
  const rule = severity === 'info' ? 'notes-entry' : sunsetOn ? 'notes-shutdown' : `notes-${fact.action}`;
  return {
    rule: calledOff ? 'sunset-withdrawn' : rule,
    severity,
    ...found,
    summary: truncate(summaryOf(fact, sunsetOn, entry), LONGEST_SUMMARY),
    layer: retiredBy(fact.target) ? 'wire' : LAYERS[fact.target.kind],
    before: end?.formerly,
    effectiveOn: end?.deprecatedOn ?? entry.deprecatedOn,
    sunsetOn,
    markedBreaking: markedBreaking || undefined,
    evidence: [{ sha256, pointer: release.pointer ?? `line:${line}`, quote: truncate(text, LONGEST_QUOTE) }],
  };
}

/** A row of a table, or a bare name in a list, is no sentence. */
function summaryOf({ target, replacement, action, end }: NoteFact, day: string | undefined, entry: NoteEntry): string {
  if (!day || entry.facts.length === 0 || action !== 'deprecated') return entry.text;
  const subject = [target.api, target.name ?? target.method, target.name ? '' : target.path].filter(Boolean).join(' ');
  const when = end?.basis === 'month' ? `in ${day.slice(0, 7)}` : `on ${day}`;
  const news =
    end?.basis === 'deprecation'
      ? `is deprecated as of ${day}, and no later shutdown is given`
      : `stops working ${when}`;
  return `${subject} ${news}.${replacement ? ` Use ${replacement.path}.` : ''}`;
}

function withdrawal({ version, title, pointer, line }: NotedRelease, sha256: string): FoundChange {
  return {
    rule: 'notes-withdrawn',
    severity: 'risky',
    action: 'deprecated',
    target: { kind: 'other', name: version ?? title },
    summary: `The publisher has withdrawn ${version ?? title}. Do not upgrade to it.`,
    evidence: [{ sha256, pointer: pointer ?? `line:${line}`, quote: title }],
  };
}
