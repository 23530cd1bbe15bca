import { ArtifactError, type ArtifactStore } from '../artifacts/store.ts';
import { digestOf } from '../specs/draft.ts';
import { hasValidSignature } from '../specs/signature.ts';
import type { CitationUse } from '../store/citations.ts';
import type { Store } from '../store/store.ts';

export interface Damage {
  problem: 'missing' | 'damaged' | 'digest' | 'signature' | 'uncited';
  /** An artifact's hash, or a spec and its revision. */
  subject: string;
  citedBy: string[];
}

export interface FsckReport {
  artifacts: number;
  revisions: number;
  /** Cited by imported specs and never given to this installation. That is no damage. */
  neverHeld: string[];
  damage: Damage[];
}

type CheckedArtifact = { sha256: string; bytes?: Uint8Array; damage?: Damage };

/** Every artifact that is stored or cited. Read the citations first: whatever they name was stored before them. */
export async function* checkedArtifacts(
  cited: Map<string, CitationUse>,
  artifacts: ArtifactStore,
): AsyncIterable<CheckedArtifact> {
  const hashes = new Set(cited.keys());
  for await (const { sha256 } of artifacts.list()) hashes.add(sha256);
  for (const sha256 of hashes) {
    const citing = cited.get(sha256);
    try {
      yield { sha256, bytes: await artifacts.get(sha256) };
    } catch (error) {
      if (!(error instanceof ArtifactError)) throw error;
      const damage = { problem: error.problem, subject: sha256, citedBy: citing?.by ?? [] };
      if (error.problem === 'damaged' || citing?.held) yield { sha256, damage };
      else if (citing) yield { sha256 };
    }
  }
}

/** Re-hashes every artifact, and checks every citation, digest and signature. It may run beside the service. */
export async function fsck(store: Store, artifacts: ArtifactStore): Promise<FsckReport> {
  const report: FsckReport = { artifacts: 0, revisions: 0, neverHeld: [], damage: [] };
  for await (const { sha256, bytes, damage } of checkedArtifacts(await store.citations.all(), artifacts)) {
    if (damage) report.damage.push(damage);
    else if (bytes) report.artifacts += 1;
    else report.neverHeld.push(sha256);
  }

  const keys = await store.keys.list();
  for await (const spec of store.citations.revisions()) {
    report.revisions += 1;
    const listed = new Set(spec.provenance.artifacts.map(({ sha256 }) => sha256));
    const faults = {
      digest: digestOf(spec) !== spec.digest,
      signature: (spec.status === 'verified' || spec.status === 'withdrawn') && !hasValidSignature(spec, keys),
      uncited: spec.changes.some(({ evidence }) => evidence.some(({ sha256 }) => !listed.has(sha256))),
    };
    for (const problem of ['digest', 'signature', 'uncited'] as const) {
      if (faults[problem])
        report.damage.push({ problem, subject: `spec ${spec.id} revision ${spec.revision}`, citedBy: [] });
    }
  }
  return report;
}
