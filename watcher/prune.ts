import type { ArtifactStore } from '../artifacts/store.ts';
import { HeadwaterError } from '../platform/errors.ts';
import type { Store } from '../store/store.ts';

const DAY_MS = 86_400_000;

export interface PruneReport {
  /** Hashes. In a dry run, of what would be removed. */
  removed: string[];
  cited: number;
  /** Cited by nothing, but stored too recently. */
  recent: number;
}

/** Removes the artifacts that no spec or baseline cites and that are older than `days`. It may run beside the service. */
export async function prune(
  store: Store,
  artifacts: ArtifactStore,
  { days = 0, dryRun = false },
): Promise<PruneReport> {
  // In this order: a capture that is not seen running has committed its citations, or starts after `before`.
  const aged = store.now().getTime() - days * DAY_MS;
  const capturingSince = await store.retention.capturingSince();
  const before = new Date(Math.min(aged, capturingSince ? Date.parse(capturingSince) : aged));
  const cited = await store.citations.all();

  const report: PruneReport = { removed: [], cited: 0, recent: 0 };
  const candidates: string[] = [];
  for await (const { sha256, storedAt } of artifacts.list()) {
    if (cited.has(sha256)) report.cited += 1;
    else if (storedAt >= before) report.recent += 1;
    else candidates.push(sha256);
  }
  if (candidates.length > 0 && report.cited === 0 && !(await store.retention.hasCaptured())) {
    throw new HeadwaterError(
      'input',
      'The database knows none of the stored artifacts, so they may belong to another installation. Nothing was ' +
        'removed. Check HEADWATER_DATABASE_URL, HEADWATER_DATA and HEADWATER_ARTIFACTS_URL.',
    );
  }
  for (const sha256 of candidates) {
    const remove = () => artifacts.delete(sha256, { storedBefore: before });
    if (dryRun || (await store.retention.release(sha256, before, remove))) report.removed.push(sha256);
    else report.recent += 1;
  }
  return report;
}
