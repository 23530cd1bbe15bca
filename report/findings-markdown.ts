import { titleOf } from '../repository/pull/titles.ts';
import type { Finding, Findings } from '../schema/findings.ts';
import { markdownCode, markdownText } from '../text/markdown.ts';
import { plural, truncate } from '../text/words.ts';
import { headlineOf, isOpen, STANDING_WORDS, sectionsOf } from './sections.ts';
import { reportMarkdown } from './verification-markdown.ts';

/** GitHub refuses a comment past 65,535 characters. The rest is room for the caller's own text. */
const MOST_CHARACTERS = 59_000;
const MOST_SITES = 20;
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

/** The result of `pull` or `check` for a comment, a check run or a job summary. */
export function findingsMarkdown(result: Findings): string {
  const head = [`## Headwater: ${headlineOf(result)}`, prose(result.reason)];
  let room = MOST_CHARACTERS - head.join('\n\n').length;
  let isCut = false;
  const take = (block: string) => {
    const fits = block.length + 2 <= room;
    if (fits) room -= block.length + 2;
    else isCut = true;
    return fits ? [block] : [];
  };
  const sections = sectionsOf(result).reverse();
  const list = ({ title, lines }: (typeof sections)[number]) =>
    take(`### ${title}\n\n${lines.map((line) => `- ${prose(line)}`).join('\n')}`);

  // Room goes first to what must not be missed, and last to the evidence.
  const pressing = sections.filter(({ level }) => level).flatMap(list);
  const open = result.findings.filter(isOpen);
  const summaries = open.map((finding) => take(summaryOf(finding)));
  const others = sections.filter(({ level }) => !level).flatMap(list);
  const findings = open.flatMap(({ report }, index) => {
    const summary = summaries[index] ?? [];
    const evidence = `<details><summary>Evidence</summary>\n\n${reportMarkdown(report)}\n\n</details>`;
    return summary.length > 0 ? [...summary, ...take(evidence)] : [];
  });
  const rest = isCut ? ['… and the rest in the JSON report'] : [];
  return [...head, ...findings, ...pressing, ...others, ...rest].join('\n\n');
}
