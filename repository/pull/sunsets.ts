// A sunset that a later verified spec moved or called off is no longer due as its own spec says. Pure.

import { exposureOf } from '../../inventory/exposure.ts';
import type { Change, ChangeSpec } from '../../schema/changespec.ts';
import { historiesOf, lastWord, sunsetTold } from '../../specs/sunsets.ts';
import type { Repository } from '../../verify/run/plan.ts';
import type { Telling } from './tellings.ts';

/** The date that holds now for each change that was overruled, or undefined where its sunset is off. */
function overruled(specs: readonly ChangeSpec[]): Map<Change, string | undefined> {
  const told = specs
    .filter(({ status }) => status === 'verified')
    .flatMap((head) => {
      const datedOn = head.releasedOn ?? head.provenance.verifiedAt?.slice(0, 10) ?? '';
      return head.changes.filter(sunsetTold).map((change) => ({ head, datedOn, change }));
    });
  return new Map(
    historiesOf(told).flatMap((history) => {
      const [soonest] = lastWord(history)
        .map(({ on }) => on)
        .sort();
      // What was removed is gone, whatever is said of its date.
      const earlier = history.filter(
        ({ head, change }) => head !== history.at(-1)?.head && change.action !== 'removed',
      );
      return earlier.map(({ change }) => [change, soonest] as const);
    }),
  );
}

/** Drops the tellings whose sunset is off, and gives those whose sunset moved the exposure of its last date. */
export function byLastWord(
  tellings: readonly Telling[],
  specs: readonly ChangeSpec[],
  { inventory, config }: Pick<Repository, 'inventory' | 'config'>,
  today: string,
): Telling[] {
  const dates = overruled(specs);
  return tellings.flatMap((telling) => {
    if (!dates.has(telling.change)) return telling;
    const { spec, site } = telling;
    const change = { ...telling.change, sunsetOn: dates.get(telling.change) };
    if (!change.sunsetOn) return [];
    const { exposure, reason, date } = exposureOf(spec, change, site, inventory, config, today);
    return { ...telling, change, site: { ...site, exposure, exposureReason: reason, exposedOn: date } };
  });
}
