import { titleOf } from '../repository/pull/titles.ts';
import type { Finding, Findings } from '../schema/findings.ts';
import { markdownCode, markdownText } from '../text/markdown.ts';
import { plural, truncate } from '../text/words.ts';
import { agendaOf, type UpgradePlan } from './agenda.ts';
import { MarkdownRoom } from './fitting.ts';
import { headlineOf, isOpen, STANDING_WORDS, sectionsOf } from './sections.ts';
import { reportMarkdown } from './verification-markdown.ts';

const MOST_SITES = 20;
const MOST_PLACES = 5;
const LONGEST_LINE = 500;

const prose = (text: string) => markdownText(truncate(text, LONGEST_LINE));

function summaryOf({ spec, verdict, standing, sites, report }: Finding): string {
  const open = sites.filter(isOpen);
  const lines = open
    .slice(0, MOST_SITES)
    .map(({ file, line, message }) => `- ${markdownCode(`${file}:${line}`)} ${prose(message)}`);
  if (open.length > MOST_SITES) lines.push(`- … and ${plural(open.length - MOST_SITES, 'more site')}`);
  const heading = `### ${verdict}: ${prose(titleOf(spec))}, ${STANDING_WORDS[standing]}`;
  return [heading, prose(report.reason), lines.join('\n')].join('\n\n');
}

function planMarkdown({ title, items }: UpgradePlan): string {
  const lines = items.slice(0, MOST_SITES).map(({ places, text }) => {
    const more = places.length > MOST_PLACES ? ` and ${places.length - MOST_PLACES} more` : '';
    return `- ${places
      .slice(0, MOST_PLACES)
      .map((place) => markdownCode(place))
      .join(', ')}${more}: ${prose(text)}`;
  });
  if (items.length > MOST_SITES) lines.push(`- … and ${plural(items.length - MOST_SITES, 'more change')}`);
  return `### ${prose(title)}\n\n${lines.join('\n')}`.trim();
}

/** The result of `pull` or `check` for a comment, a check run or a job summary. `after` are blocks that follow it. */
export function findingsMarkdown(result: Findings, after: readonly string[] = []): string {
  const room = new MarkdownRoom();
  const take = (block: string) => room.take(block);
  const head = [`## Headwater: ${headlineOf(result)}`, prose(result.reason)].flatMap(take);
  const sections = sectionsOf(result).reverse();
  const list = ({ title, lines }: (typeof sections)[number]) =>
    take(`### ${title}\n\n${lines.map((line) => `- ${prose(line)}`).join('\n')}`);

  // Room goes first to what must not be missed, and last to the evidence.
  const pressing = sections.filter(({ level }) => level).flatMap(list);
  const open = result.findings.filter(isOpen);
  const { bumps } = agendaOf(result);
  const plans = bumps.map(planMarkdown).flatMap(take);
  const planned = new Set(bumps.flatMap(({ items }) => items).map(({ specId }) => specId));
  const summaries = open.map((finding) => (planned.has(finding.spec.id) ? undefined : take(summaryOf(finding))));
  const others = sections.filter(({ level }) => !level).flatMap(list);
  const ending = after.flatMap(take);
  const findings = open.flatMap(({ report }, index) => {
    const summary = summaries[index];
    const evidence = `<details><summary>Evidence</summary>\n\n${reportMarkdown(report)}\n\n</details>`;
    return summary?.length === 0 ? [] : [...(summary ?? []), ...take(evidence)];
  });
  return room.join([...head, ...plans, ...findings, ...pressing, ...others, ...ending]);
}
