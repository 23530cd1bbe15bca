import type { Command } from 'commander';
import { createUpstreams } from '../../net/upstreams.ts';
import { loadCatalog, providerFolders } from '../../providers/catalog.ts';
import { HeadwaterError } from '../../schema/errors.ts';
import { verifySpec } from '../../verifier/verify.ts';
import { VERDICT_EXIT } from '../exit-codes.ts';
import { cacheFolder, dataFolder } from '../folders.ts';
import { print, wantsJson } from '../output.ts';
import { renderReport } from '../render/report.ts';
import { readSpecFile } from '../spec-file.ts';

interface Options {
  spec: string;
  allowDraft?: boolean;
  allowUnisolated?: boolean;
  markdown?: boolean;
  timeout?: number;
}

function seconds(text: string): number {
  const value = Number(text);
  if (value > 0 && value <= 600) return value;
  throw new HeadwaterError('input', `--timeout takes a number of seconds up to 600, not "${text}".`);
}

export default function (command: Command): void {
  command
    .argument('[dir]', 'the repository', '.')
    .requiredOption('--spec <file>', 'a ChangeSpec, as `headwater diff --json` prints it')
    .option('--allow-draft', 'run a spec that no person has verified; the report is then advisory')
    .option('--allow-unisolated', 'run even where this machine cannot isolate files or the network')
    .option('--timeout <seconds>', 'the limit for each run (default: 15)', seconds)
    .option('--markdown', 'print the report as Markdown')
    .action(async (dir: string, options: Options) => {
      const spec = await readSpecFile(options.spec);
      const catalog = await loadCatalog({ folders: providerFolders(dataFolder()) });
      const upstreams = createUpstreams({ env: process.env, cacheFolder: cacheFolder() });
      const { report } = await verifySpec(dir, spec, {
        catalog,
        upstreams,
        cacheFolder: cacheFolder(),
        allowDraft: options.allowDraft,
        allowUnisolated: options.allowUnisolated || process.env.HEADWATER_ALLOW_UNISOLATED === '1',
        seconds: options.timeout,
      }).finally(() => upstreams.close());
      const asMarkdown = options.markdown && !wantsJson(command);
      print(
        command,
        report,
        asMarkdown ? (await import('../../verifier/report/markdown.ts')).reportMarkdown : renderReport,
      );
      process.exitCode = VERDICT_EXIT[report.verdict];
    });
}
