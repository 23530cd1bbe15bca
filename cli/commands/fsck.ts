import type { Command } from 'commander';
import { paint } from '../../text/terminal.ts';
import { plural } from '../../text/words.ts';
import { type Damage, type FsckReport, fsck } from '../../watcher/fsck.ts';
import { EXIT } from '../exit-codes.ts';
import { withInstallation } from '../installation.ts';
import { print } from '../output.ts';

const EXPLANATIONS: Record<Damage['problem'], string> = {
  missing: 'is cited but missing',
  damaged: 'no longer matches its hash',
  digest: 'no longer matches its digest',
  signature: 'has no valid signature',
  uncited: 'has evidence in an artifact that it does not list',
};

export default function (command: Command): void {
  command.action(async () => {
    const report = await withInstallation(command, ({ store, artifacts }) => fsck(store, artifacts), {
      existing: true,
    });
    print(command, report, render);
    if (report.damage.length > 0) process.exitCode = EXIT.failed;
  });
}

function render({ artifacts, revisions, neverHeld, damage }: FsckReport): string {
  const lines = damage.map(({ problem, subject, citedBy }) => {
    const cited = citedBy.length > 0 ? ` (cited by ${citedBy.join(', ')})` : '';
    return `${paint('red', subject)} ${EXPLANATIONS[problem]}${cited}`;
  });
  if (neverHeld.length > 0)
    lines.push(`Imported specs cite ${plural(neverHeld.length, 'artifact')} that this installation never held.`);
  const verdict =
    damage.length > 0 ? `${plural(damage.length, 'problem')}. Restore what is named from a backup.` : 'no damage.';
  return [...lines, `${plural(artifacts, 'sound artifact')}, ${plural(revisions, 'revision')}: ${verdict}`].join('\n');
}
