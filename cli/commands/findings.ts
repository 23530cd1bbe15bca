import { type Command, Option } from 'commander';
import { commandName } from '../../platform/command-name.ts';
import type { FindingDetail, FindingQuery } from '../../schema/resources/findings.ts';
import { connect } from '../connect.ts';
import { wholeNumber } from '../options.ts';
import { print } from '../output.ts';
import { renderOpenFindings } from '../render/findings.ts';

export default function (command: Command): void {
  command
    .option('--repository <name>', "only this repository's")
    .option('--provider <id>', "only this provider's")
    .addOption(new Option('--status <status>', 'only of such specs').choices(['draft', 'verified']))
    .option('--limit <number>', 'how many findings', wholeNumber(1), 50)
    .action(async ({ repository, provider, status, limit }: FindingQuery) => {
      const query = { repository, provider, status, detail: true };
      const { items, cursor } = await connect().list<FindingDetail>('/v1/findings', query, limit);
      print(command, { items, more: cursor !== null }, ({ more }) => {
        if (items.length === 0) return `No finding is reported. To see who has reported, run: ${commandName()} fleet`;
        return renderOpenFindings(items) + (more ? '\n\nThere are more: raise --limit.' : '');
      });
    });
}
