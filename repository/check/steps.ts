// Finds what tells of a bump: verified specs, or two releases to compare. Pure.

import { apiVersionOf, compareNumbered, firstSending } from '../../languages/versions.ts';
import { providerIdFor } from '../../providers/provider-id.ts';
import type { ChangeSpec } from '../../schema/changespec.ts';
import type { Ecosystem, ProviderPackage } from '../../schema/provider.ts';
import type { CoveredRange } from '../../schema/resources/feed.ts';
import { WATCHED_ECOSYSTEMS } from '../../schema/vocabulary.ts';
import { draftSpec } from '../../specs/draft.ts';
import { rangesOf, versionOrder } from '../pull/coverage.ts';

/** Two releases of a package. */
export interface PackageStep {
  ecosystem: Ecosystem;
  name: string;
  from: string;
  to: string;
}

/**
 * The verified specs of an unbroken chain over the step, or undefined where there is none. A spec that reaches past
 * either end would blame the bump for what it does not bring.
 */
export function verifiedChain(step: PackageStep, { covered, specs }: { covered: CoveredRange[]; specs: ChangeSpec[] }) {
  const compare = versionOrder(step.ecosystem);
  if (compare(step.from, step.to) > 0) return undefined;
  const specOf = ({ ecosystem, name, from, to }: CoveredRange) =>
    specs.find(
      ({ status, source, ...spec }) =>
        status === 'verified' &&
        source?.kind === ecosystem &&
        source.name === name &&
        spec.from === from &&
        spec.to === to,
    );
  const isWithin = ({ from, to }: CoveredRange) => compare(from, step.from) >= 0 && compare(to, step.to) <= 0;
  const usable = rangesOf(step, covered).filter(
    (range) => range.state === 'harmless' || (isWithin(range) && specOf(range)),
  );
  const chain: ChangeSpec[] = [];
  for (let reached = step.from; compare(reached, step.to) < 0; ) {
    const next = usable
      .filter(({ from, to }) => compare(from, reached) <= 0 && compare(to, reached) > 0)
      .sort((a, b) => compare(b.to, a.to))[0];
    if (!next) return undefined;
    chain.push(...[specOf(next) ?? []].flat());
    reached = next.to;
  }
  return chain;
}

/** Undefined for an ecosystem whose releases are not read. */
export function specWithNoChanges(step: PackageStep & { provider?: string }): ChangeSpec | undefined {
  const { name, from, to, provider = providerIdFor(name) } = step;
  const ecosystem = WATCHED_ECOSYSTEMS.find((watched) => watched === step.ecosystem);
  if (!ecosystem) return undefined;
  const appliesTo = { packages: [{ ecosystem, name, from, to }] };
  return draftSpec(
    { provider, kind: ecosystem, location: name },
    { name, from, to, appliesTo, changes: [], artifacts: [] },
  );
}

/** Whether these specs, one after another, take the API version from `from` to `to` and no further. */
export function spanApiVersions(specs: readonly ChangeSpec[], { from, to }: { from: string; to: string }): boolean {
  let reached = from;
  for (const { appliesTo } of specs) {
    const step = appliesTo?.apiVersion;
    if (step?.from && compareNumbered(step.from, reached) === 0) reached = step.to;
  }
  return compareNumbered(reached, to) === 0;
}

/**
 * The releases of an SDK whose types describe two API versions. The catalog knows only the first release of each
 * line, so for a version inside a line this takes the line's start as the old side and its end as the new.
 */
export function releasesFor(sdk: ProviderPackage, bump: { from: string; to: string }): PackageStep | undefined {
  const releases = Object.entries(sdk.apiVersions ?? {}).sort(([a], [b]) => compareNumbered(a, b));
  const [from] = releases.findLast(([, sends]) => compareNumbered(sends, bump.from) <= 0) ?? [];
  if (!from || compareNumbered(bump.from, bump.to) > 0) return undefined;
  const first = firstSending(sdk, bump.to);
  const isExact = first && compareNumbered(apiVersionOf(sdk, first).sends ?? '', bump.to) === 0;
  return { ecosystem: sdk.ecosystem, name: sdk.name, from, to: isExact ? first : first ? `<${first}` : 'latest' };
}
