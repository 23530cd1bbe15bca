import type { Report } from '../schema/report.ts';
import type { Verdict } from '../schema/vocabulary.ts';
import { oneLine } from '../text/markdown.ts';
import { paint, table } from '../text/terminal.ts';
import { type Listed, moreLine, type ReportOutline, type RunOutline, reportOutlineOf } from './outline.ts';

const COLOURS = {
  FAIL: 'red',
  FAIL_REASONED: 'red',
  ESCALATE: 'yellow',
  INDETERMINATE: 'yellow',
  PASS_REASONED: 'green',
  PASS: 'green',
  SKIP: 'blue',
} as const;

/** Fixed, so that a report reads the same in a terminal and in a CI log. */
const WIDTH = 116;
const NOTHING = '-';

const dim = (text: string) => paint('dim', oneLine(text));
const indent = (lines: string[]) => lines.map((line) => line && `  ${line}`);
const more = (list: Listed<unknown>, noun: string) => (list.more > 0 ? [dim(moreLine(list.more, noun))] : []);
const withCode = (text: string) => oneLine(text).replace(/`([^`]+)`/g, (_, code) => paint('cyan', code));
const section = (title: string, lines: string[]) => (lines.length > 0 ? [paint('bold', title), ...indent(lines)] : []);

export function paintVerdict(verdict: Verdict): string {
  return paint(['bold', COLOURS[verdict]], verdict);
}

function sites({ changes }: ReportOutline): string[] {
  const lines = changes.items.flatMap(({ summary, sites }) => [
    withCode(summary),
    ...indent(
      sites.flatMap(({ verdict, place, code, note, cause }) => [
        `${paintVerdict(verdict)}  ${oneLine(place)}  ${dim(note)}`,
        `  ${dim(code)}`,
        ...(cause ? [`  ${withCode(cause)}`] : []),
      ]),
    ),
  ]);
  return [...lines, ...more(changes, 'site')];
}

/** In columns where they fit, and else the new value under the old. */
function differences({ rows }: RunOutline): string[] {
  const cells = rows.items.map((row) =>
    [`${row.what} ${row.where}`, row.old || NOTHING, row.new || NOTHING].map(oneLine),
  );
  const width = [0, 1, 2].reduce((sum, at) => sum + Math.max(...cells.map((row) => row[at]?.length ?? 0)) + 2, 0);
  if (width <= WIDTH) return table(['', 'old', 'new'], cells).split('\n');
  return cells.flatMap(([what = '', old, next]) =>
    old === NOTHING || next === NOTHING
      ? `${what}  ${old === NOTHING ? next : old}`
      : [what, `  ${dim('old')}  ${old}`, `  ${dim('new')}  ${next}`],
  );
}

function run(outline: RunOutline): string[] {
  const { verdict, entry, trigger, reason, conditions, rows } = outline;
  return [
    `${paintVerdict(verdict)}  ${oneLine(entry)}  ${dim(trigger)}`,
    ...indent([withCode(reason), ...differences(outline), ...more(rows, 'difference'), ...conditions.map(dim)]),
  ];
}

/** A report for a terminal: the verdict, then the evidence, then what it does not cover. */
export function renderReport(report: Report): string {
  const outline = reportOutlineOf(report);
  const runs = outline.runs.items.flatMap((each, index) => [...(index > 0 ? [''] : []), ...run(each)]);
  const parts = [
    [
      `${paintVerdict(outline.verdict)}  ${paint('bold', oneLine(outline.title))}`,
      withCode(outline.reason),
      ...outline.notices.map((notice) => paint('yellow', oneLine(notice))),
    ],
    section('Sites', sites(outline)),
    section('What ran', [...runs, ...more(outline.runs, 'run')]),
    ...outline.lists.map((list) =>
      section(list.title, [...list.items.map((line) => `- ${withCode(line)}`), ...more(list, 'line')]),
    ),
    outline.provenance.map(({ label, value }) => paint('dim', label.padEnd(11) + oneLine(value))),
  ];
  return parts
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join('\n'))
    .join('\n\n');
}
