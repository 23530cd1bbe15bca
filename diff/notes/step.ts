// A release as one step of its source.
import type { AppliesTo, Citation, Target } from '../../schema/changespec.ts';
import type { FoundChange, SourceStep } from '../../specs/draft.ts';
import { truncate } from '../../text/words.ts';
import type { NotedRelease, NoteEntry, NoteFact } from './model/notes.ts';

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
export function changesInRelease(release: NotedRelease, sha256: string): FoundChange[] {
  const changes = release.entries.flatMap((entry) => {
    const { text, severity, line, markedBreaking, sunsetOn, deprecatedOn } = entry;
    const unnamed = { action: entry.action, target: { kind: 'other' as const, name: truncate(text, LONGEST_NAME) } };
    const evidence = [{ sha256, pointer: release.pointer ?? `line:${line}`, quote: truncate(text, LONGEST_QUOTE) }];
    return (entry.facts.length > 0 ? entry.facts : [unnamed]).map((fact): FoundChange => {
      const ends = fact.action !== 'added' && fact.action !== 'changed';
      return {
        rule: ruleOf(entry, fact.action),
        severity,
        ...fact,
        summary: truncate(summaryOf(entry, fact), LONGEST_SUMMARY),
        layer: LAYERS[fact.target.kind],
        effectiveOn: deprecatedOn,
        sunsetOn: ends ? sunsetOn : undefined,
        markedBreaking: markedBreaking || undefined,
        evidence,
      };
    });
  });
  // The sentence that introduces a table of shutdowns says nothing that its rows do not.
  const dated = new Set(changes.filter(({ sunsetOn }) => sunsetOn).map(({ target }) => JSON.stringify(target)));
  const distinct = changes.filter(({ sunsetOn, target }) => sunsetOn || !dated.has(JSON.stringify(target)));
  return release.stage === 'yanked' ? [withdrawal(release, sha256), ...distinct] : distinct;
}

/** A row of a table, or a bare name in a list, is no sentence. */
function summaryOf({ text, sunsetOn, facts }: NoteEntry, { target, replacement, action }: NoteFact): string {
  if (!sunsetOn || facts.length === 0 || action !== 'deprecated') return text;
  const subject = target.name ?? [target.method, target.path].filter(Boolean).join(' ');
  return `${subject} stops working on ${sunsetOn}.${replacement ? ` Use ${replacement.path}.` : ''}`;
}

function ruleOf({ severity, sunsetOn }: NoteEntry, action: FoundChange['action']): string {
  if (severity === 'info') return 'notes-entry';
  return sunsetOn ? 'notes-shutdown' : `notes-${action}`;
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
