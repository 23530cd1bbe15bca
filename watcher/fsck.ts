import { ArtifactError, type ArtifactStore } from '../artifacts/store.ts';
import type { ChangeSpec } from '../schema/changespec.ts';
import type { PublicKey } from '../schema/public-key.ts';
import { digestOf } from '../specs/draft.ts';
import { checkSignature } from '../specs/signature.ts';
import type { CitationUse } from '../store/citations.ts';
import type { Store } from '../store/store.ts';

const SPEC_PROBLEMS = ['digest', 'signature', 'uncited'] as const;
const CHECKS_AT_ONCE = 500;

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

/** It keeps nothing large of the spec while it waits for the signature's check. */
function damageOf(spec: ChangeSpec, keys: PublicKey[]): Promise<Damage[]> {
  const subject = `spec ${spec.id} revision ${spec.revision}`;
  const listed = new Set(spec.provenance.artifacts.map(({ sha256 }) => sha256));
  const digest = digestOf(spec) !== spec.digest;
  const uncited = spec.changes.some(({ evidence }) => evidence.some(({ sha256 }) => !listed.has(sha256)));
  const needsSignature = spec.status === 'verified' || spec.status === 'withdrawn';
  return Promise.resolve(!needsSignature || checkSignature(spec, keys)).then((isSound) => {
    const faults = { digest, signature: !isSound, uncited };
    return SPEC_PROBLEMS.flatMap((problem) => (faults[problem] ? { problem, subject, citedBy: [] } : []));
  });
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
  const checking: Promise<Damage[]>[] = [];
  const collect = async () => report.damage.push(...(await Promise.all(checking.splice(0))).flat());
  for await (const spec of store.citations.revisions()) {
    report.revisions += 1;
    if (checking.push(damageOf(spec, keys)) === CHECKS_AT_ONCE) await collect();
  }
  await collect();
  return report;
}
