import type { Command } from 'commander';
import { parseInput } from '../../schema/parse.ts';
import { type Applied, desiredStateSchema } from '../../schema/resources/apply.ts';
import { parseSettingsYaml } from '../../schema/yaml.ts';
import { connect } from '../connect.ts';
import { readUserFile } from '../files.ts';
import { oneLine, print } from '../output.ts';

const MAX_BYTES = 4 * 1024 * 1024;

export default function (command: Command): void {
  command
    .argument('<file>', 'a YAML file with `sources` and `subscriptions`')
    .option('--dry-run', 'say what would change, and change nothing')
    .option('--prune', "also remove what the file's lists leave out")
    .action(async (file: string, { dryRun, prune }: { dryRun?: boolean; prune?: boolean }) => {
      const body = parseInput(desiredStateSchema, parseSettingsYaml(await readUserFile(file, MAX_BYTES), file), file);
      const applied = await connect().call<Applied>('POST', '/v1/apply', { body, query: { dryRun, prune } });
      print(command, applied, ({ items }) => {
        const changes = items.filter(({ action }) => action !== 'unchanged');
        const lines = changes.map(
          ({ action, type, name, token }) =>
            `${action} ${type} ${oneLine(name)}${token ? `; its token, shown only now: ${token}` : ''}`,
        );
        const tally = `${changes.length} ${dryRun ? 'would change' : 'changed'}, ${items.length - changes.length} unchanged.`;
        return [...lines, tally].join('\n');
      });
    });
}
