// A scan for machines that show places in code: SARIF 2.1.0, and GitHub Actions' workflow commands.
import path from 'node:path';
import manifest from '../package.json' with { type: 'json' };
import { explainSite, type ScanReport, type ShownSite } from '../repository/scan-report.ts';
import type { Gap } from '../scan/site.ts';
import { workflowCommand } from './workflow-command.ts';

/** A caller that knows more than the scan, such as a verdict, may set the level and the message. */
type AnnotatedSite = ShownSite & { level?: 'error' | 'warning' | 'notice'; message?: string };

interface Findings extends Pick<ScanReport, 'gaps'>, Partial<Pick<ScanReport, 'unchecked'>> {
  sites: AnnotatedSite[];
}

/** A change that was not checked is told as a gap with no place. */
function remarksIn({ gaps, unchecked = [] }: Findings): Omit<Gap, 'kind'>[] {
  const told = unchecked.map(({ specId, summary, reason }) => ({
    message: `Not checked: ${summary} ${reason}`,
    specIds: [specId],
  }));
  return [...gaps, ...told];
}

/** Paths in annotations are relative to the current folder, where the scanned one lies inside it. */
export function folderOf(dir: string): string {
  const relative = path.relative('.', dir);
  return relative.startsWith('..') || path.isAbsolute(relative) ? '.' : relative.replaceAll(path.sep, '/') || '.';
}

/** A line that is broken today is an error. One that will break is a warning. */
function levelOf({ level, severity, exposure }: AnnotatedSite): string {
  return level ?? (severity === 'breaking' && exposure === 'now' ? 'error' : 'warning');
}

const endColumnOf = ({ column, name }: ShownSite) => column + (name ? name.end - name.start : 1);

/** `folder` is the scanned folder, relative to the root of the checkout that the reader will show. */
export function sarifOf(findings: Findings, folder = '.'): object {
  const { sites } = findings;
  const artifactOf = (file: string) => ({
    uri: path.posix.join(folder, file).split('/').map(encodeURIComponent).join('/'),
  });
  // In a SARIF message, brackets start a link and braces a placeholder.
  const messageOf = (text: string) => ({ text: text.replace(/[\\[\]]/g, '\\$&').replace(/[{}]/g, '$&$&') });
  const rules = [...new Set(sites.map(({ rule }) => rule))].map((id) => ({
    id,
    shortDescription: { text: id.replaceAll('-', ' ') },
  }));
  const results = sites.map((site) => ({
    ruleId: site.rule,
    level: levelOf(site).replace('notice', 'note'),
    message: messageOf(site.message ?? explainSite(site)),
    locations: [
      {
        physicalLocation: {
          artifactLocation: artifactOf(site.file),
          region: { startLine: site.line, startColumn: site.column, endColumn: endColumnOf(site) },
        },
      },
    ],
    properties: { specId: site.specId, changeId: site.changeId, exposure: site.exposure },
  }));
  const toolExecutionNotifications = remarksIn(findings).map(({ file, line, message, specIds }) => ({
    level: specIds.length > 0 ? 'warning' : 'note',
    message: messageOf(message),
    locations:
      file === undefined
        ? []
        : [{ physicalLocation: { artifactLocation: artifactOf(file), region: { startLine: line ?? 1 } } }],
  }));
  return {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: 'Headwater', version: manifest.version, rules } },
        columnKind: 'utf16CodeUnits',
        invocations: [{ executionSuccessful: true, toolExecutionNotifications }],
        results,
      },
    ],
  };
}

/** One workflow command for each site, and for each gap that may hide one. `folder` is as for `sarifOf`. */
export function renderAnnotations(findings: Findings, folder = '.'): string {
  return [
    ...findings.sites.map((site) => {
      const { file, line, column: col, rule } = site;
      const place = { file: path.posix.join(folder, file), line, col, endColumn: endColumnOf(site) };
      return workflowCommand(
        levelOf(site),
        { ...place, title: `Headwater: ${rule}` },
        site.message ?? explainSite(site),
      );
    }),
    ...remarksIn(findings)
      .filter(({ specIds }) => specIds.length > 0)
      .map(({ file, line, message }) =>
        workflowCommand(
          'notice',
          { file: file && path.posix.join(folder, file), line, title: 'Headwater: not followed' },
          message,
        ),
      ),
  ].join('\n');
}
