import type { Command } from 'commander';
import { apiPath, type ServiceClient } from '../../net/service-client.ts';
import { commandName } from '../../platform/command-name.ts';
import { HeadwaterError } from '../../platform/errors.ts';
import type { Source, SourceChange, SourceDetail } from '../../schema/resources/sources.ts';
import { connect } from '../connect.ts';
import { findSources, SOURCE_NAMES } from '../find-sources.ts';
import { jsonValue } from '../options.ts';
import { print } from '../output.ts';
import { renderSourceDetail, renderSources, sourceName } from '../render/sources.ts';

/** Calls the API once for each source that the name stands for. */
async function forEach<Item>(
  name: string,
  call: (server: ServiceClient, path: string, source: Source) => Promise<Item>,
) {
  const server = connect();
  const sources = await findSources(server, name);
  return { items: await Promise.all(sources.map((source) => call(server, apiPath`/v1/sources/${source.id}`, source))) };
}

export default function (command: Command): void {
  const about = (verb: string, description: string) =>
    command.command(verb).description(description).argument('<source>', SOURCE_NAMES);

  async function change(self: Command, name: string, settings: SourceChange): Promise<void> {
    if (settings.location && (await findSources(connect(), name)).length > 1) {
      throw new HeadwaterError('input', `${name} has several sources. Give the id of the one that has moved.`);
    }
    print(self, await forEach(name, (server, path) => server.patch<Source>(path, settings)), ({ items }) =>
      renderSources(items),
    );
  }

  command
    .command('list', { isDefault: true })
    .description("show each source's health")
    .option('--provider <id>', "only this provider's")
    .action(async ({ provider }: { provider?: string }, self: Command) => {
      print(self, await connect().get<{ items: Source[] }>('/v1/sources', { provider }), ({ items }) =>
        items.length > 0 ? renderSources(items) : `Nothing is watched. Start with: ${commandName()} watch npm:stripe`,
      );
    });

  about('show', 'show its settings, attempts and captures').action(async (name: string, _, self: Command) => {
    const details = await forEach(name, (server, path) => server.get<SourceDetail>(path));
    print(self, details, ({ items }) => items.map(renderSourceDetail).join('\n\n'));
  });

  about('change', 'change its settings')
    .option('--location <address>', 'where its document has moved; the baseline is kept')
    .option('--schedule <cron>', 'when to capture, in UTC')
    .option('--since <version>', 'draft every release after this one')
    .option('--options <json>', 'options of its kind; these replace the old ones', jsonValue)
    .action((name: string, { location, schedule, since, options }: SourceChange, self: Command) =>
      change(self, name, { location, schedule, since, options }),
    );

  about('pause', 'stop capturing it, and keep its baseline').action((name: string, _, self: Command) =>
    change(self, name, { paused: true }),
  );
  about('resume', 'capture it again').action((name: string, _, self: Command) => change(self, name, { paused: false }));

  about('remove', 'stop watching it; its specs stay').action(async (name: string, _, self: Command) => {
    const removed = await forEach(name, (server, path, source) => server.delete(path).then(() => source));
    print(self, removed, ({ items }) => items.map((source) => `Removed ${sourceName(source)}.`).join('\n'));
  });
}
