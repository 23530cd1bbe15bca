import type { Command } from 'commander';
import { createUpstreams } from '../../net/upstreams.ts';
import { loadCatalog, providerFolders } from '../../providers/catalog.ts';
import { repairSpec } from '../../verifier/repair/repair.ts';
import { VERDICT_EXIT } from '../exit-codes.ts';
import { cacheFolder, dataFolder } from '../folders.ts';
import { print } from '../output.ts';
import { renderRepair } from '../render/repair.ts';
import { readSpecFile } from '../spec-file.ts';

interface Options {
  spec: string;
  apply?: boolean;
  allowDraft?: boolean;
  allowUnisolated?: boolean;
}

export default function (command: Command): void {
  command
    .argument('[dir]', 'the repository', '.')
    .requiredOption('--spec <file>', 'a ChangeSpec, as `headwater diff --json` prints it')
    .option('--apply', 'write the verified patches to the repository, all or none')
    .option('--allow-draft', 'use a spec that no person has verified; the result is then advisory')
    .option('--allow-unisolated', 'run even where this machine cannot isolate files or the network')
    .action(async (dir: string, options: Options) => {
      const spec = await readSpecFile(options.spec);
      const catalog = await loadCatalog({ folders: providerFolders(dataFolder()) });
      const upstreams = createUpstreams({ env: process.env, cacheFolder: cacheFolder() });
      const report = await repairSpec(dir, spec, {
        catalog,
        upstreams,
        cacheFolder: cacheFolder(),
        apply: options.apply,
        allowDraft: options.allowDraft,
        allowUnisolated: options.allowUnisolated || process.env.HEADWATER_ALLOW_UNISOLATED === '1',
      }).finally(() => upstreams.close());
      print(command, report, renderRepair);
      process.exitCode = VERDICT_EXIT[report.verdictAfter];
    });
}
