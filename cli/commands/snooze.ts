import type { Command } from 'commander';
import { CONFIG_FILE, editRepositoryConfig, readRepositoryConfig } from '../../checkout/config.ts';
import { HeadwaterError } from '../../platform/errors.ts';
import type { Snooze } from '../../schema/repository-config.ts';
import { namesSpec } from '../../specs/short-id.ts';
import { utcDay } from '../../text/day.ts';
import { oneLine } from '../../text/markdown.ts';
import { print } from '../output.ts';

interface Flags {
  change?: string;
  until?: string;
  reason?: string;
  remove?: boolean;
}

const DAY_MS = 86_400_000;

/** A date, or a number of days from today, as in `30d`. */
function lastDay(text: string): string {
  const days = /^(\d{1,4})d$/.exec(text)?.[1];
  if (days) return utcDay(Date.now() + Number(days) * DAY_MS);
  if (Number.isNaN(Date.parse(text)) || utcDay(Date.parse(text)) !== text)
    throw new HeadwaterError('input', `--until takes a date as YYYY-MM-DD, or days as in 30d, not "${text}".`);
  if (text < utcDay(Date.now())) throw new HeadwaterError('input', `--until ${text} has passed already.`);
  return text;
}

const isSameSpec = (a: string, b: string) => namesSpec(a, b) || namesSpec(b, a);

function snoozeOf(spec: string, { change, until, reason }: Flags): Snooze {
  if (!until || !reason?.trim()) throw new HeadwaterError('input', 'A snooze needs --until and --reason.');
  return { spec, ...(change && { change }), until: lastDay(until.trim()), reason: reason.trim() };
}

export default function (command: Command): void {
  command
    .argument('<spec>', "the spec's id, as `pull` prints it")
    .argument('[dir]', 'the repository', '.')
    .option('--change <id>', 'only this change of the spec')
    .option('--until <date>', 'the last day on which it holds: YYYY-MM-DD, or days as in 30d')
    .option('--reason <text>', 'why it can wait')
    .option('--remove', 'end the snooze')
    .action(async (spec: string, dir: string, flags: Flags) => {
      const snooze = flags.remove ? undefined : snoozeOf(spec, flags);
      const { snoozes = [] } = await readRepositoryConfig(dir);
      const index = snoozes.findIndex(
        (earlier) => isSameSpec(earlier.spec ?? '', spec) && earlier.change === flags.change,
      );
      if (!snooze && index < 0) throw new HeadwaterError('input', `${CONFIG_FILE} has no such snooze.`);
      await editRepositoryConfig(dir, (document) => {
        if (!snooze) document.deleteIn(snoozes.length > 1 ? ['snoozes', index] : ['snoozes']);
        else if (snoozes.length === 0) document.set('snoozes', document.createNode([snooze]));
        else if (index < 0) document.addIn(['snoozes'], document.createNode(snooze));
        else for (const key of ['until', 'reason'] as const) document.setIn(['snoozes', index, key], snooze[key]);
      });
      const done = snooze ? `is snoozed until ${snooze.until}` : 'is no longer snoozed';
      print(
        command,
        { snooze: snooze ?? null },
        () => `${oneLine(flags.change ?? spec)} ${done}. Commit ${CONFIG_FILE}.`,
      );
    });
}
