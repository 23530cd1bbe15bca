// Providers announce a sunset, move it and call it off, each time in another spec. Only their last word counts.

import { groupsOf } from '../platform/groups.ts';
import type { Change } from '../schema/changespec.ts';
import type { SpecHead } from '../schema/tables/specs.ts';
import { factKeys } from './facts.ts';

export interface SunsetMention {
  head: SpecHead;
  /** The day of the spec's release, or else of its draft. */
  datedOn: string;
  change: Change;
}

/** The date that a change sets, or that it calls off. */
export const announcedSunset = ({ sunsetOn, rule, before }: Pick<Change, 'sunsetOn' | 'rule' | 'before'>) =>
  sunsetOn ?? (rule === 'sunset-withdrawn' ? before : undefined);

/** What is to stop working, whether it is deprecated or removed. */
export const subjectOfSunset = (change: Change, spec: Pick<SpecHead, 'provider' | 'source'>) =>
  `${spec.provider} ${factKeys({ ...change, action: 'deprecated' }, spec)[0]}`;

/**
 * All that was told of each subject, oldest first. Mentions of one day keep their order.
 * A third party's come before all of the provider's own, and so never overrule them.
 */
export function historiesOf(mentions: readonly SunsetMention[]): SunsetMention[][] {
  const placeOf = ({ head, datedOn }: SunsetMention) => `${head.source?.thirdParty ? 0 : 1} ${datedOn}`;
  const inOrder = mentions.toSorted((a, b) => Number(placeOf(a) > placeOf(b)) - Number(placeOf(a) < placeOf(b)));
  return [...groupsOf(inOrder, ({ change, head }) => subjectOfSunset(change, head)).values()];
}

export interface Sunset {
  on: string;
  head: SpecHead;
  change: Change;
}

/** The dates that the last spec of a history gives. Within one spec, two changes are two facts. */
export function latestSunsets(history: readonly SunsetMention[]): Sunset[] {
  const last = history.at(-1)?.head;
  // A postponement seldom repeats the replacement.
  const advised = history.findLast(({ change }) => change.replacement)?.change.replacement;
  return history.flatMap(({ head, change }) => {
    if (head !== last || !change.sunsetOn) return [];
    return {
      on: change.sunsetOn,
      head,
      change: change.replacement || !advised ? change : { ...change, replacement: advised },
    };
  });
}
