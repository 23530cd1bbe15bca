import type { Attempt, Repair, RepairReport, RepositoryRepair, Suggestion } from '../schema/repair.ts';
import { oneLine, plain } from '../text/markdown.ts';
import { paint } from '../text/terminal.ts';
import { paintVerdict } from './verification-text.ts';

const LINE_COLOURS = [
  [/^(\+\+\+|---) /, 'bold'],
  [/^@@/, 'cyan'],
  [/^\+/, 'green'],
  [/^-/, 'red'],
] as const;

const bullets = (title: string, lines: string[]) =>
  lines.length > 0 ? [paint('bold', title), ...lines.map((line) => `  - ${oneLine(line)}`)] : [];

const stepOfSpec = ({ provider, from, to }: RepairReport['verification']['spec']) =>
  oneLine(`${provider} ${from ? `${from} → ` : ''}${to}`);

function diffLines(patch: string): string[] {
  return plain(patch)
    .trimEnd()
    .split('\n')
    .map((line) => {
      const colour = LINE_COLOURS.find(([start]) => start.test(line))?.[1];
      return colour ? paint(colour, line) : line;
    });
}

function commandLines({ commands }: Pick<Attempt, 'commands'>): string[] {
  return commands.flatMap(({ argv, exitCode, output }) => [
    `    $ ${oneLine(argv.join(' '))}  ${paint('dim', exitCode === null ? 'stopped' : `exit ${exitCode}`)}`,
    ...(exitCode === 0 ? [] : plain(output).split('\n').slice(-12)).map((line) => `      ${paint('dim', line)}`),
  ]);
}

function upgradeNotice({ upgrades }: Repair): string {
  const bumps = upgrades.map(({ kind, name, to, files }) => {
    const where = files.length > 0 ? `raised in ${files.join(', ')}` : 'raise it yourself';
    return `${name} ${kind === 'apiVersion' ? 'API version ' : ''}${to} (${where})`;
  });
  return paint('yellow', oneLine(`Merge only with the upgrade: ${bumps.join('; ')}.`));
}

function repairParts(repair: Repair): string[][] {
  const many = repair.manyItems.map(({ entry, trigger, verdict, reason }) => {
    return `${entry}, ${trigger}: ${verdict === 'PASS' ? "does what it did before, with the first item's value." : reason}`;
  });
  return [
    [
      `${paint(['bold', 'green'], 'VERIFIED')}  ${paint('bold', oneLine(repair.title))}  ${paint('dim', `by a ${repair.origin}`)}`,
      ...(repair.mergeOnlyWithUpgrade ? [upgradeNotice(repair)] : []),
    ],
    diffLines(repair.patch),
    [
      ...bullets('Assumes', repair.assumptions),
      ...bullets('With several items', many),
      ...bullets(
        'Checked',
        repair.checks.map(({ detail }) => detail),
      ),
      ...commandLines(repair),
      ...bullets('Not covered', repair.uncertain),
    ],
    repair.proposedTests ? [paint('bold', 'Proposed tests, not run'), ...diffLines(repair.proposedTests)] : [],
  ];
}

function suggestionParts({ title, patch, shown, notShown, applied }: Suggestion): string[][] {
  return [
    [
      `${paint(['bold', 'yellow'], 'NOT VERIFIED')}  ${paint('bold', oneLine(title))}  ${paint('dim', applied ? 'written' : 'not written by --apply')}`,
    ],
    diffLines(patch),
    [...bullets('Shown', shown), ...bullets('Not shown', notShown)],
  ];
}

function remainingLines({ remaining }: RepairReport): string[] {
  const causeOf = ({ summary, reason }: RepairReport['remaining'][number]) => oneLine(`${summary} ${reason}`);
  const lines = [...new Set(remaining.map(causeOf))].flatMap((cause) => [
    `  ${cause}`,
    ...remaining.flatMap((site) =>
      causeOf(site) === cause ? `    ${paintVerdict(site.verdict)}  ${oneLine(site.file)}:${site.line}` : [],
    ),
  ]);
  return lines.length > 0 ? [paint('bold', 'Not repaired'), ...lines] : [];
}

/** Each patch with its evidence, then what is left and what was turned down. */
function reportParts(report: RepairReport): string[][] {
  const { verification, repairs } = report;
  const rejected = report.attempts.filter(({ outcome }) => outcome === 'rejected');
  const after = repairs.length > 0 ? `, and ${paintVerdict(report.verdictAfter)} once repaired` : '';
  const isAdvisory = verification.advisory && verification.verdict !== 'SKIP';
  return [
    [
      `${paint('bold', stepOfSpec(verification.spec))}: ${paintVerdict(verification.verdict)}${after}`,
      oneLine(report.reason),
      ...(isAdvisory ? [paint('yellow', 'Advisory: no person has verified this spec.')] : []),
    ],
    ...repairs.flatMap(repairParts),
    ...report.suggestions.flatMap(suggestionParts),
    remainingLines(report),
    [
      ...bullets('Rejected', [...new Set(rejected.map(({ title, reason }) => `${title}: ${reason}`))]),
      ...rejected.flatMap(commandLines),
    ],
  ];
}

function nextSteps({ repairs, suggestions, remaining, applied }: RepairReport | RepositoryRepair): string[] {
  const patches = applied ? 'The patches are applied.' : 'Nothing was changed. Pass --apply to write the patches.';
  const unverified = suggestions.some((suggestion) => suggestion.applied)
    ? 'What is not verified is applied. Try it before you merge it.'
    : 'Pass --apply-unverified to write what is not verified.';
  return [
    ...(repairs.length > 0 ? [patches] : []),
    ...(suggestions.length > 0 ? [unverified] : []),
    ...(remaining.length > 0 ? ['Pass --brief to get what is left as a task.'] : []),
  ];
}

const joined = (parts: string[][]) =>
  parts
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join('\n'))
    .join('\n\n');

export function renderRepair(report: RepairReport): string {
  return joined([...reportParts(report), nextSteps(report)]);
}

export function renderRepositoryRepair(result: RepositoryRepair, repairCommand: string): string {
  const upgrades = result.postponed.map(
    ({ spec, reason }) => `${stepOfSpec(spec)}: ${reason} See: ${repairCommand} --spec ${spec.id.slice(0, 8)}`,
  );
  const nothing = `There is nothing to repair${result.notChecked.length > 0 ? ' in what could be checked' : ''}.`;
  return joined([
    result.reports.length > 0 ? [] : [nothing],
    ...result.reports.flatMap(reportParts),
    bullets('Upgrades that need work by hand, and were left out', upgrades),
    bullets('Not checked', result.notChecked),
    nextSteps(result),
  ]);
}
