import type { Command } from 'commander';
import { repairSpec } from '../../repair/repair.ts';
import { renderRepair } from '../../report/repair-text.ts';
import { VERDICT_EXIT } from '../exit-codes.ts';
import { print } from '../output.ts';
import { addRunOptions, type RunFlags, withResources } from '../resources.ts';
import { readSpecFile } from '../spec-file.ts';

interface Options extends RunFlags {
  spec: string;
  apply?: boolean;
  allowDraft?: boolean;
}

export default function (command: Command): void {
  addRunOptions(command)
    .requiredOption('--spec <file>', 'a ChangeSpec, as `headwater diff --json` prints it')
    .option('--apply', 'write the verified patches to the repository, all or none')
    .option('--allow-draft', 'use a spec that no person has verified; the result is then advisory')
    .action(async (dir: string, { spec: file, apply, allowDraft, ...flags }: Options) => {
      const spec = await readSpecFile(file);
      const report = await withResources(flags, (resources) =>
        repairSpec(dir, spec, { ...resources, apply, allowDraft }),
      );
      print(command, report, renderRepair);
      process.exitCode = VERDICT_EXIT[report.verdictAfter];
    });
}
