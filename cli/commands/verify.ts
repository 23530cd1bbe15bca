import type { Command } from 'commander';
import { reportMarkdown } from '../../report/verification-markdown.ts';
import { renderReport } from '../../report/verification-text.ts';
import { verifySpec } from '../../verify/verify.ts';
import { VERDICT_EXIT } from '../exit-codes.ts';
import { print } from '../output.ts';
import { addRunOptions, type RunFlags, withResources } from '../resources.ts';
import { readSpecFile } from '../spec-file.ts';

interface Options extends RunFlags {
  spec: string;
  allowDraft?: boolean;
  markdown?: boolean;
  types: boolean;
}

export default function (command: Command): void {
  addRunOptions(command)
    .requiredOption('--spec <file>', 'a ChangeSpec, as `headwater diff --json` prints it')
    .option('--allow-draft', 'run a spec that no person has verified; the report is then advisory')
    .option('--no-types', 'leave out the types proof, to see how the lines that it would fail behave')
    .option('--markdown', 'print the report as Markdown')
    .action(async (dir: string, { spec: file, allowDraft, markdown, types, ...flags }: Options) => {
      const spec = await readSpecFile(file);
      const { report } = await withResources(flags, (resources) =>
        verifySpec(dir, spec, { ...resources, allowDraft, skipsProof: (name) => name === 'types' && !types }),
      );
      print(command, report, markdown ? reportMarkdown : renderReport);
      process.exitCode = VERDICT_EXIT[report.verdict];
    });
}
