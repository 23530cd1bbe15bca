import type { Report } from '../schema/report.ts';
import { markdownCode, markdownText } from '../text/markdown.ts';
import { fitted } from './fitting.ts';
import { type Listed, moreLine, type ReportOutline, type RunOutline, reportOutlineOf } from './outline.ts';

const cell = (text: string) => markdownCode(text, { inTable: true });
const more = (list: Listed<unknown>, noun: string) => (list.more > 0 ? [moreLine(list.more, noun)] : []);
const bullets = (lines: string[]) => lines.map((line) => `- ${line}`).join('\n');

function table(heading: string[], rows: string[][]): string {
  return [heading, heading.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

function sites({ changes }: ReportOutline): string[] {
  const blocks = changes.items.flatMap(({ summary, sites }) => [
    markdownText(summary),
    table(
      ['Verdict', 'Where', 'Code', 'Note'],
      sites.map(({ verdict, place, code, note, cause }) => [
        verdict,
        cell(place),
        cell(code),
        cause ? `${note}. ${markdownText(cause)}` : note,
      ]),
    ),
  ]);
  return blocks.length > 0 ? ['### Sites', ...blocks, ...more(changes, 'site')] : [];
}

function run({ verdict, entry, trigger, reason, conditions, rows }: RunOutline): string[] {
  return [
    `**${verdict}** ${markdownCode(entry)}, ${markdownText(trigger)}. ${markdownText(reason)}`,
    table(
      ['', 'Old', 'New'],
      rows.items.map((row) => [`${row.what} ${cell(row.where)}`.trim(), cell(row.old), cell(row.new)]),
    ),
    ...more(rows, 'difference'),
    bullets(conditions.map(markdownText)),
  ];
}

function provenance(outline: ReportOutline): string {
  const lines = outline.provenance.map(({ label, value, source }) => {
    return `${label}: ${markdownCode(value)}${source ? ` from ${markdownCode(source)}` : ''}`;
  });
  return `<details><summary>Provenance</summary>\n\n${bullets(lines)}\n\n</details>`;
}

/** A report for a pull request, a check run or a job summary. */
export function reportMarkdown(report: Report): string {
  const outline = reportOutlineOf(report);
  const { runs } = outline;
  const blocks = [
    `## ${outline.verdict}: ${markdownText(outline.title)}`,
    markdownText(outline.reason),
    ...outline.notices.map((notice) => `> ${markdownText(notice)}`),
    ...sites(outline),
    ...(runs.items.length > 0 ? ['### What ran', ...runs.items.flatMap(run), ...more(runs, 'run')] : []),
    ...outline.lists.flatMap((list) => [
      `### ${list.title}`,
      bullets([...list.items.map(markdownText), ...more(list, 'line')]),
    ]),
  ];
  return fitted(blocks, provenance(outline));
}
