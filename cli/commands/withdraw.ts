import type { Command } from 'commander';
import { apiPath } from '../../net/service-client.ts';
import type { ChangeSpec } from '../../schema/changespec.ts';
import type { ReleaseDetail } from '../../schema/resources/review.ts';
import { connect } from '../connect.ts';
import { note, print } from '../output.ts';
import { renderDecided } from '../review-targets.ts';

export default function (command: Command): void {
  command
    .argument('<spec>', "the spec's id, or the start of it")
    .requiredOption('--reason <text>', 'why; subscribers see it')
    .action(async (prefix: string, { reason }: { reason: string }) => {
      const server = connect();
      const { id } = await server.get<ChangeSpec>(apiPath`/v1/changespecs/${prefix}`);
      const spec = await server.post<ChangeSpec>(apiPath`/v1/changespecs/${id}/withdraw`, { reason });
      print(command, spec, () => renderDecided({ items: [spec] }));
      const { specs } = await server.get<ReleaseDetail>(apiPath`/v1/releases/${id}`);
      const others = specs.flatMap((other) => (other.status === 'verified' ? other.id : []));
      if (others.length > 0) note(`Still in force in the same release: ${others.join(', ')}`);
    });
}
