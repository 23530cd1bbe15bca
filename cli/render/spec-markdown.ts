import type { ChangeSpec } from '../../schema/changespec.ts';
import { plain } from '../output.ts';
import { outlineOf, type RenderOptions, type Section, tallyOf, titleOf } from './spec-outline.ts';

const TITLES = { breaking: 'Breaking', risky: 'Risky', info: 'For information' };

/** Others' text as text: code spans stay, and nothing else formats, links or mentions. */
function escaped(text: string): string {
  const parts = plain(text)
    .replace(/\s+/g, ' ')
    .trim()
    .split(/((?<!`)`[^`]+`(?!`))/);
  const inert = (prose: string) =>
    prose
      .replace(/[\\`*_[\]<>&|~!#$]/g, '\\$&')
      // GitHub finds mentions, references and bare links after it has undone escapes.
      .replace(/[@#]|:(?=\/\/)|\bwww(?=\.)/gi, '$&\u2060');
  return parts
    .map((part, index) => (index % 2 === 1 ? part : inert(part)))
    .join('')
    .replace(/^(\d+(?=[.)] )|(?=[-+=]))/, '$1\\');
}

function renderSection({ severity, count, groups }: Section): string[] {
  const blocks = groups.flatMap(({ title, entries, hidden }) => {
    const items = entries.flatMap(({ text, details }) => [
      `- ${escaped(text)}`,
      ...details.map((detail) => `  - ${escaped(detail)}`),
    ]);
    return [`**${title}**`, [...items, ...(hidden > 0 ? [`- … and ${hidden} more`] : [])].join('\n')];
  });
  return [`### ${TITLES[severity]} (${count})`, ...blocks];
}

/** A spec for a pull request or a job summary. */
export function renderSpecMarkdown(spec: ChangeSpec, options: RenderOptions = {}): string {
  const warnings = (spec.warnings ?? []).map((warning) => `> **Warning:** ${escaped(warning)}`);
  return [
    `## ${escaped(titleOf(spec))}`,
    tallyOf(spec),
    ...warnings,
    ...outlineOf(spec, options).flatMap(renderSection),
  ].join('\n\n');
}
