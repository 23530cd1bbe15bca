// All that `pull` tells the server of its result: verdicts and counts.
import type { Findings } from '../../schema/findings.ts';
import type { FleetReport } from '../../schema/resources/fleet.ts';
import { countStandings, verdictOf } from './conclude.ts';

/** `providers` are those that the server knows. */
export function fleetReportOf(result: Findings, providers: readonly string[], cursor: string): FleetReport {
  return {
    cursor,
    providers: providers.map((provider) => {
      const own = <Item extends { provider: string }>(items: Item[]) =>
        items.filter((item) => item.provider === provider);
      const findings = result.findings.filter(({ spec }) => spec.provider === provider);
      const unchecked = result.unchecked.filter(({ spec }) => spec.provider === provider);
      const untrusted = own(result.untrusted);
      const { noted, ...counts } = countStandings(findings);
      return {
        provider,
        verdict: verdictOf({ findings, untrusted, unchecked, unaffected: own(result.unaffected) }),
        counts: { ...counts, undecided: counts.undecided + untrusted.length },
        coverage: {
          covered: own(result.coverage).every(({ covered }) => covered) && !unchecked.some(({ blocking }) => blocking),
          awaitingReview: own(result.pending).length > 0,
        },
      };
    }),
  };
}
