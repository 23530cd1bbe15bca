import type { Command } from 'commander';
import { commandName } from '../../platform/command-name.ts';
import { HeadwaterError, messageOf } from '../../platform/errors.ts';
import { replaceFile } from '../../platform/replace-file.ts';
import type { Fleet } from '../../schema/resources/fleet.ts';
import { FLEET_LABELS, FLEET_STATES, type FleetState } from '../../schema/vocabulary.ts';
import { inertHtmlInLog } from '../../text/ci-log.ts';
import { oneLine } from '../../text/markdown.ts';
import { paint, table } from '../../text/terminal.ts';
import { relativeTime } from '../../text/words.ts';
import { connect } from '../connect.ts';
import { print } from '../output.ts';

const STYLES = {
  failing: 'red',
  'at-risk': 'yellow',
  silent: 'magenta',
  'awaiting-review': 'blue',
  'not-covered': 'dim',
  clear: 'green',
} as const;

const painted = (state: FleetState) => paint(STYLES[state], FLEET_LABELS[state]);

function renderFleet({ providers, counts, repositories }: Fleet): string {
  if (repositories.length === 0) return `No repository is subscribed. In one, run: ${commandName()} subscribe`;
  const rows = repositories.map(({ repository, reportedAt, providers: cells }) => [
    oneLine(repository),
    reportedAt ? relativeTime(reportedAt) : 'never',
    ...providers.map((id) => cells.flatMap(({ provider, state }) => (provider === id ? painted(state) : [])).join()),
  ]);
  const totals = FLEET_STATES.flatMap((state) => (counts[state] > 0 ? `${counts[state]} ${painted(state)}` : []));
  const hasFindings = repositories.some((row) => row.providers.some(({ findings }) => findings > 0));
  const hint = hasFindings ? `\nFor each change, its deadline and the next step, run: ${commandName()} findings` : '';
  return `${table(['REPOSITORY', 'REPORTED', ...providers], rows)}\n\n${totals.join(', ')}.${hint}`;
}

export default function (command: Command): void {
  command
    .option('--html [file]', 'export it as one self-contained page, to the file or to standard output')
    .action(async ({ html: file }: { html?: string | true }) => {
      const fleet = await connect().get<Fleet>('/v1/fleet');
      if (!file) return print(command, fleet, renderFleet);
      const html = await (await import('../../api/web/parts/fleet.ts')).fleetDocument(fleet);
      if (file === true) return print(command, { html }, () => html, inertHtmlInLog);
      try {
        await replaceFile(file, html);
      } catch (cause) {
        throw new HeadwaterError('input', `Cannot write ${file}: ${messageOf(cause)}`, { cause });
      }
      print(command, { file }, () => `Wrote ${file}.`);
    });
}
