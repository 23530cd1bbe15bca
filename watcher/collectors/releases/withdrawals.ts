// Says that releases are deprecated or yanked.
import type { Citation } from '../../../schema/changespec.ts';
import type { FoundChange } from '../../../specs/draft.ts';
import { plural, truncate } from '../../../text/words.ts';
import type { PlannedRelease } from './history.ts';

export interface Withdrawals {
  name: string;
  /** The ecosystem's word for it. */
  word: 'deprecated' | 'yanked';
  /** The captured listing that says so. */
  listing: Citation;
  /** Versions whose withdrawal is more than a note: the newest, and those that repositories have installed. */
  inUse: ReadonlySet<string>;
}

const LISTED_VERSIONS = 3;
const LONGEST_REASON = 500;

function describeVersions(versions: string[]): string {
  if (versions.length <= LISTED_VERSIONS) return versions.join(', ');
  return `${versions[0]} to ${versions.at(-1)} (${plural(versions.length, 'release')})`;
}

/** One change for each reason given, however many releases share it. `releases` are lowest first. */
export function withdrawalChanges(releases: readonly PlannedRelease[], about: Withdrawals): FoundChange[] {
  const byReason = new Map<string, { versions: string[]; pointer: string }>();
  for (const { version, withdrawn } of releases) {
    if (!withdrawn) continue;
    const group = byReason.get(withdrawn.reason) ?? { versions: [], pointer: withdrawn.pointer };
    group.versions.push(version);
    byReason.set(withdrawn.reason, group);
  }

  return [...byReason].map(([reason, { versions, pointer }]) => {
    const quote = truncate(reason.replace(/[\s\p{Cc}]+/gu, ' ').trim(), LONGEST_REASON) || undefined;
    const subject = `${about.name} ${describeVersions(versions)}`;
    const [verb, pronoun] = versions.length === 1 ? ['is', 'it'] : ['are', 'them'];
    return {
      rule: `release-${about.word}`,
      severity: versions.some((version) => about.inUse.has(version)) ? 'risky' : 'info',
      action: 'deprecated',
      layer: 'sdk',
      target: { kind: 'other', name: subject },
      summary: `${subject} ${verb} ${about.word}. Do not upgrade to ${pronoun}.${quote ? ` The publisher says: ${quote}` : ''}`,
      evidence: [{ sha256: about.listing.sha256, pointer, quote }],
    };
  });
}
