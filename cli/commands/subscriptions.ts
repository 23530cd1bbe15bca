import type { Command } from 'commander';
import { apiPath } from '../../net/service-client.ts';
import type { Subscription } from '../../schema/resources/subscriptions.ts';
import type { Severity } from '../../schema/vocabulary.ts';
import { relativeTime } from '../../schema/words.ts';
import { commandName } from '../command-name.ts';
import { connect } from '../connect.ts';
import { commaList, minSeverityOption } from '../options.ts';
import { oneLine, print, table } from '../output.ts';

interface Filter {
  providers?: string[];
  minSeverity?: Severity;
  drafts?: boolean;
}

const settingsOf = ({ providers, minSeverity, drafts }: Filter) => ({ providers, minSeverity, includeDrafts: drafts });

function withFilter(command: Command): Command {
  return command
    .option('--providers <ids>', 'the providers, with commas', commaList)
    .addOption(minSeverityOption('only specs with a change this severe'))
    .option('--drafts', 'also deliver drafts')
    .option('--no-drafts', 'deliver only what a person verified (the default)');
}

function renderSubscriptions(subscriptions: Subscription[]): string {
  const rows = subscriptions.map(({ id, repository, providers, minSeverity, includeDrafts, readAt }) => [
    id,
    oneLine(repository),
    providers.join(', '),
    `${minSeverity} and above${includeDrafts ? ', with drafts' : ''}`,
    readAt ? relativeTime(readAt) : 'never',
  ]);
  return table(['ID', 'REPOSITORY', 'PROVIDERS', 'RECEIVES', 'LAST READ'], rows);
}

export default function (command: Command): void {
  command
    .command('list', { isDefault: true })
    .description('list subscriptions')
    .action(async (_, self: Command) => {
      print(self, await connect().list<Subscription>('/v1/subscriptions'), ({ items }) =>
        items.length > 0
          ? renderSubscriptions(items)
          : `Nothing is subscribed. In a repository, run: ${commandName()} subscribe`,
      );
    });

  withFilter(command.command('create'))
    .description('subscribe a repository by name, and print its token once')
    .argument('<repository>')
    .action(async (repository: string, filter: Filter, self: Command) => {
      const created = await connect().post<Subscription & { token: string }>('/v1/subscriptions', {
        repository,
        ...settingsOf(filter),
      });
      print(self, created, ({ token }) => {
        return `${renderSubscriptions([created])}\n\nIts token is shown only now. Read its feed:\nHEADWATER_TOKEN=${token} ${commandName()} feed`;
      });
    });

  withFilter(command.command('change'))
    .description('change what it receives')
    .argument('<id>')
    .action(async (id: string, filter: Filter, self: Command) => {
      const changed = await connect().patch<Subscription>(apiPath`/v1/subscriptions/${id}`, settingsOf(filter));
      print(self, changed, () => renderSubscriptions([changed]));
    });

  command
    .command('remove')
    .description('remove a subscription and its tokens')
    .argument('<id>')
    .action(async (id: string, _, self: Command) => {
      await connect().delete(apiPath`/v1/subscriptions/${id}`);
      print(self, { id }, () => `Removed ${id}.`);
    });
}
