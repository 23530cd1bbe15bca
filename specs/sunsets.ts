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
export const announcedSunset = ({ sunsetOn, rule, before }: Change) =>
  sunsetOn ?? (rule === 'sunset-withdrawn' ? before : undefined);

/** What is to stop working, whether it is deprecated or removed. */
const subjectOf = ({ head, change }: SunsetMention) =>
  `${head.provider} ${factKeys({ ...change, action: 'deprecated' }, head)[0]}`;

/** All that was told of each subject, oldest first. Mentions of one day keep their order. */
export function historiesOf(mentions: readonly SunsetMention[]): SunsetMention[][] {
  const inOrder = mentions.toSorted((a, b) => Number(a.datedOn > b.datedOn) - Number(a.datedOn < b.datedOn));
  return [...groupsOf(inOrder, subjectOf).values()];
}

export interface Sunset {
  on: string;
  head: SpecHead;
  change: Change;
}

/** The dates that the last spec of a history gives. Within one spec, two changes are two facts. */
export function latestSunsets(history: readonly SunsetMention[]): Sunset[] {
  const last = history.at(-1)?.head;
  return history.flatMap(({ head, change }) =>
    head === last && change.sunsetOn ? { on: change.sunsetOn, head, change } : [],
  );
}
