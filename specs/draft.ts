// Gives a differ's findings their identity: change ids, the spec's id and its digest.

import { canonicalJson, sha256 } from '../platform/hash.ts';
import type { Change, ChangeSpec, Citation } from '../schema/changespec.ts';
import type { SourceKind } from '../schema/vocabulary.ts';
import { severityRank } from './severity.ts';

/** A change as a differ reports it. */
export type FoundChange = Omit<Change, 'id'>;

/** What a differ learns from two versions. */
export interface Comparison extends Pick<ChangeSpec, 'appliesTo' | 'reach' | 'warnings'> {
  changes: FoundChange[];
}

/** One step of one source. */
export interface SourceStep extends Comparison, Pick<ChangeSpec, 'from' | 'to' | 'releasedOn'> {
  /** The package's name or the document's title. */
  name: string;
  /** Tells apart steps with the same `from` and `to`, as in A to B to A to B. The same value revises the same spec. */
  occurrence?: number | string;
  origin?: ChangeSpec['provenance']['origin'];
  artifacts: Citation[];
}

export interface SourceIdentity {
  provider: string;
  kind: SourceKind;
  location: string;
}

export function specId(
  { provider, kind, location }: SourceIdentity,
  step: Pick<SourceStep, 'from' | 'to' | 'occurrence'>,
) {
  return sha256(JSON.stringify([provider, kind, location, step.from, step.to, step.occurrence ?? 1])).slice(0, 20);
}

/** Covers everything but identity, review state, capture times and URLs. Unknown fields count, so none can be slipped in. */
export function digestOf(spec: Omit<ChangeSpec, 'digest'> & { digest?: string }): string {
  const { id, revision, digest, status, signature, provenance, ...content } = spec;
  const { verifiedBy, verifiedAt, artifacts, ...origin } = provenance;
  const cited = artifacts.map(({ url, capturedAt, ...artifact }) => artifact);
  return `sha256:${sha256(canonicalJson({ ...content, provenance: { ...origin, artifacts: cited } }))}`;
}

/** Strongest first, each with an id that survives a new revision of its spec. */
function identifyChanges(found: readonly FoundChange[]): Change[] {
  const seen = new Map<string, number>();
  const changes = found.map((change) => {
    const id = sha256(change.rule + canonicalJson(change.target)).slice(0, 12);
    const nth = (seen.get(id) ?? 0) + 1;
    seen.set(id, nth);
    return { id: nth === 1 ? id : `${id}-${nth}`, ...change };
  });
  return changes.sort((a, b) => severityRank(a.severity) - severityRank(b.severity));
}

/** The spec's content as an unreviewed revision, whatever review state it claimed. */
export function asDraft(spec: Omit<ChangeSpec, 'digest' | 'status'>): ChangeSpec {
  const { schemaVersion, id, revision, signature, ...rest } = spec;
  const provenance = { ...spec.provenance, verifiedBy: null, verifiedAt: null };
  const draft: ChangeSpec = { schemaVersion, id, revision, digest: '', ...rest, status: 'draft', provenance };
  draft.digest = digestOf(draft);
  return draft;
}

export function draftSpec(source: SourceIdentity, step: SourceStep): ChangeSpec {
  return asDraft({
    schemaVersion: 1,
    id: specId(source, step),
    revision: 1,
    provider: source.provider,
    source:
      source.kind === 'retirements'
        ? { kind: 'notes', name: step.name, thirdParty: true }
        : { kind: source.kind, name: step.name },
    from: step.from,
    to: step.to,
    releasedOn: step.releasedOn,
    appliesTo: step.appliesTo,
    provenance: { origin: step.origin ?? 'mechanical', artifacts: step.artifacts, verifiedBy: null, verifiedAt: null },
    warnings: step.warnings?.length ? step.warnings : undefined,
    changes: identifyChanges(step.changes),
    reach: step.reach,
  });
}
