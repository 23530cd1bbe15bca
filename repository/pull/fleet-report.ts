// What `pull` tells the server of each provider: a verdict and counts.
import type { Findings } from '../../schema/findings.ts';
import type { FleetReport, ProviderReport } from '../../schema/resources/fleet.ts';
import { countStandings, verdictOf } from './conclude.ts';

function causeOfGap(
  coverage: Findings['coverage'],
  unchecked: Findings['unchecked'],
): ProviderReport['coverage']['cause'] {
  const gap = coverage.find(({ covered }) => !covered);
  if (gap) return gap.package ? 'versions' : 'sources';
  return unchecked.some(({ blocking }) => blocking) ? 'changes' : undefined;
}

/** `providers` are those that the server knows. `impact` is left out for a server that would refuse it. */
export function fleetReportOf(
  result: Findings,
  providers: readonly string[],
  cursor: string,
  impact?: Pick<FleetReport, 'findings' | 'cleared'>,
): FleetReport {
  return {
    cursor,
    ...impact,
    providers: providers.map((provider) => {
      const own = <Item extends { provider: string }>(items: Item[]) =>
        items.filter((item) => item.provider === provider);
      const findings = result.findings.filter(({ spec }) => spec.provider === provider);
      const unchecked = result.unchecked.filter(({ spec }) => spec.provider === provider);
      const untrusted = own(result.untrusted);
      const { noted, ...counts } = countStandings(findings);
      const cause = causeOfGap(own(result.coverage), unchecked);
      return {
        provider,
        verdict: verdictOf({ findings, untrusted, unchecked, unaffected: own(result.unaffected) }),
        counts: { ...counts, undecided: counts.undecided + untrusted.length },
        coverage: {
          covered: !cause,
          cause: impact && cause,
          awaitingReview: own(result.pending).some((draft) => draft.impact !== 'clear'),
        },
      };
    }),
  };
}
