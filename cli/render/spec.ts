import type { ChangeSpec } from '../../schema/changespec.ts';
import { stepTitle } from '../../specs/step-title.ts';
import { oneLine } from '../../text/markdown.ts';
import { paint } from '../../text/terminal.ts';
import { type RenderOptions, type SeveritySection, specOutlineOf, tallyOf } from './spec-outline.ts';

const STYLES = { breaking: 'red', risky: 'yellow', info: 'blue' } as const;

function withCode(text: string): string {
  return oneLine(text).replace(/`([^`]+)`/g, (_, code) => paint('cyan', code));
}

function renderSection({ severity, count, groups }: SeveritySection): string {
  const lines = groups.flatMap(({ title, entries, hidden }) => [
    ...(groups.length > 1 || title !== 'General' ? [`  ${paint('bold', title)}`] : []),
    ...entries.flatMap(({ text, details }) => [
      `    ${withCode(text)}`,
      ...details.map((detail) => `      ${paint('dim', oneLine(detail).replaceAll('`', ''))}`),
    ]),
    ...(hidden > 0 ? [`    ${paint('dim', `… and ${hidden} more`)}`] : []),
  ]);
  return [paint(['bold', STYLES[severity]], `${severity.toUpperCase()} (${count})`), ...lines].join('\n');
}

/** A spec of any source kind for a terminal: breaking changes first, grouped and short. */
export function renderSpec(spec: ChangeSpec, options: RenderOptions = {}): string {
  const sections = specOutlineOf(spec, options);
  const listed = sections.flatMap(({ groups }) => groups.flatMap(({ entries }) => entries)).length;
  const released = spec.releasedOn ? paint('dim', `  released ${spec.releasedOn}`) : '';
  const warnings = (spec.warnings ?? []).map((warning) => `${paint('yellow', 'Warning:')} ${oneLine(warning)}`);
  const hint = listed < spec.changes.length ? paint('dim', ' Add --all to see each one.') : '';
  const parts = [
    paint('bold', oneLine(stepTitle(spec))) + released,
    ...sections.map(renderSection),
    warnings.join('\n'),
    tallyOf(spec) + hint,
  ];
  return parts.filter(Boolean).join('\n\n');
}
