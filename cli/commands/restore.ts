import type { Command } from 'commander';
import { checkBackup, restoreBackup } from '../../api/backup/restore.ts';
import { commandName } from '../../platform/command-name.ts';
import { oneLine, plain } from '../../text/markdown.ts';
import { plural } from '../../text/words.ts';
import { withInstallation } from '../installation.ts';
import { print } from '../output.ts';

export default function (command: Command): void {
  command
    .argument('<file>', 'what `headwater export` wrote')
    .option('--check', 'only read the file through, and say whether it is sound')
    .action(async (file: string, options: { check?: boolean }) => {
      const { takenAt } = await checkBackup(file);
      const backup = `the backup of ${plain(oneLine(takenAt))}`;
      if (options.check) return print(command, { takenAt }, () => `${file} is sound: ${backup}.`);
      const totals = await withInstallation(command, (installation) => restoreBackup(installation, file));
      print(command, { takenAt, ...totals }, ({ rows, artifacts }) => {
        const loaded = `${plural(rows, 'row')} and ${plural(artifacts, 'artifact')}`;
        return `Restored ${backup}: ${loaded}. Next: ${commandName()} fsck, then ${commandName()} serve`;
      });
    });
}
