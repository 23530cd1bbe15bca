import { type Command, Option } from 'commander';
import { apiPath } from '../../net/service-client.ts';
import type { Token } from '../../schema/resources/tokens.ts';
import { SCOPES } from '../../schema/vocabulary.ts';
import { oneLine } from '../../text/markdown.ts';
import { table } from '../../text/terminal.ts';
import { connect } from '../connect.ts';
import { note, print } from '../output.ts';

function renderTokens(tokens: Token[]): string {
  const rows = tokens.map(({ id, name, scope, createdAt, revokedAt }) => [
    id,
    oneLine(name),
    scope,
    createdAt.slice(0, 10),
    revokedAt?.slice(0, 10) ?? '',
  ]);
  return table(['ID', 'HOLDER', 'SCOPE', 'CREATED', 'REVOKED'], rows);
}

export default function (command: Command): void {
  command
    .command('list', { isDefault: true })
    .description('list tokens')
    .action(async (_, self: Command) =>
      print(self, await connect().list<Token>('/v1/tokens'), ({ items }) => renderTokens(items)),
    );

  command
    .command('create')
    .description('create a token, and print its secret once')
    .argument('<name>', "its holder's name, which reviews record")
    .addOption(new Option('--scope <scope>', 'what it may do').choices(SCOPES).makeOptionMandatory())
    .option('--subscription <id>', 'for a subscriber token, whose feed it reads')
    .action(async (name: string, { scope, subscription }: { scope: string; subscription?: string }, self: Command) => {
      const created = await connect().post<Token & { token: string }>('/v1/tokens', {
        name,
        scope,
        subscriptionId: subscription,
      });
      note(`Created ${created.id}. Its secret is shown only now.`);
      print(self, created, ({ token }) => token);
    });

  command
    .command('rename')
    .description("change its holder's name")
    .arguments('<id> <name>')
    .action(async (id: string, name: string, _, self: Command) => {
      print(self, await connect().patch<Token>(apiPath`/v1/tokens/${id}`, { name }), (token) => renderTokens([token]));
    });

  command
    .command('revoke')
    .description('revoke a token, at once')
    .argument('<id>')
    .action(async (id: string, _, self: Command) => {
      await connect().delete(apiPath`/v1/tokens/${id}`);
      print(self, { id }, () => `Revoked ${id}.`);
    });
}
