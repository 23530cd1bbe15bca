// Pieces of Markdown made from others' text, and how they are kept within GitHub's limit.
import { markdownText, plain } from '../../text/markdown.ts';
import { plural, truncate } from '../../text/words.ts';

/** A body may have 65,535 characters. The rest is room for a marker. */
const MOST_CHARACTERS = 65_000;
const MOST_ITEMS = 20;
const CUT = '… and the rest in the results file';

export const markdownProse = (text: string) => markdownText(truncate(text, 400));

/** `items` are Markdown already. Empty where there are none. */
export function listUnder(heading: string, items: readonly string[]): string {
  const distinct = [...new Set(items)];
  const more = distinct.length > MOST_ITEMS ? [`… and ${plural(distinct.length - MOST_ITEMS, 'more line')}`] : [];
  const lines = [...distinct.slice(0, MOST_ITEMS), ...more].map((item) => `- ${item}`);
  return lines.length > 0 ? `${heading}\n\n${lines.join('\n')}` : '';
}

/** A code block that its content cannot close. */
export function fenced(language: 'diff' | 'text', text: string): string {
  const code = plain(text).trimEnd();
  const fence = '`'.repeat((code.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), 3));
  return `${fence}${language}\n${code}\n${fence}`;
}

export function collapsible(title: string, content: string): string {
  return `<details><summary>${title}</summary>\n\n${content}\n\n</details>`;
}

/** Joins the blocks that fit, whole: a cut could leave a fence open and let the text after it format. */
export function fitted(blocks: readonly string[]): string {
  const given = blocks.filter(Boolean);
  let room = MOST_CHARACTERS - CUT.length;
  const kept = given.filter(({ length }) => {
    const fits = length + 2 <= room;
    if (fits) room -= length + 2;
    return fits;
  });
  return [...kept, ...(kept.length < given.length ? [CUT] : [])].join('\n\n');
}
