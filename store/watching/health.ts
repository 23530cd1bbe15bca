import type { Source } from '../../schema/resources/sources.ts';
import type { Row } from '../../schema/tables/tables.ts';

const DAY = 86_400_000;
const FAILURES_TO_BE_FAILING = 3;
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

export function healthOf({ paused, failures, lastSuccessAt, newsDays }: Row<'sources'>, now: Date): Source['health'] {
  if (paused) return 'paused';
  if (failures > 0) return failures >= FAILURES_TO_BE_FAILING ? 'failing' : 'retrying';
  if (!lastSuccessAt) return 'new';
  return isSilent(newsDays, now) ? 'silent' : 'healthy';
}
