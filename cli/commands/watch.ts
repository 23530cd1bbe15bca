import type { Command } from 'commander';
import type { Source, WatchRequest } from '../../schema/resources/sources.ts';
import { moveAdvice } from '../../watcher/move-advice.ts';
import { connect } from '../connect.ts';
import { showCaptures } from '../follow-captures.ts';
import { jsonValue } from '../options.ts';
import { note } from '../output.ts';

const MORE_HELP = `
The keys of --options, by kind:
  npm, pypi     prereleases: true       draft prereleases too
                ignore: [VERSION]       treat these as never published
                backfill: "installed"   draft only the past releases that a repository needs
  openapi       branch                  on GitHub (default: the repository's own)
                examples                the URL or path of a file of example payloads
                allowRefs: [ORIGIN]     where else a $ref may lead
  notes         selector                the part of an HTML page to read
  github        tagPrefix               what precedes the version in tags, as in "client@"
  both          package, prereleases    package is {"ecosystem", "name"}: whose notes they are
  retirements   provider                the provider's name in the data set

A document on GitHub is openapi:github:OWNER/REPO/PATH. If PATH is a glob, the highest match is followed.
For such a document, --since is a version, a date, a commit or a tag. A plain URL has no history.
Watching a source again changes only the settings that you give.`;

export default function (command: Command): void {
  command
    .argument(
      '<target>',
      'a catalog id, a URL, npm:NAME, pypi:NAME, openapi:URL, notes:URL, retirements:URL or github:OWNER/REPO',
    )
    .option('--provider <id>', 'file it under this provider (default: from the catalog, or from its name)')
    .option('--since <version>', 'draft every release after this one')
    .option('--schedule <cron>', 'when to capture, in UTC (default: hourly)')
    .option('--options <json>', 'options of its kind, as in {"selector": "main"}', jsonValue)
    .option('--no-wait', 'return without waiting for the first capture')
    .addHelpText('after', MORE_HELP)
    .action(async (target: string, { provider, since, schedule, options, wait }: WatchRequest & { wait: boolean }) => {
      const server = connect();
      const { items } = await server.post<{ items: Source[] }>('/v1/watch', {
        target,
        provider,
        since,
        schedule,
        options,
      });
      const advice = moveAdvice(items, (await server.get<{ items: Source[] }>('/v1/sources')).items);
      if (advice) note(advice);
      await showCaptures(
        command,
        server,
        items.map(({ id }) => id),
        wait,
      );
    });
}
