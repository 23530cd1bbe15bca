import type { Command } from 'commander';
import type { PublicKey } from '../../schema/public-key.ts';
import { oneLine } from '../../text/markdown.ts';
import { table } from '../../text/terminal.ts';
import { connect } from '../connect.ts';
import { print } from '../output.ts';

function renderKeys(keys: PublicKey[]): string {
  return table(
    ['ID', 'CREATED', 'PUBLIC KEY'],
    keys.map(({ keyId, createdAt, publicKey }) => [keyId, createdAt, publicKey].map(oneLine)),
  );
}

export default function (command: Command): void {
  command
    .command('list', { isDefault: true })
    .description('list the public keys, oldest first')
    .action(async (_, self: Command) =>
      print(self, await connect().get<{ keys: PublicKey[] }>('/v1/keys'), ({ keys }) => renderKeys(keys)),
    );

  command
    .command('rotate')
    .description('sign with a new key; repositories follow, since the old key endorses it')
    .action(async (_, self: Command) =>
      print(self, await connect().post<PublicKey>('/v1/keys'), (key) => renderKeys([key])),
    );
}
