// The specs of one upstream release as a reader wants them: each fact once, with everything that tells of it.

import { groupsOf } from '../platform/groups.ts';
import type { Change, ChangeSpec } from '../schema/changespec.ts';
import type { Fact } from '../schema/resources/review.ts';
import { isNotes, isThirdParty } from './correlation.ts';
import { factKeys } from './facts.ts';
import {
  type ChangeWords,
  holderLikeness,
  isSameAction,
  mentionStrength,
  namesToMention,
  wordsOfChange,
  wordsOfEntry,
} from './likeness.ts';
import { retiredBy } from './retired.ts';
import { severityRank } from './severity.ts';
import { announcedSunset } from './sunsets.ts';

type ReleaseSpec = Pick<ChangeSpec, 'id' | 'provider' | 'source' | 'changes'>;

/** One change of one spec. */
interface ChangeReport extends ChangeWords {
  sighting: Fact['sightings'][number];
  keys: ReturnType<typeof factKeys>;
}

/** A fact, under the report that first gave it. */
interface KnownFact extends ChangeReport {
  fact: Fact;
}

/** Strongest first. A fact's first sighting is the one to show: mechanical where there is one. */
export function factsOfRelease(specs: readonly ReleaseSpec[]): Fact[] {
  const known: KnownFact[] = [];
  // A document goes first, since one of its changes may stand for several of an SDK's.
  const rank = (spec: ReleaseSpec) =>
    isNotes(spec) ? 2 + Number(isThirdParty(spec)) : Number(spec.source?.kind !== 'openapi');
  const reports = specs.toSorted((a, b) => rank(a) - rank(b) || (a.id < b.id ? -1 : 1)).map(reportsIn);
  for (const ofOneSpec of reports) addSpec(known, ofOneSpec);
  if (specs.some((spec) => isNotes(spec) && !isThirdParty(spec))) flagUnmentioned(known, reports.flat());
  for (const { fact } of known) noteDisagreement(fact, specs);
  return known.map(({ fact }) => fact).sort((a, b) => severityRank(a.severity) - severityRank(b.severity));
}

/** Sources disagree when they have no date for the fact in common. */
function noteDisagreement(fact: Fact, specs: readonly ReleaseSpec[]): void {
  const told = fact.sightings.filter(({ change }) => announcedSunset(change));
  const bySpec = [...groupsOf(told, ({ specId }) => specId)].map(([id, sightings]) => ({
    source: specs.find((spec) => spec.id === id)?.source?.name ?? id,
    days: sightings.map(({ change }) => change.sunsetOn ?? 'called off'),
  }));
  if (bySpec.length < 2 || bySpec[0]?.days.some((day) => bySpec.every(({ days }) => days.includes(day)))) return;
  fact.disagreement = `Sources disagree on the date: ${bySpec.map(({ source, days }) => `${days.join(', ')} by ${source}`).join('; ')}.`;
}

function reportsIn(spec: ReleaseSpec): ChangeReport[] {
  return spec.changes.map((change) => ({
    ...wordsOfChange(change, `${spec.provider} ${spec.source?.kind === 'openapi' ? '' : (spec.source?.name ?? '')}`),
    sighting: { specId: spec.id, fromNotes: isNotes(spec), change },
    // Whether it is called removed, deprecated or spared, one thing has one end.
    keys: factKeys(
      announcedSunset(change) && retiredBy(change.target) ? { ...change, action: 'deprecated' } : change,
      spec,
    ),
  }));
}

function indexOf<Item>(items: Item[], keysOf: (item: Item) => Iterable<string>): (key: string) => Item[] {
  const pairs = items.flatMap((item) => Array.from(keysOf(item), (key) => ({ key, item })));
  const groups = groupsOf(pairs, ({ key }) => key);
  return (key) => groups.get(key)?.map(({ item }) => item) ?? [];
}

/** Equal keys are paired first, so that a mere likeness cannot take their place. */
function addSpec(known: KnownFact[], reports: ChangeReport[]): void {
  const withKey = indexOf(known, ({ keys }) => keys);
  const named = indexOf(known, namesToMention);
  const unpaired = reports.filter((report) => {
    const same = [...new Set(report.keys.flatMap(withKey))].filter((other) => isOpen(other, report));
    return !join(report, same);
  });
  const told = new Map<string, KnownFact>();
  for (const report of unpaired) {
    const { keys, sighting, change } = report;
    // `atlas-1.5` and `atlas-15` are alike, and two models.
    const isExact = announcedSunset(change) && retiredBy(change.target);
    if (!isExact && join(report, mostAlike(report, named(report.name)))) continue;
    // A differ reports each fact once, so two of its changes are two facts. Prose may repeat itself.
    const repeated = sighting.fromNotes && told.get(keys[0]);
    if (repeated && join(report, [repeated])) continue;
    const fact = { factKey: keys[0], severity: change.severity, sightings: [sighting], unmentioned: false };
    const first = { ...report, fact };
    told.set(keys[0], first);
    known.push(first);
  }
}

/** A fact takes one change of each differ, or one for each operation if it lies inline in several. */
function isOpen({ fact, change }: KnownFact, { sighting }: ChangeReport): boolean {
  const places = change.target.owners ? 1 : (change.operationCount ?? 1);
  const taken = fact.sightings.filter(({ specId }) => specId === sighting.specId).length;
  return sighting.fromNotes || (taken < places && isSameAction(change, sighting.change));
}

/** Of the facts that have its name, those whose holders are most like its own. */
function mostAlike(report: ChangeReport, namesakes: KnownFact[]): KnownFact[] {
  const { change, holders, sighting } = report;
  const open = namesakes.filter((other) => isOpen(other, report) && isSameAction(other.change, change));
  // Prose that names no holder, as in "Remove `Orders`", speaks of everything so named.
  if (sighting.fromNotes && holders.size === 0) return open;
  const scored = open
    .filter((other) => other.name && (sighting.fromNotes || (change.layer === 'wire' && other.change.layer === 'wire')))
    .map((other) => ({ other, score: holderLikeness(report, other) }));
  const best = scored.reduce((most, { score }) => Math.max(most, score), 0);
  return scored.filter(({ score }) => score > 0 && score === best).map(({ other }) => other);
}

/** Prose may tell of several facts, and a differ's change of one. Gives whether there was any. */
function join({ sighting }: ChangeReport, candidates: KnownFact[]): boolean {
  for (const { fact } of sighting.fromNotes ? candidates : candidates.slice(0, 1)) {
    fact.sightings.push(sighting);
    if (severityRank(sighting.change.severity) < severityRank(fact.severity)) fact.severity = sighting.change.severity;
  }
  return candidates.length > 0;
}

/** Attaches prose that names a break in passing, and flags the breaks that no prose names. */
function flagUnmentioned(known: KnownFact[], reports: ChangeReport[]): void {
  const entries = reports
    .filter(({ sighting }) => sighting.fromNotes)
    .map(({ sighting, change }) => ({ sighting, ...wordsOfEntry(change) }));
  const naming = indexOf(entries, ({ names }) => names);
  for (const knownFact of known) {
    const { fact, change } = knownFact;
    const [name] = namesToMention(knownFact);
    if (!name || fact.severity !== 'breaking' || fact.sightings.some(({ fromNotes }) => fromNotes)) continue;
    const [mention] = naming(name)
      // News that one type gains a member does not tell that another loses it.
      .filter(({ sighting }) => change.action === 'added' || !isPlainAddition(sighting.change))
      .map((entry) => ({ ...entry, closeness: mentionStrength(entry, knownFact) ?? -1 }))
      .filter(({ closeness }) => closeness >= 0)
      .sort((a, b) => b.closeness - a.closeness);
    if (mention) fact.sightings.push(mention.sighting);
    else fact.unmentioned = true;
  }
}

const isPlainAddition = ({ action, severity }: Change) => action === 'added' && severity === 'info';
