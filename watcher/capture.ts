// Runs one leased job: gives the source's collector its context, keeps the lease alive, and records how it ended.

import type { Logger } from 'pino';
import type { ArtifactStore } from '../artifacts/store.ts';
import type { Upstreams } from '../net/upstreams.ts';
import { publicUrl } from '../net/urls.ts';
import { messageOf } from '../platform/errors.ts';
import { giveWay } from '../platform/give-way.ts';
import { startLoop } from '../platform/loop.ts';
import type { Catalog } from '../providers/catalog.ts';
import type { Row } from '../schema/tables/tables.ts';
import type { SourceStep } from '../specs/draft.ts';
import { explained } from '../store/database/outage.ts';
import type { PreparedDraft } from '../store/specs/add-revision.ts';
import type { Store } from '../store/store.ts';
import { shownLocation } from '../store/watching/addresses.ts';
import { IMMINENT_MS, type JobEnd, LEASE_MS, type Lease, LeaseLostError } from '../store/watching/jobs.ts';
import { truncate } from '../text/words.ts';
import { retryDelay } from './backoff.ts';
import type { CollectContext, Compute, Tasks } from './collector.ts';
import { areLarge, prepareDrafts } from './compute/drafts.ts';
import type { ComputePool } from './compute/pool.ts';
import { loadCollector } from './load-collector.ts';
import { nextRun } from './schedule.ts';

const STEPS_AT_ONCE = 5;
const HEARTBEAT_MS = LEASE_MS / 10;
const LONGEST_ERROR = 2000;

export interface WatcherParts {
  store: Store;
  artifacts: ArtifactStore;
  upstreams: Upstreams;
  log: Logger;
  /** Read afresh each time, so that a provider's file takes effect without a restart. */
  catalog(): Promise<Catalog>;
  /** What a person types to run Headwater here, for hints in the log. */
  commandName: string;
  /** One that outlives the watcher. Without it, the watcher has its own. */
  computePool?: ComputePool;
}

export async function runCapture(
  parts: WatcherParts,
  pool: ComputePool,
  lease: Lease,
  stop: AbortController,
): Promise<void> {
  const { store, artifacts, upstreams, commandName } = parts;
  const { source } = lease;
  const name = `${source.kind}:${shownLocation(source.location)}`;
  const log = parts.log.child({ sourceId: source.id });
  let activity: string | null = null;
  let recheckIn: number | undefined;
  let toReview = 0;

  const announce = ({ specId, head, breaking, risky, info }: Row<'revisions'>) => {
    const step = [head.from, head.to].filter(Boolean).join(' → ');
    log.info({ specId }, `${name}: drafted ${specId}, ${step}: ${breaking} breaking, ${risky} risky, ${info} info`);
    if (breaking + risky > 0) toReview += 1;
  };

  async function prepare(steps: SourceStep[]): Promise<PreparedDraft[]> {
    const identity = await store.sources.firstIdentityOf(source);
    if (!areLarge(steps)) return prepareDrafts(identity, steps);
    return (await pool.run(
      { kind: 'drafts', name: 'prepareDrafts', args: [identity, steps] },
      stop.signal,
    )) as PreparedDraft[];
  }

  const context: Omit<CollectContext<unknown, unknown, Tasks>, 'source' | 'state'> = {
    upstreams,
    artifacts,
    provider: async () => (await parts.catalog()).byId(source.provider),
    signal: stop.signal,
    now: store.now,
    compute: ((task, ...args) => pool.run({ kind: source.kind, name: task, args }, stop.signal)) as Compute<Tasks>,
    report(message) {
      activity = message;
      log.info(`${name}: ${message}`);
    },
    async capture(bytes, { url, charset, etag, lastModified }) {
      const citation = {
        sha256: await artifacts.put(bytes),
        url: publicUrl(url),
        capturedAt: store.now().toISOString(),
      };
      await store.jobs.recordCapture({ ...citation, sourceId: source.id, etag, lastModified });
      // Retention may have removed an old copy of the same bytes just as they were put.
      if (!(await artifacts.has(citation.sha256))) await artifacts.put(bytes);
      return charset ? { ...citation, charset } : citation;
    },
    async commit({ state, baseline = [], steps = [], ...progress }) {
      // Requests are answered between batches. The state goes with the last, so a crash only repeats drafts, which are ignored.
      for (let done = 0; done === 0 || done < steps.length; done += STEPS_AT_ONCE) {
        const drafts = await prepare(steps.slice(done, done + STEPS_AT_ONCE));
        const isLast = done + STEPS_AT_ONCE >= steps.length;
        (await store.jobs.commit(lease, { state: isLast ? state : undefined, baseline, drafts })).forEach(announce);
        await giveWay();
        if (!isLast) stop.signal.throwIfAborted();
      }
      recheckIn = progress.recheckIn;
    },
  };

  async function collect(): Promise<JobEnd> {
    try {
      // Whatever queued this capture has had a turn of its own, and requests are answered in between.
      await giveWay();
      const collector = await loadCollector(source.kind);
      const options = collector.options.parse(source.options);
      await collector.collect({ ...context, source: { ...source, options }, state: await store.jobs.stateOf(lease) });
      return { outcome: 'succeeded', againInMs: recheckIn === undefined ? undefined : recheckIn * 1000 };
    } catch (error) {
      if (stop.signal.aborted || error instanceof LeaseLostError) return { outcome: 'interrupted', againInMs: 0 };
      const message = truncate(messageOf(explained(error)), LONGEST_ERROR);
      log.warn(`${name}: capture failed: ${message}`);
      const untilScheduled = Date.parse(nextRun(source)) - Date.now();
      return { outcome: 'failed', error: message, againInMs: retryDelay(error, lease.tries, untilScheduled) };
    }
  }

  const onError = (error: unknown) => {
    if (error instanceof LeaseLostError) stop.abort(error);
    else log.error({ error }, `${name}: the job's lease could not be updated`);
  };
  const heartbeat = startLoop(() => store.jobs.renew(lease, activity), HEARTBEAT_MS, onError);
  const end = await collect();
  await heartbeat.stop();
  await store.jobs.finish(lease, end).catch((error) => {
    if (error instanceof LeaseLostError) log.info(`${name}: ${error.message}`);
    else onError(error);
  });
  const isDone = end.outcome === 'succeeded' && (end.againInMs === undefined || end.againInMs > IMMINENT_MS);
  if (isDone && toReview > 0) log.info(`${name}: done. Next, see what awaits review: ${commandName} specs`);
}
