// What `pull` tells the server of single changes: a verdict, a count and a date, and more only where asked to.
import { readCodeOwners } from '../../checkout/code-owners.ts';
import { groupsOf } from '../../platform/groups.ts';
import type { ChangeSpec } from '../../schema/changespec.ts';
import type { FindingSite, Findings } from '../../schema/findings.ts';
import { label } from '../../schema/resources/fields.ts';
import { REPORT_LIMITS, type ReportedFinding } from '../../schema/resources/findings.ts';
import type { FleetReport } from '../../schema/resources/fleet.ts';
import { VERDICTS } from '../../schema/vocabulary.ts';
import { urgencyOf } from '../../specs/impact.ts';
import type { LocalRepository } from '../../verify/run/plan.ts';

type Sites = [FindingSite, ...FindingSite[]];
type Timing = Pick<ReportedFinding, 'verdict' | 'due' | 'exposure'>;

const byUrgency = (a: Timing, b: Timing) => urgencyOf(a).localeCompare(urgencyOf(b));

/** A site that is exposed already has no date of its own: the deadline is then the sunset that has passed. */
function timingOf({ verdict, exposure, exposedOn, changeId }: FindingSite, spec: ChangeSpec, today: string): Timing {
  const sunsetOn = spec.changes.find(({ id }) => id === changeId)?.sunsetOn;
  const passed = exposure === 'now' && sunsetOn && sunsetOn <= today ? sunsetOn : null;
  return { verdict: verdict as Timing['verdict'], exposure, due: exposedOn ?? passed };
}

function findingOf(spec: ChangeSpec, sites: Sites, today: string): ReportedFinding {
  const timings = sites.map((site) => timingOf(site, spec, today));
  const soonest = timings.reduce((one, other) => (byUrgency(other, one) < 0 ? other : one));
  const { verdict } = timings.reduce((one, other) =>
    VERDICTS.indexOf(other.verdict) < VERDICTS.indexOf(one.verdict) ? other : one,
  );
  return {
    specId: spec.id,
    digest: spec.digest,
    changeId: sites[0].changeId,
    ...soonest,
    verdict,
    sites: sites.length,
    snoozed: sites.every(({ standing }) => standing === 'snoozed'),
  };
}

/** Gives the function that tells what `share` in the config file adds for some sites. */
function sharing({ root, config: { share = [] } }: LocalRepository) {
  const ownersOf = share.includes('owners') ? readCodeOwners(root) : undefined;
  return (sites: Sites): Pick<ReportedFinding, 'places' | 'owners'> => {
    const places = sites.flatMap(({ file, line }) => (file.length > REPORT_LIMITS.pathLength ? [] : { file, line }));
    const owners = new Set(sites.flatMap(({ file }) => ownersOf?.(file) ?? []));
    return {
      places: share.includes('paths') ? places.slice(0, REPORT_LIMITS.places) : undefined,
      owners: ownersOf && [...owners].filter((owner) => label.safeParse(owner).success).slice(0, REPORT_LIMITS.owners),
    };
  };
}

/** `specs` are those in force, and `drafts` those that were checked. Past the server's limit, the most pressing go. */
export function reportedImpactOf(
  result: Pick<Findings, 'findings' | 'pending'>,
  { specs, drafts }: Record<'specs' | 'drafts', readonly ChangeSpec[]>,
  repository: LocalRepository,
  today: string,
): Pick<FleetReport, 'findings' | 'cleared'> {
  const shared = sharing(repository);
  function findingsOf(spec: ChangeSpec, sites: FindingSite[] = []): ReportedFinding[] {
    const open = sites.filter(({ standing }) => standing !== 'passed');
    const byChange = [...groupsOf(open, ({ changeId }) => changeId).values()];
    return byChange.map((group) => ({ ...findingOf(spec, group, today), ...shared(group) }));
  }
  const inForce = new Map(result.findings.map(({ spec, sites }) => [spec.id, sites]));
  const pending = new Map(result.pending.map((draft) => [draft.id, draft]));
  const findings = [
    ...specs.flatMap((spec) => (spec.status === 'verified' ? findingsOf(spec, inForce.get(spec.id)) : [])),
    ...drafts.flatMap((spec) => findingsOf(spec, pending.get(spec.id)?.sites)),
  ];
  const cleared = drafts.flatMap(({ id, digest }) =>
    pending.get(id)?.impact === 'clear' ? { specId: id, digest } : [],
  );
  return {
    findings: findings.sort(byUrgency).slice(0, REPORT_LIMITS.findings),
    cleared: cleared.slice(0, REPORT_LIMITS.cleared),
  };
}
