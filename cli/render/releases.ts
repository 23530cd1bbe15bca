import type { Change, ChangeSpec } from '../../schema/changespec.ts';
import type { Fact, Release, ReleaseDetail, SpecSummary } from '../../schema/resources/review.ts';
import { SEVERITIES } from '../../schema/vocabulary.ts';
import { impactLine } from '../../specs/impact.ts';
import { stepTitle } from '../../specs/step-title.ts';
import { oneLine, plain } from '../../text/markdown.ts';
import { paint, table } from '../../text/terminal.ts';
import { plural } from '../../text/words.ts';
import { renderSpec } from './spec.ts';

const STYLES = { breaking: 'red', risky: 'yellow', info: 'dim' } as const;

export function specName(spec: Pick<ChangeSpec, 'source' | 'provider' | 'from' | 'to'>): string {
  return oneLine(`${spec.source ? `${spec.source.kind}:` : ''}${stepTitle(spec)}`);
}

function tally({ counts }: SpecSummary): string {
  const present = SEVERITIES.filter((severity) => counts[severity] > 0);
  return present.map((severity) => paint(STYLES[severity], `${counts[severity]} ${severity}`)).join(', ');
}

/** One item a release; the other specs that tell of it hang below the first. */
export function renderReleases(releases: Release[]): string {
  const touchesAny = releases.some(({ impact }) => impact?.first);
  const rows = releases.flatMap(({ provider, releasedOn = '', specs, impact }) =>
    specs.map((spec, index) => [
      spec.id,
      index === 0 ? provider : '',
      index === 0 ? releasedOn : '',
      index === 0 ? specName(spec) : `└ ${specName(spec)}`,
      spec.revision > 1 ? `${spec.status} (revision ${spec.revision})` : spec.status,
      tally(spec),
      ...(touchesAny ? [impact && index === 0 ? oneLine(impactLine(impact)) : ''] : []),
    ]),
  );
  return table(
    ['ID', 'PROVIDER', 'RELEASED', 'RELEASE', 'STATUS', 'CHANGES', ...(touchesAny ? ['TOUCHES'] : [])],
    rows,
  );
}

/** The mechanical finding, with the provider's own words as its evidence. */
function asChange({ severity, sightings, unmentioned }: Fact): Change[] {
  return sightings.slice(0, 1).map(({ change }) => ({
    ...change,
    severity,
    summary: unmentioned ? `${change.summary} [not in the notes]` : change.summary,
    evidence: sightings.flatMap((sighting) => sighting.change.evidence),
  }));
}

export function renderRelease(release: ReleaseDetail, lead: ChangeSpec, all: boolean): string {
  const unmentioned = release.facts.filter((fact) => fact.unmentioned).length;
  return [
    renderSpec({ ...lead, changes: release.facts.flatMap(asChange) }, { all }),
    ...(unmentioned > 0
      ? [paint('yellow', `The provider's notes do not mention ${plural(unmentioned, 'break')}.`)]
      : []),
    ...release.facts.flatMap(({ disagreement, sightings: [lead] }) =>
      disagreement ? paint('yellow', plain(`${lead?.change.summary} ${disagreement}`)) : [],
    ),
    renderReleases([release]),
  ].join('\n\n');
}
