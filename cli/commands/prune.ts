import type { Command } from 'commander';
import { plural } from '../../text/words.ts';
import { prune } from '../../watcher/prune.ts';
import { withInstallation } from '../installation.ts';
import { wholeNumber } from '../options.ts';
import { print } from '../output.ts';

export default function (command: Command): void {
  command
    .option('--days <number>', 'keep what was stored in this many days, cited or not', wholeNumber(0, 36_500), 7)
    .option('--dry-run', 'list what would be removed')
    .action(async (options: { days: number; dryRun?: boolean }) => {
      const report = await withInstallation(command, ({ store, artifacts }) => prune(store, artifacts, options), {
        existing: true,
      });
      print(command, report, ({ removed, cited, recent }) => {
        const done = `${options.dryRun ? 'Would remove' : 'Removed'} ${plural(removed.length, 'artifact')}`;
        return [...(options.dryRun ? removed : []), `${done}. Kept: ${cited} cited, ${recent} recent.`].join('\n');
      });
    });
}
