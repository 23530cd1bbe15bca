import type { Command } from 'commander';
import { relativeTime } from '../../text/words.ts';
import { connect } from '../connect.ts';
import { note, print } from '../output.ts';

export default function (command: Command): void {
  command.action(async () => {
    const link = await connect().post<{ url: string; expiresAt: string }>('/v1/sign-in-links', {});
    note(`This link signs one browser in as you. It expires ${relativeTime(link.expiresAt)}.`);
    print(command, link, ({ url }) => url);
  });
}
