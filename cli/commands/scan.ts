import { type Command, Option } from 'commander';
import { readRepositoryConfig } from '../../checkout/config.ts';
import { workingTree } from '../../checkout/working-tree.ts';
import { readInventory } from '../../inventory/read.ts';
import { loadCatalog, providerFolders } from '../../providers/catalog.ts';
import { folderOf, renderAnnotations, sarifOf } from '../../report/scan-annotations.ts';
import { renderScan } from '../../report/scan-text.ts';
import { reportScan, type ScanReport } from '../../repository/scan-report.ts';
import { scanRepository } from '../../scan/scan.ts';
import { oneLine } from '../../text/markdown.ts';
import { dataFolder } from '../folders.ts';
import { note, print } from '../output.ts';
import { readSpecFile } from '../spec-file.ts';

const FORMATS = {
  text: renderScan,
  sarif: (report, folder) => JSON.stringify(sarifOf(report, folder)),
  github: renderAnnotations,
} satisfies Record<string, (report: ScanReport, folder: string) => string>;

interface Options {
  spec: string[];
  format: keyof typeof FORMATS;
}

const MORE_HELP = `
A site is only a suspicion, so the exit code is 0 whatever is found. "headwater verify" gives a verdict.

--json prints {specs, sites, migrated, gaps, unchecked, files}. "migrated" has the sites that are only a
fallback, and "gaps" the code that may hide a site. A site has:
  file, line, column                        relative to the scanned folder, and counted from 1
  specId, changeId, rule, severity, summary, replacement    the change
  kind                                      read, destructured-read, import, call, result-read,
                                            parameter, value or event
  name, expression, object, statement       {start, end} in UTF-16 units, after any byte order mark
  exposure, exposureReason, exposedOn       now, date, upgrade or unknown, and why
  why, sinks, entryPoints, frame            the value's origin, where it flows, what reaches the line,
                                            and the lines around it`;

export default function (command: Command): void {
  command
    .argument('[dir]', 'the repository', '.')
    .requiredOption(
      '--spec <file>',
      'a ChangeSpec, as `headwater diff --json` prints it; repeat it for several',
      (file, files: string[] = []) => [...files, file],
    )
    .addOption(
      new Option('--format <name>', 'how to print the sites')
        .choices(Object.keys(FORMATS))
        .default('text')
        .conflicts('json'),
    )
    .addHelpText('after', MORE_HELP)
    .action(async (dir: string, options: Options) => {
      const source = workingTree(dir);
      const specs = await Promise.all(options.spec.map(readSpecFile));
      const catalog = await loadCatalog({ folders: providerFolders(dataFolder()) });
      const config = await readRepositoryConfig(dir);
      const result = await scanRepository(dir, specs, { catalog, source });
      const inventory = await readInventory(source, catalog);
      for (const warning of inventory.warnings) note(oneLine(warning));
      const report = reportScan(result, specs, { source, inventory, config });
      print(command, report, () => FORMATS[options.format](report, folderOf(dir)));
    });
}
