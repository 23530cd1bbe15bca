// What a reader is shown of a spec, and in what order, whatever the format.
import type { Change, ChangeSpec } from '../../schema/changespec.ts';
import { SEVERITIES, type Severity } from '../../schema/vocabulary.ts';
import { countBySeverity } from '../../specs/severity.ts';
import { plural, truncate } from '../../text/words.ts';

export interface RenderOptions {
  /** Lists every change by itself, with its evidence. */
  all?: boolean;
}

/** Others' text, unescaped. Backticks mark code. */
interface Entry {
  text: string;
  details: string[];
}

export interface SeveritySection {
  severity: Severity;
  count: number;
  groups: { title: string; entries: Entry[]; hidden: number }[];
}

/** In the order shown. A change belongs to the first that takes it. */
const TOPICS: [title: string, takes: (change: Change) => boolean][] = [
  ['General', ({ target }) => target.kind === 'other'],
  ['Operations', ({ target }) => target.kind === 'operation'],
  ['Events', ({ target }) => target.kind === 'webhook'],
  ['What you receive', ({ target }) => target.direction === 'response'],
  ['Exports and methods', ({ target }) => target.kind === 'symbol'],
  ['What you send', ({ target }) => target.direction === 'request' || target.kind === 'parameter'],
  ['Fields and values', () => true],
];

/** Entries for each topic. */
const SHOWN: Record<Severity, number> = { breaking: 20, risky: 6, info: 6 };
const SHOWN_ALIKE = 3;
const SHOWN_QUOTE = 300;

function some(items: string[], total = items.length): string {
  const shown = items.slice(0, SHOWN_ALIKE);
  return (
    shown.map((item) => `\`${item}\``).join(', ') + (total > shown.length ? ` and ${total - shown.length} more` : '')
  );
}

function holderOf({ target: { owners, within = [], member, method, path, module } }: Change): string {
  const start = owners?.[0]?.replace(/^"(.*)"$/, '$1') ?? module ?? (method && `${method} ${path}`);
  return [start, ...within, member].filter(Boolean).join('.');
}

/** Equal for changes that one line can stand for: several values of a member, or one member of several types. */
function likenessOf(change: Change): string {
  const { id, rule, target, replacement, after, sunsetOn } = change;
  if (!target.name || target.kind === 'other' || !holderOf(change)) return id;
  const subject = target.kind === 'value' ? (target.member ?? holderOf(change)) : target.name;
  return JSON.stringify([rule, subject, replacement?.path, after, sunsetOn]);
}

function detailsOf(change: Change, alike: Change[], all: boolean): string[] {
  const {
    summary,
    replacement,
    sunsetOn,
    effectiveOn,
    markedBreaking,
    operations = [],
    operationCount,
    evidence,
  } = change;
  const others = (pick: (change: Change) => string) =>
    [...new Set(alike.map(pick))].filter((text) => text !== pick(change));
  const [values, holders] = [others(({ target }) => target.name ?? ''), others(holderOf)];
  const quotes = new Set(
    evidence.flatMap(({ quote }) => (quote && !summary.includes(quote.slice(0, 60)) ? [quote] : [])),
  );
  const routes = change.target.method ? [] : operations.map(({ method, path }) => `${method} ${path}`);
  const details = [
    values.length > 0 && `Likewise ${some(values)}`,
    holders.length > 0 && `Also in ${some(holders)}`,
    replacement && !summary.includes(replacement.path) && `Use \`${replacement.path}\``,
    effectiveOn && `Takes effect on ${effectiveOn}`,
    sunsetOn && `Stops working on ${sunsetOn}`,
    routes.length > 0 && `Through ${some(routes, operationCount)}`,
    ...[...quotes].slice(0, all ? undefined : 1).map((quote) => `“${all ? quote : truncate(quote, SHOWN_QUOTE)}”`),
    all && markedBreaking && 'The publisher marks this as breaking',
    all &&
      `${change.id} ${change.rule}: ${evidence.map(({ side, sha256, pointer }) => `${side ?? sha256.slice(0, 8)} \`${pointer}\``).join(', ')}`,
  ];
  return details.filter((detail): detail is string => Boolean(detail));
}

function groupBy<Item>(items: Item[], keyOf: (item: Item) => string): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) groups.get(keyOf(item))?.push(item) ?? groups.set(keyOf(item), [item]);
  return groups;
}

/** What has a known successor first, then what is gone, then the types nearest the top. */
function prominence(change: Change): number {
  const depth = holderOf(change).split('.').length;
  return (change.replacement ? 0 : 2) + (change.action === 'removed' || change.action === 'moved' ? 0 : 2) + depth;
}

function groupsOf(changes: Change[], severity: Severity, all: boolean): SeveritySection['groups'] {
  const byTopic = groupBy(changes, (change) => TOPICS.find(([, takes]) => takes(change))?.[0] ?? '');
  return TOPICS.flatMap(([title]) => {
    const ranked = byTopic
      .get(title)
      ?.toSorted((a, b) => (a.target.kind === 'other' ? 0 : prominence(a) - prominence(b)));
    if (!ranked) return [];
    const lines = [...groupBy(ranked, (change) => (all ? change.id : likenessOf(change))).values()];
    const shown = all ? lines : lines.slice(0, SHOWN[severity]);
    const entries = shown.flatMap((alike) =>
      alike.slice(0, 1).map((first) => ({ text: first.summary, details: detailsOf(first, alike, all) })),
    );
    return { title, entries, hidden: ranked.length - shown.flat().length };
  });
}

/** Breaking first. Unless all is asked for, `info` is listed only when there is nothing else. */
export function specOutlineOf({ changes }: ChangeSpec, { all = false }: RenderOptions): SeveritySection[] {
  const counts = countBySeverity(changes);
  const showsInfo = all || counts.info === changes.length;
  return SEVERITIES.filter((severity) => counts[severity] > 0 && (showsInfo || severity !== 'info')).map((severity) => {
    const groups = groupsOf(
      changes.filter((change) => change.severity === severity),
      severity,
      all,
    );
    return { severity, count: counts[severity], groups };
  });
}

export function tallyOf({ changes }: ChangeSpec): string {
  const counts = countBySeverity(changes);
  if (changes.length === 0) return 'No changes.';
  return `${plural(changes.length, 'change')}: ${SEVERITIES.map((severity) => `${counts[severity]} ${severity}`).join(', ')}.`;
}
