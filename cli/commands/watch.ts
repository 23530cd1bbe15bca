import type { Command } from 'commander';
import type { Source, WatchRequest } from '../../schema/resources/sources.ts';
import { moveAdvice } from '../../watcher/move-advice.ts';
import { connect } from '../connect.ts';
import { showCaptures } from '../follow-captures.ts';
import { jsonValue } from '../options.ts';
import { note } from '../output.ts';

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
