import type { Command } from 'commander';
import type { AuditEntry } from '../../schema/resources/review.ts';
import { oneLine } from '../../text/markdown.ts';
import { table } from '../../text/terminal.ts';
import { connect } from '../connect.ts';
import { wholeNumber } from '../options.ts';
import { print } from '../output.ts';

export default function (command: Command): void {
  command
    .argument('[subject]', 'the id of a spec, source, subscription or token')
    .option('--limit <number>', 'how many entries, newest first', wholeNumber(1), 50)
    .action(async (subject: string | undefined, { limit }: { limit: number }) => {
      print(command, await connect().list<AuditEntry>('/v1/audit', { subject }, limit), ({ items }) =>
        table(
          ['WHEN', 'WHO', 'WHAT', 'SUBJECT', 'NAME', 'WHY'],
          items.map(({ at, actor, action, subject, subjectName, reason }) =>
            [at, actor, action, subject, subjectName ?? '', reason ?? ''].map(oneLine),
          ),
        ),
      );
    });
}
