// Pieces of Markdown made from others' text.
import { markdownText, plain } from '../../text/markdown.ts';
import { plural, truncate } from '../../text/words.ts';

const MOST_ITEMS = 20;

export const markdownProse = (text: string) => markdownText(truncate(text, 400));

/** `items` are Markdown already. Empty where there are none. */
export function listUnder(heading: string, items: readonly string[]): string {
  const distinct = [...new Set(items)];
  const more = distinct.length > MOST_ITEMS ? [`… and ${plural(distinct.length - MOST_ITEMS, 'more line')}`] : [];
  const lines = [...distinct.slice(0, MOST_ITEMS), ...more].map((item) => `- ${item}`);
  return lines.length > 0 ? `${heading}\n\n${lines.join('\n')}` : '';
}

/** A fence that `code` cannot close. */
export function fenceFor(code: string): string {
  return '`'.repeat((code.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), 3));
}

/** A code block that its content cannot close. */
export function fenced(language: 'diff' | 'text' | 'sh', text: string): string {
  const code = plain(text).trimEnd();
  const fence = fenceFor(code);
  return `${fence}${language}\n${code}\n${fence}`;
}

export function collapsible(title: string, content: string): string {
  return `<details><summary>${title}</summary>\n\n${content}\n\n</details>`;
}
