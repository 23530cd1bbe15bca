import { type Command, Option } from 'commander';
import { commandName } from '../../platform/command-name.ts';
import type { Release } from '../../schema/resources/review.ts';
import { type Severity, STATUSES, type Status } from '../../schema/vocabulary.ts';
import { connect } from '../connect.ts';
import { minSeverityOption, wholeNumber } from '../options.ts';
import { print } from '../output.ts';
import { renderReleases } from '../render/releases.ts';

interface Options {
  status: Status | 'any';
  provider?: string;
  minSeverity?: Severity;
  all?: boolean;
  limit: number;
}

export default function (command: Command): void {
  command
    .addOption(new Option('--status <status>', 'which specs').choices([...STATUSES, 'any']).default('draft'))
    .option('--provider <id>', "only this provider's")
    .addOption(minSeverityOption('only those with a change this severe (default for drafts: risky)'))
    .option('--all', 'include drafts that have only info changes')
    .option('--limit <number>', 'how many releases', wholeNumber(1), 50)
    .action(async ({ status, provider, minSeverity, all, limit }: Options) => {
      const isQueue = status === 'draft' && !all && !minSeverity;
      const query = {
        status: status === 'any' ? undefined : status,
        provider,
        minSeverity: isQueue ? 'risky' : minSeverity,
      };
      const { items, cursor } = await connect().list<Release>('/v1/releases', query, limit);
      const first = items[0]?.specs[0];
      const specs = items
        .flatMap((release) => release.specs)
        .filter((spec) => status !== 'draft' || spec.status === status);
      print(command, { items: specs, more: cursor !== null }, ({ more }) => {
        if (!first)
          return isQueue
            ? 'Nothing awaits review. Add --all to see drafts with only info changes.'
            : 'No spec matches.';
        const hints = [...(more ? ['There are more: raise --limit.'] : []), `Next: ${commandName()} show ${first.id}`];
        return `${renderReleases(items)}\n\n${hints.join('\n')}`;
      });
    });
}
