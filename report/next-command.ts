// The command that `check` and `pull` end with.

import { commandName, shellWord } from '../platform/command-name.ts';
import type { Findings } from '../schema/findings.ts';
import type { Agenda, AgendaItem } from './agenda.ts';

/** How the command was run. */
export interface Invocation {
  dir?: string;
  base?: string;
  details?: boolean;
  isSubscribed?: boolean;
}

const SHORT_ID = 8;

export function dismissCommand({ dir = '.' }: Invocation): string {
  return [commandName(), 'dismiss FILE:LINE', ...(dir === '.' ? [] : [shellWord(dir)]), '--reason TEXT'].join(' ');
}

export function nextCommand(result: Findings, agenda: Agenda, invocation: Invocation): string {
  const { dir = '.', base, details, isSubscribed } = invocation;
  // With no --spec, `repair` takes the specs of `pull` in a subscribed repository, and otherwise those of `check`.
  const needsId = base !== undefined || (result.command === 'check' && isSubscribed);
  const run = (name: string, ...rest: string[]) =>
    [commandName(), name, ...[...(dir === '.' ? [] : [dir]), ...rest].map(shellWord)].join(' ');
  const repair = ({ specId }: AgendaItem) => run('repair', '--spec', specId.slice(0, SHORT_ID));
  const isFixable = ({ isProven, isPending }: AgendaItem) => isProven && !isPending;
  const pressing = [...agenda.now, ...agenda.dated].find(isFixable);
  const planned = agenda.upgrades.flatMap(({ items }) => items).find(isFixable);
  const isUndecided = agenda.now.some(({ isPending }) => !isPending);
  const evidence = details ? '' : ' (--details shows the evidence)';

  if (pressing) return `To fix what can be fixed${evidence}: ${needsId ? repair(pressing) : run('repair')}`;
  if (planned && !isUndecided) return `To prepare the upgrade of ${planned.subject}${evidence}: ${repair(planned)}`;
  if (result.state !== 'clear' && !details)
    return `To see why, in full: ${run(result.command, ...(base ? ['--base', base] : []), '--details')}`;
  if (isUndecided) return `If a finding is false: ${dismissCommand(invocation)}`;
  if (base) return `To check the rest of the repository: ${run('check')}`;
  return `After the next dependency bump: ${run('check', '--base', 'origin/main')}`;
}
