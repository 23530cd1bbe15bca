// Which drafts every repository that subscribes to their provider has checked, and found to break none of its lines.
import type { Row } from '../../schema/tables/tables.ts';
import { weakestBreakingRank } from '../../specs/severity.ts';
import type { FleetMember } from '../members/members.ts';
import { PositionSet } from './position-set.ts';

export type DraftOutline = Pick<Row<'revisions'>, 'position' | 'provider' | 'rank'>;

/** What the subscribers of one provider have checked. */
interface Checks {
  hasChecker: boolean;
  /** The positions that all have cleared, for each weakest rank that some subscriber checks. */
  clearedByAll: Map<number, number[]>;
}

/** From every repository's last check, the function that tells whether a draft is clear. */
export function clearanceOf(members: Iterable<FleetMember>): (draft: DraftOutline) => boolean {
  const byProvider = new Map<string, Checks>();
  const own = new PositionSet();
  const isOwn = (position: number) => own.has(position);
  for (const member of members) {
    const [cleared, weakest] = [member.cleared ?? [], weakestBreakingRank(member.subscription.minSeverity)];
    own.fill(cleared);
    for (const provider of member.subscription.providers) {
      const checks: Checks = byProvider.get(provider) ?? { hasChecker: false, clearedByAll: new Map() };
      byProvider.set(provider, checks);
      checks.hasChecker ||= cleared.length > 0;
      const shared = checks.clearedByAll.get(weakest) ?? cleared;
      checks.clearedByAll.set(weakest, shared.every(isOwn) ? shared : shared.filter(isOwn));
    }
  }

  // A draft that is too mild for a repository needs no check, but only a repository that checks makes it clear.
  return ({ provider, position, rank }) => {
    const checks = byProvider.get(provider);
    if (!checks?.hasChecker) return false;
    return [...checks.clearedByAll].every(([weakest, cleared]) => rank > weakest || cleared.includes(position));
  };
}
