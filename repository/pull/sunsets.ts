// A sunset that a later verified spec moved or called off is no longer due as its own spec says. Pure.

import { exposureOf } from '../../inventory/exposure.ts';
import type { Change, ChangeSpec } from '../../schema/changespec.ts';
import { announcedSunset, historiesOf, latestSunsets } from '../../specs/sunsets.ts';
import type { LocalRepository } from '../../verify/run/plan.ts';
import type { SiteMention } from './mentions.ts';

/** The date that holds now for each change that was overruled, or undefined where its sunset is off. */
function overruled(specs: readonly ChangeSpec[]): Map<Change, string | undefined> {
  const told = specs
    .filter(({ status }) => status === 'verified')
    .flatMap((head) => {
      const datedOn = head.releasedOn ?? head.provenance.verifiedAt?.slice(0, 10) ?? '';
      return head.changes.filter(announcedSunset).map((change) => ({ head, datedOn, change }));
    });
  return new Map(
    historiesOf(told).flatMap((history) => {
      const [soonest] = latestSunsets(history)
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

/** Drops the mentions whose sunset is off, and gives those whose sunset moved the exposure of its last date. */
export function byLastWord(
  mentions: readonly SiteMention[],
  specs: readonly ChangeSpec[],
  { inventory, config }: Pick<LocalRepository, 'inventory' | 'config'>,
  today: string,
): SiteMention[] {
  const dates = overruled(specs);
  return mentions.flatMap((mention) => {
    if (!dates.has(mention.change)) return mention;
    const { spec, site } = mention;
    const change = { ...mention.change, sunsetOn: dates.get(mention.change) };
    if (!change.sunsetOn) return [];
    const { exposure, reason, date } = exposureOf(spec, change, site, inventory, config, today);
    return { ...mention, change, site: { ...site, exposure, exposureReason: reason, exposedOn: date } };
  });
}
