// The specs of one upstream release as a reader wants them: each fact once, with everything that tells of it.
import type { Change, ChangeSpec } from './changespec.ts';
import { isNotes } from './correlation.ts';
import { factKeys } from './facts.ts';
import type { Fact } from './resources/review.ts';
import { severityRank } from './vocabulary.ts';

type Teller = Pick<ChangeSpec, 'id' | 'provider' | 'source' | 'changes'>;
type Sighting = Fact['sightings'][number];

/** Strongest first. A fact's first sighting is the one to show: mechanical where there is one. */
export function factsOf(specs: readonly Teller[]): Fact[] {
  const facts: Fact[] = [];
  const byKey = new Map<string, Fact[]>();
  const notes = specs.filter(isNotes);
  for (const spec of [...specs.filter((spec) => !isNotes(spec)), ...notes]) {
    const fromNotes = isNotes(spec);
    for (const change of spec.changes) {
      const keys = factKeys(change, spec);
      const sighting = { specId: spec.id, fromNotes, change };
      // A differ reports each fact once, so two of its changes are two facts. Prose may repeat itself.
      const known = [...new Set(keys.flatMap((key) => byKey.get(key) ?? []))].filter(
        (fact) => fromNotes || fact.sightings.every(({ specId }) => specId !== spec.id),
      );
      for (const fact of fromNotes ? known : known.slice(0, 1)) addSighting(fact, sighting);
      if (known.length > 0) continue;
      const fact = { factKey: keys[0], severity: change.severity, sightings: [sighting], unmentioned: false };
      facts.push(fact);
      for (const key of keys) byKey.set(key, [...(byKey.get(key) ?? []), fact]);
    }
  }
  if (notes.length > 0) flagUnmentioned(facts, notes);
  return facts.sort((a, b) => severityRank(a.severity) - severityRank(b.severity));
}

function addSighting(fact: Fact, sighting: Sighting): void {
  fact.sightings.push(sighting);
  if (severityRank(sighting.change.severity) < severityRank(fact.severity)) fact.severity = sighting.change.severity;
}

/** Attaches prose that names a break in passing, and flags the breaks that no prose names. */
function flagUnmentioned(facts: Fact[], notes: readonly Teller[]): void {
  const entries = notes.flatMap((spec) =>
    spec.changes.map((change) => {
      const text = [change.summary, ...change.evidence.map(({ quote }) => quote ?? '')].join('\n');
      return { words: wordsOf(text), sighting: { specId: spec.id, fromNotes: true, change } };
    }),
  );
  for (const fact of facts) {
    const [first] = fact.sightings;
    if (!first || fact.severity !== 'breaking' || fact.sightings.some(({ fromNotes }) => fromNotes)) continue;
    const needed = wordsNaming(first.change);
    if (needed.length === 0) continue;
    // Several entries may name one member, each of other types.
    const holders = [...wordsOf(first.change.target.owners?.[0] ?? '')];
    const closeness = ({ words }: { words: Set<string> }) => holders.filter((word) => names(words, word)).length;
    const [mention] = entries
      .filter(({ words }) => needed.every((word, index) => (index === 0 ? words.has(word) : names(words, word))))
      .sort((a, b) => closeness(b) - closeness(a));
    if (mention) fact.sightings.push(mention.sighting);
    else fact.unmentioned = true;
  }
}

/** Prose calls a list of `Line` "lines". */
const names = (words: Set<string>, word: string) => words.has(word) || words.has(`${word}s`);

function wordsOf(text: string): Set<string> {
  return new Set(
    text
      .replaceAll('_', '')
      .toLowerCase()
      .match(/[a-z0-9]+/g),
  );
}

/** A name such as `status` says little alone, so its owner must be named too. */
function wordsNaming({ target }: Change): string[] {
  if (target.kind === 'other') return [];
  if (target.kind === 'operation') return [...wordsOf(target.path?.replace(/\{[^}]*\}/g, '') ?? '')];
  const name = target.name ?? '';
  const distinctive = /[a-z][_A-Z-]|\d/.test(name);
  return [...wordsOf(distinctive ? name : `${name} ${target.owners?.[0]?.split('.').at(-1) ?? ''}`)];
}
