import { paint, plain } from '../cli/output.ts';
import {
  explainOrigin,
  explainReplacement,
  type ReportedSite,
  type ScannedSpec,
  type ScanReport,
} from '../repository/scan-report.ts';
import type { EntryPoint, Gap } from '../scan/site.ts';
import type { Exposure } from '../schema/vocabulary.ts';
import { oneLine } from '../text/markdown.ts';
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
function renderFrame({ frame, line, column, name }: ReportedSite): string[] {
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
      '^'.repeat(Math.min(name.end - name.start, WIDTH / 2) || 1);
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
export function renderSite(site: ReportedSite, label?: string): string {
  const [words, colour] = EXPOSURES[site.exposure];
  const status = site.migrated
    ? paint('green', 'migrated')
    : paint(colour, [words, site.exposedOn].filter(Boolean).join(' '));
  const handlers = site.entryPoints.filter(({ framework }) => framework !== 'function' && framework !== 'module');
  const notes = [
    explainOrigin(site),
    site.migrated ? 'It is read only where its replacement is missing' : explainReplacement(site),
    site.sinks.length > 0 && `Flows into ${listed(site.sinks.map(({ callee, kind }) => `\`${callee}\` (${kind})`))}`,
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

function renderGaps(gaps: readonly Gap[]): string {
  const sorted = gaps.toSorted((a, b) => Number(b.specIds.length > 0) - Number(a.specIds.length > 0));
  const lines = sorted.slice(0, MOST_GAPS).map(({ file, line, message }) => {
    const place = [file, line].filter(Boolean).join(':');
    return `  ${place && `${oneLine(place)}  `}${withCode(message)}`;
  });
  const more =
    gaps.length > MOST_GAPS ? [paint('dim', `  and ${gaps.length - MOST_GAPS} more; --json lists them all`)] : [];
  return [paint('bold', 'Not followed'), ...lines, ...more].join('\n');
}

function outcomeOf(spec: ScannedSpec, { sites, migrated, gaps }: ScanReport): string {
  const title = paint('bold', oneLine(`${spec.provider} ${spec.from === null ? '' : `${spec.from} → `}${spec.to}`));
  const heading = spec.status === 'verified' ? title : `${title} (${spec.status})`;
  if (spec.skipped !== undefined) return `${heading}: skipped. ${withCode(spec.skipped)}`;
  const own = sites.filter(({ specId }) => specId === spec.id);
  const done = migrated.filter(({ specId }) => specId === spec.id).length;
  const doubts = gaps.filter(({ specIds }) => specIds.includes(spec.id)).length;
  const parts = [
    own.length > 0
      ? `${plural(own.length, 'site')} in ${plural(new Set(own.map(({ file }) => file)).size, 'file')}`
      : 'no affected line found',
    done > 0 && `${done} already migrated`,
    doubts > 0 && `${plural(doubts, 'place')} could not be analysed`,
  ];
  return `${heading}: ${parts.filter(Boolean).join(', ')}.`;
}

export function renderScan(report: ScanReport): string {
  return [
    ...[...report.sites, ...report.migrated].map((site) => renderSite(site)),
    ...(report.gaps.length > 0 ? [renderGaps(report.gaps)] : []),
    report.specs.map((spec) => outcomeOf(spec, report)).join('\n'),
  ].join('\n\n');
}
