import type { Command } from 'commander';
import { apiPath } from '../../net/service-client.ts';
import { commandName } from '../../platform/command-name.ts';
import type { IssuedSubscription, Subscription } from '../../schema/resources/subscriptions.ts';
import type { ReadKey } from '../../schema/resources/webhooks.ts';
import type { Severity } from '../../schema/vocabulary.ts';
import { oneLine } from '../../text/markdown.ts';
import { table } from '../../text/terminal.ts';
import { relativeTime } from '../../text/words.ts';
import { connect } from '../connect.ts';
import { commaList, minSeverityOption } from '../options.ts';
import { print } from '../output.ts';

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
    .option('--webhook <url>', 'also send its events here, signed')
    .action(async (repository: string, filter: Filter & { webhook?: string }, self: Command) => {
      const created = await connect().post<IssuedSubscription>('/v1/subscriptions', {
        repository,
        ...settingsOf(filter),
        webhook: filter.webhook === undefined ? undefined : { url: filter.webhook },
      });
      print(self, created, ({ token, webhook }) => {
        const secret =
          webhook?.format === 'standard' ? `\n\nIts webhook's secret, shown only now: ${webhook.secret}` : '';
        return `${renderSubscriptions([created])}\n\nIts token is shown only now. Read its feed:\nHEADWATER_TOKEN=${token} ${commandName()} feed${secret}`;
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
    .command('read-key')
    .description('print new links to its Atom feed and calendar, and end the earlier ones')
    .argument('[id]', "by default, the token's own", 'self')
    .option('--revoke', 'end the links, and make no new ones')
    .action(async (id: string, { revoke }: { revoke?: boolean }, self: Command) => {
      const path = apiPath`/v1/subscriptions/${id}/read-key`;
      if (revoke) {
        await connect().delete(path);
        return print(self, { id }, () => 'Its Atom feed and calendar are closed.');
      }
      print(
        self,
        await connect().post<ReadKey>(path),
        ({ atomUrl, calendarUrl }) =>
          `These links are shown only now. Anyone who has one can read it.\nAtom:     ${atomUrl}\nCalendar: ${calendarUrl}`,
      );
    });

  command
    .command('remove')
    .description('remove a subscription, with its tokens and webhooks')
    .argument('<id>')
    .action(async (id: string, _, self: Command) => {
      await connect().delete(apiPath`/v1/subscriptions/${id}`);
      print(self, { id }, () => `Removed ${id}.`);
    });
}
