import type { ChangeSpec } from '../../schema/changespec.ts';
import { stepTitle } from '../../specs/step-title.ts';
import { markdownText } from '../../text/markdown.ts';
import { type RenderOptions, type SeveritySection, specOutlineOf, tallyOf } from './spec-outline.ts';

const TITLES = { breaking: 'Breaking', risky: 'Risky', info: 'For information' };

function renderSection({ severity, count, groups }: SeveritySection): string[] {
  const blocks = groups.flatMap(({ title, entries, hidden }) => {
    const items = entries.flatMap(({ text, details }) => [
      `- ${markdownText(text)}`,
      ...details.map((detail) => `  - ${markdownText(detail)}`),
    ]);
    return [`**${title}**`, [...items, ...(hidden > 0 ? [`- … and ${hidden} more`] : [])].join('\n')];
  });
  return [`### ${TITLES[severity]} (${count})`, ...blocks];
}

/** A spec for a pull request or a job summary. */
export function renderSpecMarkdown(spec: ChangeSpec, options: RenderOptions = {}): string {
  const warnings = (spec.warnings ?? []).map((warning) => `> **Warning:** ${markdownText(warning)}`);
  return [
    `## ${markdownText(stepTitle(spec))}`,
    tallyOf(spec),
    ...warnings,
    ...specOutlineOf(spec, options).flatMap(renderSection),
  ].join('\n\n');
}
