import type { Command } from 'commander';
import { apiPath } from '../../net/service-client.ts';
import { connect } from '../connect.ts';
import { findSources, SOURCE_NAMES } from '../find-sources.ts';
import { showCaptures } from '../follow-captures.ts';

export default function (command: Command): void {
  command
    .argument('[source]', `${SOURCE_NAMES} (default: all)`)
    .option('--no-wait', 'return without waiting for the captures')
    .action(async (name: string | undefined, { wait }: { wait: boolean }) => {
      const server = connect();
      const paths = name
        ? (await findSources(server, name)).map(({ id }) => apiPath`/v1/sources/${id}/collect`)
        : ['/v1/collect'];
      const answers = await Promise.all(paths.map((path) => server.post<{ queued: string[] }>(path)));
      await showCaptures(
        command,
        server,
        answers.flatMap(({ queued }) => queued),
        wait,
      );
    });
}
