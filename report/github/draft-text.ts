// What a draft pull request says.
import path from 'node:path';
import type { Attempt, Repair, RepairReport } from '../../schema/repair.ts';
import { markdownCode } from '../../text/markdown.ts';
import { truncate } from '../../text/words.ts';
import { fitted } from '../fitting.ts';
import { reportMarkdown } from '../verification-markdown.ts';
import { collapsible, fenced, listUnder, markdownProse } from './blocks.ts';
import type { GitHubTarget } from './target.ts';

const OUTPUT_CHARACTERS = 2000;

const code = (text: string) => markdownCode(truncate(text, 300));

/** A title cannot be escaped, and becomes a commit's subject, where `#1` or `[skip ci]` would act. So it keeps little. */
export function draftTitle({ verification: { spec }, repairs }: RepairReport): string {
  const name = (text: string) => text.replace(/[^\w.+-]+|(?<=\bgh)-/gi, '_').slice(0, 60);
  const upgrade = repairs.some(({ mergeOnlyWithUpgrade }) => mergeOnlyWithUpgrade);
  return `Adapt to ${name(spec.provider)} ${name(spec.to)}${upgrade ? ' (merge only with the upgrade)' : ''}`;
}

/** What a reader must know before merging. */
export function cautionsOf({ repairs }: RepairReport): string[] {
  const upgrades = repairs.flatMap((repair) => repair.upgrades);
  const bumps = upgrades.map(({ kind, name, to, files }) => {
    const where = files.length > 0 ? `raised in ${files.slice(0, 5).map(code).join(', ')}` : 'raise it yourself';
    return `${code(name)} ${kind === 'apiVersion' ? 'API version ' : ''}${code(to)}: ${where}`;
  });
  const needsUpgrade = repairs.some(({ mergeOnlyWithUpgrade }) => mergeOnlyWithUpgrade);
  return [
    needsUpgrade ? listUnder('**Merge only with the upgrade**', bumps.length > 0 ? bumps : ['See the spec.']) : '',
    listUnder('**It assumes**', repairs.flatMap(({ assumptions }) => assumptions).map(markdownProse)),
  ];
}

function commandBlocks({ commands }: Pick<Attempt, 'commands'>): string[] {
  return commands.map(({ argv, exitCode, output }) => {
    const ending = exitCode === null ? 'stopped by a limit' : `exit ${exitCode}`;
    return fenced(
      'text',
      `$ ${truncate(argv.join(' '), 300)}\n${output.slice(-OUTPUT_CHARACTERS).trimEnd()}\n(${ending})`,
    );
  });
}

function repairBlocks(repair: Repair): string[] {
  const many = repair.manyItems.map(({ entry, trigger, verdict, reason }) => {
    const result = verdict === 'PASS' ? "as before, with the first item's value." : markdownProse(reason);
    return `${code(entry)}, ${markdownProse(trigger)}: ${result}`;
  });
  return [
    `### Checked: ${markdownProse(repair.title)}`,
    listUnder(
      `Written by a ${repair.origin}, and then verified apart from it.`,
      repair.checks.map(({ detail }) => markdownProse(detail)),
    ),
    listUnder('With several items:', many),
    repair.review ? `A model's review: ${repair.review.decision}. ${markdownProse(repair.review.reason)}` : '',
    ...commandBlocks(repair),
    repair.proposedTests
      ? collapsible('Proposed tests, not run and not committed', fenced('diff', repair.proposedTests))
      : '',
  ];
}

export function draftBody(report: RepairReport, folder: string, { commit, runUrl }: GitHubTarget): string {
  const { verification, repairs, remaining, attempts } = report;
  const { spec } = verification;
  const place = ({ file, line }: { file: string; line: number }) => code(`${path.posix.join(folder, file)}:${line}`);
  const summaries = new Map(verification.sites.map(({ changeId, summary }) => [changeId, summary]));
  const step = code(`${spec.provider} ${spec.from === null ? '' : `${spec.from} → `}${spec.to}`);

  return fitted([
    `Against ${step}, ${commit} is **${verification.verdict}**. With this patch it is **${report.verdictAfter}**. ${markdownProse(report.reason)}`,
    `Headwater never merges. Close this to decline it for good; push to it, and the branch is yours.${runUrl ? ` [The run](${runUrl}) has the full results.` : ''}`,
    ...cautionsOf(report),
    listUnder(
      '### Call sites',
      repairs
        .flatMap(({ sites }) => sites)
        .map((site) => `${place(site)} ${markdownProse(summaries.get(site.changeId) ?? '')}`),
    ),
    listUnder('### Source', [
      `Spec ${code(spec.id)}, revision ${spec.revision}, ${code(spec.digest)}`,
      ...spec.artifacts.map(({ sha256, url }) => `${code(url)}, SHA-256 ${code(sha256)}`),
    ]),
    listUnder('### Remaining uncertainty', [
      ...remaining.map((site) => `Not repaired: ${site.verdict} ${place(site)} ${markdownProse(site.reason)}`),
      ...[...repairs.flatMap(({ uncertain }) => uncertain), ...verification.uncertain].map(markdownProse),
    ]),
    listUnder(
      '### Attempts',
      attempts.map(
        ({ outcome, origin, title, reason }) =>
          `**${outcome}**, by a ${origin}: ${markdownProse(title)}. ${markdownProse(reason)}`,
      ),
    ),
    ...attempts
      .filter(({ outcome }) => outcome === 'rejected')
      .slice(0, 3)
      .flatMap(commandBlocks)
      .slice(0, 5),
    ...repairs.flatMap(repairBlocks),
    collapsible('The break, before this patch', reportMarkdown(verification)),
  ]);
}
