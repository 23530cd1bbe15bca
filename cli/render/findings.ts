import type { FindingDetail } from '../../schema/resources/findings.ts';
import { deadlineOf } from '../../specs/impact.ts';
import { oneLine } from '../../text/markdown.ts';
import { paint } from '../../text/terminal.ts';
import { plural } from '../../text/words.ts';

const SHOWN_FINDINGS = 10;

function renderFinding(finding: FindingDetail, withNextStep: boolean): string {
  const { repository, verdict, sites, summary, release, specId, status, places, owners, next } = finding;
  const shared = [...places.map(({ file, line }) => `${file}:${line}`), ...owners].join(', ');
  const lines = [summary, shared, withNextStep && `${release} (${status} ${specId})`, withNextStep && `Next: ${next}`];
  const heading = `${paint('bold', oneLine(repository))}  ${verdict} ${deadlineOf(finding)}, ${plural(sites, 'place')}`;
  return [heading, ...lines.flatMap((line) => (line ? `  ${oneLine(line)}` : []))].join('\n');
}

export function renderOpenFindings(findings: readonly FindingDetail[]): string {
  return findings.map((finding) => renderFinding(finding, true)).join('\n\n');
}

/** What a release opens on. Empty where it touches no repository. */
export function renderTouched(findings: readonly FindingDetail[], all: boolean): string {
  if (findings.length === 0) return '';
  const shown = (all ? findings : findings.slice(0, SHOWN_FINDINGS)).map((finding) => renderFinding(finding, false));
  const rest = findings.length > shown.length ? [`and ${findings.length - shown.length} more; --all lists them`] : [];
  return `${[paint('bold', 'Touches'), ...shown, ...rest].join('\n')}\n\n`;
}
