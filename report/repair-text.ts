import type { Attempt, Repair, RepairReport } from '../schema/repair.ts';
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

/** Repairs for a terminal: each patch with its evidence, then what is left and what was turned down. */
export function renderRepair(report: RepairReport): string {
  const { verification, repairs, applied } = report;
  const { provider, from, to } = verification.spec;
  const rejected = report.attempts.filter(({ outcome }) => outcome === 'rejected');
  const after = repairs.length > 0 ? `, and ${paintVerdict(report.verdictAfter)} once repaired` : '';
  const isAdvisory = verification.advisory && verification.verdict !== 'SKIP';
  const next = applied ? 'The patches are applied.' : 'Nothing was changed. Pass --apply to write the patches.';
  const parts = [
    [
      `${paint('bold', oneLine(`${provider} ${from ? `${from} → ` : ''}${to}`))}: ${paintVerdict(verification.verdict)}${after}`,
      oneLine(report.reason),
      ...(isAdvisory ? [paint('yellow', 'Advisory: no person has verified this spec.')] : []),
    ],
    ...repairs.flatMap(repairParts),
    remainingLines(report),
    [
      ...bullets(
        'Rejected',
        rejected.map(({ title, reason }) => `${title}: ${reason}`),
      ),
      ...rejected.flatMap(commandLines),
    ],
    repairs.length > 0 ? [next] : [],
  ];
  return parts
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join('\n'))
    .join('\n\n');
}
