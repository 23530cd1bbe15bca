import { lstatSync } from 'node:fs';
import type { Command } from 'commander';
import { type ExportReport, exportBackup } from '../../api/backup/export.ts';
import { HeadwaterError } from '../../platform/errors.ts';
import { paint } from '../../text/terminal.ts';
import { plural } from '../../text/words.ts';
import { EXIT } from '../exit-codes.ts';
import { withInstallation } from '../installation.ts';
import { print } from '../output.ts';

export default function (command: Command): void {
  command
    .argument('<file>', 'where to write it, as a .tar.gz; it holds the signing key and webhook secrets')
    .option('--no-artifacts', 'only the database, for artifacts that are kept safe in their bucket')
    .option('--force', 'replace the file if it exists')
    .action(async (file: string, options: { artifacts: boolean; force?: boolean }) => {
      requireRoom(file, options.force);
      const report = await withInstallation(
        command,
        (installation) => exportBackup(installation, file, { withArtifacts: options.artifacts }),
        { existing: true },
      );
      print(command, report, render);
      if (report.damage.length > 0) process.exitCode = EXIT.failed;
    });
}

function requireRoom(file: string, force = false): void {
  const existing = lstatSync(file, { throwIfNoEntry: false });
  if (file === '-' || existing?.isFile() === false)
    throw new HeadwaterError('input', `${file} is not a plain file. Name one, such as headwater.tar.gz.`);
  if (existing && !force) throw new HeadwaterError('input', `${file} exists. Pass --force to replace it.`);
}

function render({ file, bytes, rows, artifacts, damage }: ExportReport): string {
  const size = `${(bytes / 1e6).toFixed(1)} MB`;
  return [
    ...damage.map(({ problem, subject }) => `${paint('red', subject)} is ${problem}, and is not in the backup`),
    `Wrote ${file} (${size}): ${plural(rows, 'row')} and ${plural(artifacts, 'artifact')}.`,
    'It holds the signing key and webhook secrets: keep it private.',
  ].join('\n');
}
