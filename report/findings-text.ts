// The result of `pull` or `check`, in each format.

import { commandName } from '../platform/command-name.ts';
import type { DetailedFindings } from '../repository/pull/conclude.ts';
import type { JudgedFinding, JudgedSite } from '../repository/pull/findings.ts';
import { titleOf } from '../repository/pull/titles.ts';
import type { Gap } from '../scan/site.ts';
import type { Findings } from '../schema/findings.ts';
import { utcDay } from '../text/day.ts';
import { oneLine } from '../text/markdown.ts';
import { paint } from '../text/terminal.ts';
import { plural } from '../text/words.ts';
import { agendaOf } from './agenda.ts';
import { renderAgenda } from './agenda-text.ts';
import { findingsMarkdown } from './findings-markdown.ts';
import { dismissCommand, type Invocation, nextCommand } from './next-command.ts';
import { renderAnnotations, sarifOf } from './scan-annotations.ts';
import { renderSite } from './scan-text.ts';
import { headlineOf, isOpen, type Section, STANDING_WORDS, sectionsOf } from './sections.ts';
import { paintVerdict, renderReport } from './verification-text.ts';
import { workflowCommand } from './workflow-command.ts';

const LEVEL_COLOURS = { error: 'red', warning: 'yellow', notice: 'blue' } as const;
const MOST_SITES = 30;

const indented = (text: string) => text.replace(/^(?=.)/gm, '  ');

function renderFinding({ spec, verdict, standing, sites, report }: JudgedFinding): string {
  const open = sites.filter(isOpen);
  const heading = `${paintVerdict(verdict)}  ${paint('bold', oneLine(titleOf(spec)))}, ${STANDING_WORDS[standing]}`;
  const shown = open.slice(0, MOST_SITES).map((site) => renderSite(site, paintVerdict(site.verdict)));
  if (open.length > MOST_SITES) shown.push(paint('dim', `and ${open.length - MOST_SITES} more; --json lists them all`));
  // The report's own heading and list of sites would repeat what stands above them.
  const evidence = renderReport({ ...report, sites: [], unchecked: [] }).replace(/.*\n/, '');
  const brief = [report.reason, ...(open.length === 0 ? report.supply.slice(0, 3) : [])].map(oneLine).join('\n');
  const body = standing === 'due' ? evidence : `${brief}\n${paint('dim', `Spec ${spec.id}`)}`;
  return [heading, ...[...shown, body].map(indented)].join('\n\n');
}

function renderSection({ title, level, lines }: Section): string {
  const heading = paint(level ? ['bold', LEVEL_COLOURS[level]] : 'bold', title);
  return [heading, ...lines.map((line) => `  ${oneLine(line)}`)].join('\n');
}

function renderHeadline(result: Findings, reason = result.reason): string {
  const colour = result.state === 'clear' ? 'green' : result.state === 'failing' ? 'red' : 'yellow';
  return `${paint(['bold', colour], `${headlineOf(result)}.`)} ${reason}`.trimEnd();
}

/** The reason counts sites, of which a line may have several. Below sections that count lines, that would confuse. */
function shortReason({ upgrades, state, reason, dismissed = [] }: Findings): string {
  if (!upgrades || state === 'clear') return reason;
  return dismissed.length > 0 ? `${plural(dismissed.length, 'finding is', 'findings are')} dismissed.` : '';
}

/** The evidence for each finding, and all that was checked. */
function renderDetails(outcome: DetailedFindings, invocation: Invocation): string[] {
  const due = outcome.findings.find(({ standing }) => standing === 'due');
  const subject = [due?.spec.id, due?.sites.find(({ standing }) => standing === 'due')?.changeId].filter(Boolean);
  const hints = [
    `To put one off: ${commandName()} snooze ${subject.join(' --change ')} --until DATE --reason TEXT`,
    `If one is false: ${dismissCommand(invocation)}`,
  ];
  return [
    ...outcome.findings.filter(isOpen).map(renderFinding),
    ...sectionsOf(outcome, { most: Number.POSITIVE_INFINITY }).reverse().map(renderSection),
    ...(due ? [paint('dim', hints.map(oneLine).join('\n'))] : []),
  ];
}

function renderText(outcome: DetailedFindings, invocation: Invocation = {}): string {
  const agenda = agendaOf(outcome);
  const { details } = invocation;
  return [
    ...renderAgenda(outcome, agenda, { isWhole: details, today: utcDay(new Date()) }),
    ...(details ? renderDetails(outcome, invocation) : []),
    `${renderHeadline(outcome, details ? outcome.reason : shortReason(outcome))}\n${oneLine(nextCommand(outcome, agenda, invocation))}`,
  ].join('\n\n');
}

function openSites({ findings }: DetailedFindings): JudgedSite[] {
  return findings.flatMap(({ sites }) => sites).filter(({ standing }) => standing !== 'passed');
}

/** What concerns no line, so that an empty list of annotations does not read as clear. */
function remarksOf(outcome: DetailedFindings) {
  const unplaced = outcome.findings
    .filter(({ standing, sites }) => standing === 'due' && !sites.some((site) => site.standing === 'due'))
    .map(
      ({ spec, report }): Section => ({
        title: titleOf(spec),
        level: 'warning',
        lines: [report.reason, ...report.supply],
      }),
    );
  return [...unplaced, ...sectionsOf(outcome)].flatMap(({ title, level, lines }) =>
    level ? { level, message: oneLine(`${title}: ${lines.join(' ')}`) } : [],
  );
}

function renderSarif(outcome: DetailedFindings): string {
  // SARIF tells gaps as the tool's notifications: as a warning where they list a spec, and otherwise as a note.
  const gaps = remarksOf(outcome).map(
    ({ level, message }): Gap => ({ kind: 'bound', message, specIds: level === 'notice' ? [] : ['any'] }),
  );
  return JSON.stringify(sarifOf({ sites: openSites(outcome), gaps }, outcome.folder));
}

function renderForGitHub(outcome: DetailedFindings): string {
  return [
    renderAnnotations({ sites: openSites(outcome), gaps: [] }, outcome.folder),
    ...remarksOf(outcome).map(({ level, message }) => workflowCommand(level, { title: 'Headwater' }, message)),
    renderHeadline(outcome),
  ]
    .join('\n')
    .trim();
}

type Format = (outcome: DetailedFindings, invocation?: Invocation) => string;

export const FORMATS: Record<'text' | 'json' | 'markdown' | 'sarif' | 'github', Format> = {
  text: renderText,
  json: (outcome) => JSON.stringify(outcome),
  markdown: (outcome) => findingsMarkdown(outcome),
  sarif: renderSarif,
  github: renderForGitHub,
};
