// Renames and nests the members of a request, whether the language writes them as keys or as keyword arguments.
import type { Span } from '../places.ts';
import { type Edit, insertion, replacing } from './edits.ts';
import type { Move, PathStep, Rewrite } from './move.ts';

export interface KeyedEntry extends Span {
  /** Absent for a spread, or a key that is worked out. */
  key?: string;
  value: Span;
  /** Those of its value, where that is an object written out. */
  entries?: KeyedEntry[];
}

/** An object or an argument list with members that have moved. */
export interface EntryList {
  entries: KeyedEntry[];
  moves: Map<KeyedEntry, Move>;
  /** The variable that it is assigned to. */
  variable?: string;
  /** What goes before the value when one of its entries has this key. Undefined if none can. */
  lead(entry: KeyedEntry, key: string): string | undefined;
}

export interface Notation {
  member(key: string, value: string): string;
  object(members: string): string;
}

interface Leaf {
  steps: PathStep[];
  value: string;
}

/** The values in the objects and lists that their paths describe. */
function nested(leaves: Leaf[], notation: Notation): string {
  const [first] = leaves;
  if (!first?.steps[0]) return first?.value ?? '';
  if (first.steps[0].key === undefined) return `[${nested(leaves.map(inward), notation)}]`;
  return notation.object(membersOf(leaves, notation));
}

const inward = ({ steps, value }: Leaf): Leaf => ({ steps: steps.slice(1), value });

function membersOf(leaves: Leaf[], notation: Notation): string {
  const keyOf = ({ steps }: Leaf) => steps[0]?.key ?? '';
  const under = (key: string) => leaves.filter((leaf) => keyOf(leaf) === key).map(inward);
  return [...new Set(leaves.map(keyOf))].map((key) => notation.member(key, nested(under(key), notation))).join(', ');
}

/** Takes entries out with their commas, on either side of one that stays. */
function removals(entries: KeyedEntry[], leaving: KeyedEntry[], staying: KeyedEntry): Edit[] {
  return leaving.map((entry) => {
    const at = entries.indexOf(entry);
    return entry.start < staying.start
      ? { start: entry.start, end: entries[at + 1]?.start ?? entry.end, text: '' }
      : { start: entries[at - 1]?.end ?? entry.start, end: entry.end, text: '' };
  });
}

/** Everything that moves under one key must end up in one entry: a second with that key would overwrite the first. */
function gather(holder: EntryList, key: string, group: [KeyedEntry, Move][], text: string, notation: Notation) {
  const { entries } = holder;
  const [host, ...others] = group.map(([entry]) => entry);
  const leaves = group.map(([{ value }, { steps }]) => inward({ steps, value: text.slice(value.start, value.end) }));
  const existing = entries.find((entry) => entry.key === key);
  const paths = new Set(group.map(([, { to }]) => to));
  const isFlat = leaves.some(({ steps }) => steps.length === 0);
  if (!host || paths.size < group.length || (isFlat && group.length > 1)) return undefined;
  if (existing) {
    const inner = existing.entries ?? [];
    const last = inner.at(-1);
    const isTaken = ({ steps: [step] }: Leaf) => !step?.key || inner.some((entry) => entry.key === step.key);
    if (!last || leaves.some(isTaken)) return undefined;
    return [...removals(entries, [host, ...others], existing), insertion(last.end, `, ${membersOf(leaves, notation)}`)];
  }
  const lead = holder.lead(host, key);
  if (lead === undefined) return undefined;
  // The first value stays where it is, as another edit may lie inside it.
  const isShorthand = host.start === host.value.start;
  const marked = leaves.map((leaf, at) => (at === 0 && !isShorthand ? { ...leaf, value: '\0' } : leaf));
  const [opening = '', closing = ''] = nested(marked, notation).split('\0');
  return [
    replacing({ start: host.start, end: isShorthand ? host.end : host.value.start }, lead + opening),
    insertion(host.value.end, closing),
    ...removals(entries, others, host),
  ];
}

/** The application would no longer find a member that it reads back from its own object. */
export function isReadBack(variable: string | undefined, { name }: Move, text: string): boolean {
  if (!variable || !/^[\w.]+$/.test(variable)) return false;
  return new RegExp(`\\b${variable}(\\??\\.|\\[['"]|\\.get\\(['"])${name}\\b['"]?\\]?(?!['"\\]]* *=[^=])`).test(text);
}

export function rewriteParameters(holder: EntryList, text: string, notation: Notation): Rewrite {
  const moves = [...holder.moves]
    .filter(([, move]) => !isReadBack(holder.variable, move, text))
    .sort(([a], [b]) => a.start - b.start);
  const rewrite: Rewrite = { edits: [], done: [] };
  for (const key of new Set(moves.map(([, { steps }]) => steps[0]?.key))) {
    const group = moves.filter(([, { steps }]) => steps[0]?.key === key);
    const edits = key === undefined ? undefined : gather(holder, key, group, text, notation);
    rewrite.edits.push(...(edits ?? []));
    if (edits) rewrite.done.push(...group.map(([, move]) => move));
  }
  return rewrite;
}
