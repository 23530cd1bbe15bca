import { sha256 } from '../../platform/hash.ts';
import type { NotedRelease } from './model/notes.ts';

/** Short hashes of what a release says, whatever the order, layout and links of its entries. */
export interface Fingerprint {
  whole: string;
  /** Of how many entries are breaking or risky, and their shutdown dates. Rewording leaves it alone. */
  stakes: string;
  title: string;
}

export type FingerprintedRelease = NotedRelease & { print: Fingerprint };

/** What changes from one request to the next: the queries of addresses, and dates such as "3 days ago". */
const VOLATILE = /(?<=\/\S{0,200})[?#]\S+|\b(?:\d+|an?) (?:second|minute|hour|day|week|month|year)s? ago\b|`/gi;
const MAY_BE_VOLATILE = /[?#`]| ago/;

const steady = (text: string) => (MAY_BE_VOLATILE.test(text) ? text.replace(VOLATILE, '') : text);

export const fingerprintHash = (text: string) => sha256(text).slice(0, 12);

export function withFingerprint(release: NotedRelease): FingerprintedRelease {
  const { entries, date, stage } = release;
  const hashOf = (...parts: unknown[]) => fingerprintHash(JSON.stringify(parts));
  const texts = entries.map(({ text, markedBreaking }) => steady(text) + markedBreaking).sort();
  const stakes = entries
    .flatMap(({ severity, sunsetOn = '' }) => (severity === 'info' ? [] : severity + sunsetOn))
    .sort();
  const title = hashOf(steady(release.title));
  const yanked = stage === 'yanked';
  return { ...release, print: { whole: hashOf(texts, date, yanked, title), stakes: hashOf(stakes, yanked), title } };
}
