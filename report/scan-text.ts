import {
  explainOrigin,
  explainReplacement,
  type ScannedSpec,
  type ScanReport,
  type ShownSite,
} from '../repository/scan-report.ts';
import type { EntryPoint, Gap } from '../scan/site.ts';
import type { Exposure } from '../schema/vocabulary.ts';
import { oneLine, plain } from '../text/markdown.ts';
import { paint } from '../text/terminal.ts';
import { plural } from '../text/words.ts';

const WIDTH = 110;
const MOST_LISTED = 3;
const MOST_GAPS = 20;
const EXPOSURES: Record<Exposure, [words: string, colour: 'red' | 'yellow']> = {
  now: ['broken now', 'red'],
  date: ['breaks on', 'yellow'],
  upgrade: ['breaks on upgrade', 'yellow'],
  unknown: ['may be broken now', 'yellow'],
};

const withCode = (text: string) => oneLine(text).replace(/`([^`]+)`/g, (_, code) => paint('cyan', code));

/** The site's lines, without their common indentation, and the name underlined. */
function renderFrame({ frame, line, column, name }: ShownSite): string[] {
  const lines = frame.filter((row) => row.line === line || row.text.trim() !== '');
  const indent = Math.min(...lines.map(({ text }) => text.length - text.trimStart().length));
  // A long line is shown around the name.
  const from = column > indent + WIDTH - 20 ? column - WIDTH / 2 : indent;
  const shown = (text: string) => plain(text.replaceAll('\t', ' '));
  const gutter = String(lines.at(-1)?.line).length;
  return lines.flatMap((row) => {
    const number = `${String(row.line).padStart(gutter)} │ `;
    const text = shown(row.text.slice(from, from + WIDTH)).trimEnd();
    if (row.line !== line) return paint('dim', number + text);
    const marks =
      ' '.repeat(shown(row.text.slice(from, column - 1)).length) +
      '^'.repeat(Math.min(name ? name.end - name.start : 1, WIDTH / 2) || 1);
    return [paint('dim', number) + text, paint('dim', `${' '.repeat(gutter)} │ `) + paint('red', marks)];
  });
}

function describeEntryPoint({ file, line, name, method, route, framework }: EntryPoint): string {
  if (route !== undefined) return [method, route].filter(Boolean).join(' ');
  return framework === 'module' ? `loading ${file}` : name ? `${file}#${name}` : `${file}:${line}`;
}

function listed(items: string[]): string {
  const all = [...new Set(items)];
  return (
    all.slice(0, MOST_LISTED).join(', ') + (all.length > MOST_LISTED ? ` and ${all.length - MOST_LISTED} more` : '')
  );
}

/** One site: its place, the change, the code, and why it is affected. */
export function renderSite(site: ShownSite, label?: string): string {
  const [words, colour] = EXPOSURES[site.exposure];
  const status = site.migrated
    ? paint('green', 'migrated')
    : paint(colour, [words, site.exposedOn].filter(Boolean).join(' '));
  const { entryPoints = [], sinks = [] } = site;
  const handlers = entryPoints.filter(({ framework }) => framework !== 'function' && framework !== 'module');
  const notes = [
    explainOrigin(site),
    site.migrated ? 'It is read only where its replacement is missing' : explainReplacement(site),
    sinks.length > 0 && `Flows into ${listed(sinks.map(({ callee, kind }) => `\`${callee}\` (${kind})`))}`,
    handlers.length > 0 && `Reached from ${listed(handlers.map(describeEntryPoint))}`,
    !site.migrated && site.exposureReason,
  ];
  const body = [
    withCode(site.summary),
    ...renderFrame(site),
    ...notes.flatMap((note) => (note ? withCode(note.replace(/\.?$/, '.')) : [])),
  ];
  return [
    `${label ? `${label}  ` : ''}${paint('bold', oneLine(`${site.file}:${site.line}:${site.column}`))}  ${status}`,
    ...body.map((line) => `  ${line}`),
  ].join('\n');
}

function renderList(title: string, lines: string[]): string[] {
  const more =
    lines.length > MOST_GAPS ? [paint('dim', `and ${lines.length - MOST_GAPS} more; --json lists them all`)] : [];
  const shown = [...lines.slice(0, MOST_GAPS).map(withCode), ...more].map((line) => `  ${line}`);
  return lines.length > 0 ? [[paint('bold', title), ...shown].join('\n')] : [];
}

function gapLines(gaps: readonly Gap[]): string[] {
  const sorted = gaps.toSorted((a, b) => Number(b.specIds.length > 0) - Number(a.specIds.length > 0));
  const lines = sorted.map(({ file, line, message }) => {
    const place = [file, line].filter(Boolean).join(':');
    return place ? `${place}  ${message}` : message;
  });
  return [...new Set(lines)];
}

function outcomeOf(spec: ScannedSpec, { sites, migrated, gaps, unchecked }: ScanReport): string {
  const title = paint('bold', oneLine(`${spec.provider} ${spec.from === null ? '' : `${spec.from} → `}${spec.to}`));
  const heading = spec.status === 'verified' ? title : `${title} (${spec.status})`;
  if (spec.skipped !== undefined) return `${heading}: skipped. ${withCode(spec.skipped)}`;
  const own = sites.filter(({ specId }) => specId === spec.id);
  const done = migrated.filter(({ specId }) => specId === spec.id).length;
  const doubts = gaps.filter(({ specIds }) => specIds.includes(spec.id)).length;
  const notChecked = unchecked.filter(({ specId }) => specId === spec.id).length;
  const parts = [
    own.length > 0
      ? `${plural(own.length, 'site')} in ${plural(new Set(own.map(({ file }) => file)).size, 'file')}`
      : 'no affected line found',
    done > 0 && `${done} already migrated`,
    doubts > 0 && `${plural(doubts, 'place')} could not be analysed`,
    notChecked > 0 && `${plural(notChecked, 'breaking change')} not checked`,
  ];
  return `${heading}: ${parts.filter(Boolean).join(', ')}.`;
}

export function renderScan(report: ScanReport): string {
  return [
    ...[...report.sites, ...report.migrated].map((site) => renderSite(site)),
    ...renderList('Not followed', gapLines(report.gaps)),
    ...renderList(
      'Not checked',
      report.unchecked.map(({ summary, reason }) => `${summary} ${reason}`),
    ),
    report.specs.map((spec) => outcomeOf(spec, report)).join('\n'),
  ].join('\n\n');
}
