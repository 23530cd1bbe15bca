// Tells a provider's notes from a page that is served in their place, where there is no earlier capture to go by.
import { isDocument, type NotesState } from './capture.ts';

/** Notes are a record. A maintenance page has one entry, and a status page those of the last weeks. */
const LEAST = { entries: 3, days: 45 };
const DAY_MS = 86_400_000;
const ABOUT_RETIREMENTS = /deprecat|retire|sunset|lifecycle|end-of-life/i;

/** Why what was read at `location` cannot be taken for the notes. Undefined where it can. */
export function signOfStandIn({ format, memory: { releases }, retirements }: NotesState, location: string) {
  if (retirements?.changes.length) return undefined;
  if (releases.length === 0) return 'it has no entries';
  // No outage is announced in the form of a feed, and a busy feed spans only days.
  if (!isDocument(format)) return undefined;
  if (ABOUT_RETIREMENTS.test(new URL(location).pathname)) return 'it lists no retirement';
  const times = releases
    .flatMap(({ to }) => (/^\d{4}-\d\d(-\d\d)?$/.test(to) ? Date.parse(to) : []))
    .sort((a, b) => a - b);
  const spansMonths = (times.at(-1) ?? 0) - (times[0] ?? 0) >= LEAST.days * DAY_MS;
  const versions = releases.filter(({ versioned }) => versioned);
  const isRecord = versions.length >= LEAST.entries || (times.length >= LEAST.entries && spansMonths);
  return isRecord ? undefined : 'it lists no retirement and has no history of releases';
}
