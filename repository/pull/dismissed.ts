// Leaves out the findings that a person has dismissed as false.

import { dismisses } from '../../checkout/dismissals.ts';
import type { Findings } from '../../schema/findings.ts';
import type { Dismissal, RepositoryConfig } from '../../schema/repository-config.ts';
import type { LocalRepository } from '../../verify/run/plan.ts';
import type { SiteMentions } from './mentions.ts';

export const dismissedServices = ({ dismissed = [] }: RepositoryConfig) =>
  dismissed.flatMap(({ service }) => service ?? []);

/** The two tests remember which entries they have used. */
export function dismissalFilter({ source, config: { dismissed: entries = [] } }: LocalRepository) {
  const used = new Set<Dismissal>();
  function isOpen(matches: (entry: Dismissal) => boolean): boolean {
    const matching = entries.filter(matches);
    for (const entry of matching) used.add(entry);
    return matching.length === 0;
  }
  return {
    /** An entry may name the change of any of the specs that tell the fact. */
    isOpenFact: (fact: SiteMentions) =>
      isOpen((entry) => fact.some(({ site }) => dismisses(entry, site.changeId, source, site))),
    isOpenChange: ({ changeId }: { changeId: string }) => isOpen((entry) => dismisses(entry, changeId, source)),
    used: (): NonNullable<Findings['dismissed']> => entries.filter((entry) => used.has(entry)),
  };
}
