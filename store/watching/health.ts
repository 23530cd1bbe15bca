import type { Source } from '../../schema/resources/sources.ts';
import type { Row } from '../../schema/tables/tables.ts';

const DAY = 86_400_000;
export const FAILURES_TO_BE_FAILING = 3;
/** A worker queues a capture within seconds of its time. This leaves room for an upgrade or a restart. */
const OVERDUE_MS = DAY / 8;
export const KEPT_NEWS_DAYS = 12;
/** Fewer days than this show no habit. */
const NEWS_DAYS_FOR_A_HABIT = 4;
const SILENT_AFTER_USUAL_GAPS = 6;
const SHORTEST_SILENCE = 30 * DAY;

/** Silence far beyond a source's habit often means that the provider now publishes elsewhere. */
function isSilent(newsDays: readonly string[], now: Date): boolean {
  if (newsDays.length < NEWS_DAYS_FOR_A_HABIT) return false;
  const times = newsDays.map((day) => Date.parse(day));
  const gaps = times.slice(1).map((time, index) => time - (times[index] ?? time));
  const usual = gaps.sort((a, b) => a - b)[Math.floor(gaps.length / 2)] ?? 0;
  return now.getTime() - Math.max(...times) > Math.max(usual * SILENT_AFTER_USUAL_GAPS, SHORTEST_SILENCE);
}

/** Whether a source that used to be captured is now left alone, because no worker runs. */
export function isOverdue({ paused, lastSuccessAt, nextRunAt }: Row<'sources'>, now: Date): boolean {
  if (paused || !lastSuccessAt) return false;
  return [nextRunAt, lastSuccessAt].every((time) => now.getTime() - Date.parse(time) > OVERDUE_MS);
}

export function healthOf(source: Row<'sources'>, now: Date): Source['health'] {
  const { paused, failures, lastSuccessAt, newsDays } = source;
  if (paused) return 'paused';
  if (isOverdue(source, now)) return 'failing';
  if (failures > 0) return failures >= FAILURES_TO_BE_FAILING ? 'failing' : 'retrying';
  if (!lastSuccessAt) return 'new';
  return isSilent(newsDays, now) ? 'silent' : 'healthy';
}
