// The watcher's collectors and the differs, for commands that read providers' sources with no server.
// Each is loaded at first use, which a run with a fresh cache never comes to.

import type { Upstreams } from '../../net/upstreams.ts';
import type { PackageStep } from '../../repository/check/steps.ts';
import type { SurveyOptions } from '../../repository/survey/sources.ts';
import type { ChangeSpec } from '../../schema/changespec.ts';
import { createComputePool } from '../../watcher/compute/pool.ts';

/** For a source from its first request to its drafts, with the wait for a process to parse it in. */
const SOURCE_LIMIT_MS = 120_000;

export async function diffReleases(
  { ecosystem, name, from, to }: PackageStep,
  upstreams: Upstreams,
  words?: ReadonlySet<string>,
): Promise<ChangeSpec> {
  const { compareOperands } = await import('../diff/compare.ts');
  return compareOperands(`${ecosystem}:${name}@${from}`, `${ecosystem}:${name}@${to}`, {
    reach: true,
    upstreams,
    words,
  });
}

export function withSourceReaders<Result>(
  work: (readers: Pick<SurveyOptions, 'diff' | 'capture'>) => Promise<Result>,
): Promise<Result> {
  const pool = createComputePool();
  return work({
    diff: diffReleases,
    async capture(source, upstreams) {
      const { firstCapture } = await import('../../watcher/first-capture.ts');
      return firstCapture(source, { upstreams, pool, isOnly: true, signal: AbortSignal.timeout(SOURCE_LIMIT_MS) });
    },
  }).finally(() => pool.close());
}
