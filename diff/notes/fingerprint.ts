import { sha256 } from '../../schema/hash.ts';
import type { Entry, Release } from './model.ts';

/** Short hashes of what a release says, whatever the order, layout and links of its entries. */
export interface Fingerprint {
  whole: string;
  /** Of only the entries that are more than `info`. */
  notable: string;
  title: string;
}

export type PrintedRelease = Release & { print: Fingerprint };

/** What changes from one request to the next: the queries of addresses, and dates such as "3 days ago". */
const VOLATILE = /(?<=\/\S{0,200})[?#]\S+|\b(?:\d+|an?) (?:second|minute|hour|day|week|month|year)s? ago\b|`/gi;
const MAY_BE_VOLATILE = /[?#`]| ago/;

const steady = (text: string) => (MAY_BE_VOLATILE.test(text) ? text.replace(VOLATILE, '') : text);

export const shortHash = (text: string) => sha256(text).slice(0, 12);

export function withFingerprint(release: Release): PrintedRelease {
  const { entries, date, stage } = release;
  const hashOf = (some: Entry[], ...more: unknown[]) => {
    return shortHash(JSON.stringify([some.map((entry) => steady(entry.text) + entry.markedBreaking).sort(), more]));
  };
  const notable = entries.filter(({ severity }) => severity !== 'info');
  const title = shortHash(steady(release.title));
  const yanked = stage === 'yanked';
  return {
    ...release,
    print: { whole: hashOf(entries, date, yanked, title), notable: hashOf(notable, yanked), title },
  };
}
