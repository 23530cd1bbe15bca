import type { Command } from 'commander';
import { reportMarkdown } from '../../verifier/report/markdown.ts';
import { verifySpec } from '../../verifier/verify.ts';
import { VERDICT_EXIT } from '../exit-codes.ts';
import { wholeNumber } from '../options.ts';
import { print } from '../output.ts';
import { renderReport } from '../render/report.ts';
import { type VerifyingFlags, withResources } from '../repository/verifying.ts';
import { readSpecFile } from '../spec-file.ts';

interface Flags extends VerifyingFlags {
  spec: string;
  allowDraft?: boolean;
  markdown?: boolean;
}

export default function (command: Command): void {
  command
    .argument('[dir]', 'the repository', '.')
    .requiredOption('--spec <file>', 'a ChangeSpec, as `headwater diff --json` prints it')
    .option('--allow-draft', 'run a spec that no person has verified; the report is then advisory')
    .option('--allow-unisolated', 'run even where this machine cannot isolate files or the network')
    .option('--timeout <seconds>', 'the limit for each run (default: 15)', wholeNumber(1, 600))
    .option('--markdown', 'print the report as Markdown')
    .action(async (dir: string, flags: Flags) => {
      const spec = await readSpecFile(flags.spec);
      const { allowDraft } = flags;
      const { report } = await withResources(flags, (options) => verifySpec(dir, spec, { ...options, allowDraft }));
      print(command, report, flags.markdown ? reportMarkdown : renderReport);
      process.exitCode = VERDICT_EXIT[report.verdict];
    });
}
