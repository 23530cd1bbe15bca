import type { Command } from 'commander';
import type { CurrentFeed, FeedPage } from '../../schema/resources/feed.ts';
import { oneLine } from '../../text/markdown.ts';
import { table } from '../../text/terminal.ts';
import { plural } from '../../text/words.ts';
import { connect } from '../connect.ts';
import { wholeNumber } from '../options.ts';
import { print } from '../output.ts';
import { specName } from '../render/releases.ts';

interface Options {
  cursor?: string;
  limit?: number;
  wait?: number;
  current?: boolean;
}

export default function (command: Command): void {
  command
    .addHelpText('after', "\nHEADWATER_TOKEN must be the subscription's token.")
    .option('--cursor <cursor>', 'go on after this (default: from the beginning)')
    .option('--limit <number>', 'how many events', wholeNumber(1))
    .option('--wait <seconds>', 'wait this long for an event when there is none', wholeNumber(0))
    .option('--current', 'the specs now in force, instead of events')
    .action(async ({ cursor, limit, wait, current }: Options) => {
      if (current) print(command, await connect().current(), renderCurrent);
      else print(command, await connect().get<FeedPage>('/v1/feed', { cursor, limit, wait }), renderPage);
    });
}

function renderPage({ events, cursor, more }: FeedPage): string {
  const rows = events.map(({ at, type, spec, reason = '' }) =>
    [at, type, spec.id, specName(spec), reason].map(oneLine),
  );
  const listed = rows.length > 0 ? table(['WHEN', 'EVENT', 'SPEC', 'RELEASE', 'WHY'], rows) : 'Nothing new.';
  return `${listed}\n\n${more ? 'There is more. ' : ''}Go on with --cursor ${oneLine(cursor)}`;
}

function renderCurrent({ specs, pendingDrafts, cursor }: CurrentFeed): string {
  const rows = specs.map((spec) =>
    [spec.id, spec.status, specName(spec), spec.provenance.verifiedBy ?? ''].map(oneLine),
  );
  const listed = rows.length > 0 ? table(['SPEC', 'STATUS', 'RELEASE', 'VERIFIED BY'], rows) : 'No spec is in force.';
  return `${listed}\n\nAwaiting review: ${plural(pendingDrafts, 'draft')}. Follow from here with --cursor ${oneLine(cursor)}`;
}
