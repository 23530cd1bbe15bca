import { z } from 'zod';
import { parseInput } from '../../../platform/validate.ts';
import type { FindingDetail } from '../../../schema/resources/findings.ts';
import type { Release } from '../../../schema/resources/review.ts';
import type { Row } from '../../../schema/tables/tables.ts';
import { factsOfRelease } from '../../../specs/release.ts';
import { specSummaryOf } from '../../../store/revisions/summary.ts';
import type { Store } from '../../../store/store.ts';
import type { Visit } from '../page.ts';
import { legibleSpecName } from '../parts/specs.ts';
import { arrange, type ShownFact } from './facts.ts';

export interface ShownRelease extends Release {
  facts: ShownFact[];
  /** Of its specs as they now stand, by deadline. */
  findings: FindingDetail[];
  /** Every revision of its specs. */
  history: Row<'revisions'>[];
  /** One revision of one spec stands in for the release. */
  alone: boolean;
  /** A later revision has replaced that one. */
  superseded: boolean;
}

export function revisionIn({ query }: Visit): number | undefined {
  return parseInput(
    z.coerce
      .number()
      .int()
      .min(1)
      .max(2 ** 31 - 1)
      .optional(),
    query.revision,
    'The revision',
  );
}

/** The release of the visit's spec, or with `revision`, that revision alone. */
export async function shownRelease(store: Store, visit: Visit): Promise<ShownRelease> {
  const id = await store.specs.resolveId(visit.id);
  const revision = revisionIn(visit);
  if (revision === undefined) {
    const release = await store.releases.get(id);
    const ids = release.specs.map((spec) => spec.id);
    const history = await store.overview.revisions(ids);
    const findings = await store.findings.ofSpecs(ids);
    return { ...release, facts: arrange(release.facts, findings), findings, history, alone: false, superseded: false };
  }
  const row = await store.specs.revisionOf(id, revision);
  const facts = arrange(factsOfRelease([await store.specs.get(id, revision)]));
  return {
    id,
    provider: row.provider,
    title: legibleSpecName(row.head),
    severity: facts[0]?.severity ?? 'info',
    releasedOn: row.head.releasedOn,
    specs: [specSummaryOf({ ...row, releaseId: id })],
    facts,
    findings: [],
    history: await store.overview.revisions([id]),
    alone: true,
    superseded: !row.latest,
  };
}
