// Which of a release's facts a reviewer sees, in what order, and which changes stand behind each.

import { groupsOf } from '../../../platform/groups.ts';
import type { FindingDetail } from '../../../schema/resources/findings.ts';
import type { Fact, Release } from '../../../schema/resources/review.ts';
import { mentions, searchWords } from '../../../specs/change-search.ts';
import { isNotes } from '../../../specs/correlation.ts';
import { severityRank } from '../../../specs/severity.ts';
import type { Visit } from '../page.ts';

export type FactSighting = Fact['sightings'][number];

/** A fact with the sighting that is shown for it. */
export interface ShownFact extends Fact {
  lead: FactSighting;
  /** Names it in a form. */
  name: string;
  /** The repositories that it touches. */
  findings: FindingDetail[];
}

const nameOf = ({ specId, change }: FactSighting) => `${specId}/${change.id}`;

/** Disputed dates first. Then findings before prose that no differ confirms; of those, what has moved and then what is gone. */
function prominence({ lead: { fromNotes, change }, disagreement }: ShownFact): number {
  if (disagreement) return -1;
  return fromNotes ? 3 : change.replacement ? 0 : change.action === 'removed' ? 1 : 2;
}

/** What touches a repository comes first, in the order of `findings`. */
export function arrange(facts: readonly Fact[], findings: readonly FindingDetail[] = []): ShownFact[] {
  const byChange = groupsOf(findings, ({ specId, changeId }) => `${specId}/${changeId}`);
  const shown = facts.flatMap((fact) => {
    const own = fact.sightings.flatMap((sighting) => byChange.get(nameOf(sighting)) ?? []);
    return fact.sightings.slice(0, 1).map((lead) => ({ ...fact, lead, name: nameOf(lead), findings: own }));
  });
  const place = ({ findings: [first] }: ShownFact) => (first ? findings.indexOf(first) : findings.length);
  return shown.sort(
    (a, b) =>
      place(a) - place(b) || severityRank(a.severity) - severityRank(b.severity) || prominence(a) - prominence(b),
  );
}

/** Whether a release has both findings and notes, to set side by side. */
export function isTwoSided({ specs }: Release): boolean {
  const standing = specs.filter(({ status }) => status === 'draft' || status === 'verified');
  const tellers = standing.length > 0 ? standing : specs;
  return tellers.some(isNotes) && !tellers.every(isNotes);
}

/** What the tabs above the facts can choose. */
export const SELECTIONS: Record<string, (fact: ShownFact) => boolean> = {
  touching: ({ findings }) => findings.length > 0,
  breaking: ({ severity }) => severity === 'breaking',
  risky: ({ severity }) => severity === 'risky',
  info: ({ severity }) => severity === 'info',
  unmentioned: ({ unmentioned }) => unmentioned,
};

/** Undefined for all. A release opens on what touches a repository, unless the visit is looking for something. */
export function selectionOf(
  facts: readonly ShownFact[],
  { show, q, action, target }: Visit['query'],
): string | undefined {
  if (show) return Object.hasOwn(SELECTIONS, show) ? show : undefined;
  return !(q || action || target) && facts.some(({ findings }) => findings.length > 0) ? 'touching' : undefined;
}

export function filterFacts(facts: readonly ShownFact[], { q = '', action, target }: Visit['query']): ShownFact[] {
  const words = searchWords(q);
  return facts.filter(
    ({ lead: { change }, sightings }) =>
      (!action || change.action === action) &&
      (!target || change.target.kind === target) &&
      sightings.some((sighting) => mentions(sighting.change, words)),
  );
}

/**
 * The changes that correcting the named facts must alter.
 * An entry of the notes that tells of other facts too is spared.
 */
export function changesBehind(facts: readonly ShownFact[], names: readonly string[]): FactSighting[] {
  const chosen = new Set(names);
  const sightingsOf = (wanted: boolean) =>
    facts.filter(({ name }) => chosen.has(name) === wanted).flatMap(({ sightings }) => sightings);
  const shared = new Set(sightingsOf(false).map(nameOf));
  const behind = new Map(sightingsOf(true).map((sighting) => [nameOf(sighting), sighting]));
  return [...behind].flatMap(([name, sighting]) => (chosen.has(name) || !shared.has(name) ? sighting : []));
}

export const sunsetOfFact = ({ sightings }: Fact) => sightings.find(({ change }) => change.sunsetOn)?.change.sunsetOn;
