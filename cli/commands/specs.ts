import { type Command, Option } from 'commander';
import { commandName } from '../../platform/command-name.ts';
import type { Release, ReleasePage } from '../../schema/resources/review.ts';
import { type Severity, STATUSES, type Status } from '../../schema/vocabulary.ts';
import { foldedLine, leadingImpact } from '../../specs/impact.ts';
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
    .option('--all', 'include drafts that touch no repository, or have only info changes')
    .option('--limit <number>', 'how many releases', wholeNumber(1), 50)
    .action(async ({ status, provider, minSeverity, all, limit }: Options) => {
      const isQueue = status === 'draft' && !all && !minSeverity;
      const query = {
        status: status === 'any' ? undefined : status,
        provider,
        minSeverity: isQueue ? 'risky' : minSeverity,
      };
      const server = connect();
      const { items, cursor } = await server.list<Release>('/v1/releases', query, limit);
      const specs = items
        .flatMap((release) => release.specs)
        .filter((spec) => status !== 'draft' || spec.status === status);
      const { impacts } = isQueue ? await server.get<ReleasePage>('/v1/releases', { ...query, limit: 1 }) : {};
      const leading = impacts && leadingImpact(impacts);
      const listed = leading ? items.filter(({ impact }) => impact?.state === leading) : items;
      const folded = impacts && foldedLine(impacts);

      print(command, { items: specs, more: cursor !== null, impacts }, ({ more }) => {
        const first = listed[0]?.specs[0];
        const rest = folded && `${folded} Add --all to list every draft.`;
        const none = isQueue
          ? 'Nothing awaits review. Add --all to see drafts with only info changes.'
          : 'No spec matches.';
        if (!first) return rest ?? none;
        const isCut = leading ? impacts[leading] > listed.length : more;
        const hints = [isCut && 'There are more: raise --limit.', rest, `Next: ${commandName()} show ${first.id}`];
        return `${renderReleases(listed)}\n\n${hints.filter(Boolean).join('\n')}`;
      });
    });
}
