import { LRUCache } from 'lru-cache';
import { createTask, validateDetailed } from 'node-cron';
import { HeadwaterError } from '../platform/errors.ts';
import { sha256 } from '../platform/hash.ts';
import type { NextRun } from '../store/watching/sources.ts';
import { wordsOf } from '../text/names.ts';

export const DEFAULT_SCHEDULE = '0 * * * *';
const LONGEST_JITTER_MS = 10 * 60_000;

/** Many sources share a schedule. An answer holds from when it was worked out until its first time. */
const upcoming = new LRUCache<string, { at: number; times: number[] }>({ max: 100 });

function nextTwoTimes(schedule: string): number[] {
  const known = upcoming.get(schedule);
  const at = Date.now();
  if (known && known.at <= at && known.times.every((time) => time > at)) return known.times;
  const task = createTask(schedule, () => {}, { timezone: 'UTC' });
  try {
    const times = task.getNextRuns(2).map((date) => date.getTime());
    upcoming.set(schedule, { at, times });
    return times;
  } finally {
    task.destroy();
  }
}

export function checkSchedule(schedule: string): void {
  const { valid, errors } = validateDetailed(schedule);
  if (valid) return;
  const causes = errors
    .map(({ field, value }) =>
      field === 'expression'
        ? 'it is not five fields of numbers and stars'
        : `${value} is no ${wordsOf(field).join(' ')}`,
    )
    .join('; ');
  const advice = `Use a cron line, such as "${DEFAULT_SCHEDULE}" for every hour.`;
  throw new HeadwaterError('input', `The schedule "${schedule}" is not valid: ${causes}. ${advice}`);
}

/** Each source is late by its own fixed share of a sixth of its period, so that sources on one schedule spread out. */
export const nextRun: NextRun = ({ id, schedule }) => {
  const [next = 0, following = next] = nextTwoTimes(schedule);
  const share = Number.parseInt(sha256(id).slice(0, 8), 16) / 2 ** 32;
  return new Date(next + share * Math.min((following - next) / 6, LONGEST_JITTER_MS)).toISOString();
};
