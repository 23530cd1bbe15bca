// The queue of captures. A job is leased, and only the holder of its lease can commit or finish it.

import { and, asc, desc, eq, gt, inArray, isNotNull, lte, notInArray, or, sql } from 'drizzle-orm';
import { HeadwaterError } from '../../platform/errors.ts';
import type { Row } from '../../schema/tables/tables.ts';
import type { StoreContext, Transaction } from '../database/database.ts';
import { addRevision, type PreparedDraft } from '../specs/add-revision.ts';
import { promoteByRule } from '../specs/promotion-rule.ts';
import { KEPT_NEWS_DAYS } from './health.ts';

/** Work cut off by a crash is taken up again this long after its last heartbeat. */
export const LEASE_MS = 20_000;
const DAY_MS = 86_400_000;
const KEPT_ATTEMPTS = 50;
/** Longer than a backfill rests between two of its slices. */
export const IMMINENT_MS = 5000;

export interface Lease {
  attemptId: number;
  source: Row<'sources'>;
  /** This one included. */
  tries: number;
}

export interface JobCommit {
  /** Left out while more drafts of the same commit are to follow. */
  state?: unknown;
  baseline: string[];
  drafts: PreparedDraft[];
}

export interface JobEnd {
  outcome: 'succeeded' | 'failed' | 'interrupted';
  error?: string;
  /** Runs again after this long. Without it the job is done, until its schedule. */
  againInMs?: number;
}

export class LeaseLostError extends HeadwaterError {
  constructor() {
    super('conflict', 'The capture was stopped: its source was paused or removed, or another worker took it over.');
  }
}

export function jobStore(context: StoreContext) {
  const { tables, read, write, now } = context;
  const { jobs, attempts, sources, baselines, captures, specs, revisions } = tables;
  const after = (milliseconds: number) => new Date(now().getTime() + milliseconds).toISOString();
  const heldBy = ({ attemptId, source }: Lease) => and(eq(jobs.sourceId, source.id), eq(jobs.attemptId, attemptId));

  function whileHeld<Result>(lease: Lease, work: (transaction: Transaction, job: Row<'jobs'>) => Promise<Result>) {
    return write(async (transaction) => {
      await transaction.lock('jobs');
      const [job] = await transaction.select().from(jobs).where(heldBy(lease));
      if (!job) throw new LeaseLostError();
      return work(transaction, job);
    });
  }

  async function lease(transaction: Transaction, job: Row<'jobs'>, source: Row<'sources'>): Promise<Lease[]> {
    const startedAt = after(0);
    const tries = job.tries + 1;
    const started = await transaction
      .insert(attempts)
      .values({ sourceId: source.id, startedAt, outcome: 'running', drafted: 0 })
      .returning({ attemptId: attempts.id });
    const held = { ...started[0], runAt: after(LEASE_MS), tries, again: false, activity: null };
    await transaction.update(jobs).set(held).where(eq(jobs.sourceId, source.id));
    return started.map(({ attemptId }) => ({ attemptId, source, tries }));
  }

  async function forgetOldAttempts(transaction: Transaction, sourceId: string): Promise<void> {
    const ofSource = eq(attempts.sourceId, sourceId);
    const kept = transaction
      .select({ id: attempts.id })
      .from(attempts)
      .where(ofSource)
      .orderBy(desc(attempts.id))
      .limit(KEPT_ATTEMPTS);
    await transaction.delete(attempts).where(and(ofSource, notInArray(attempts.id, kept)));
  }

  /** The latest days on which the source had news, oldest first. */
  async function recordNewsDays(transaction: Transaction, sourceId: string): Promise<void> {
    const drafting = and(eq(attempts.sourceId, sourceId), gt(attempts.drafted, 0));
    if ((await transaction.select({ id: attempts.id }).from(attempts).where(drafting).limit(1)).length === 0) return;
    const days = await transaction
      .selectDistinct({ day: revisions.datedOn })
      .from(revisions)
      .innerJoin(specs, eq(specs.id, revisions.specId))
      .where(and(eq(specs.sourceId, sourceId), lte(revisions.datedOn, after(DAY_MS))))
      .orderBy(desc(revisions.datedOn))
      .limit(KEPT_NEWS_DAYS);
    const newsDays = days.map(({ day }) => day).reverse();
    await transaction.update(sources).set({ newsDays }).where(eq(sources.id, sourceId));
  }

  return {
    /** Leases up to `count` jobs that are due, or whose lease has run out. */
    async claim(count: number): Promise<Lease[]> {
      const isDue = lte(jobs.runAt, after(0));
      if ((await read.select({ id: jobs.sourceId }).from(jobs).where(isDue).limit(1)).length === 0) return [];
      return write(async (transaction) => {
        await transaction.lock('jobs');
        const due = await transaction
          .select({ job: jobs, source: sources })
          .from(jobs)
          .innerJoin(sources, eq(sources.id, jobs.sourceId))
          .where(isDue)
          .orderBy(asc(jobs.runAt))
          .limit(count);
        await transaction
          .update(attempts)
          .set({ outcome: 'interrupted', finishedAt: after(0) })
          .where(
            and(
              inArray(
                attempts.sourceId,
                due.map(({ source }) => source.id),
              ),
              eq(attempts.outcome, 'running'),
            ),
          );
        const leases: Lease[] = [];
        for (const { job, source } of due) leases.push(...(await lease(transaction, job, source)));
        return leases;
      });
    },

    /** The providers of which a source is being captured, or is about to be. One that waits to retry does not count. */
    async busyProviders(): Promise<Set<string>> {
      const isImminent = and(eq(sources.failures, 0), lte(jobs.runAt, after(IMMINENT_MS)));
      const rows = await read
        .selectDistinct({ provider: sources.provider })
        .from(jobs)
        .innerJoin(sources, eq(sources.id, jobs.sourceId))
        .where(or(isNotNull(jobs.attemptId), isImminent));
      return new Set(rows.map(({ provider }) => provider));
    },

    async stateOf({ source }: Lease): Promise<unknown> {
      const [row] = await read
        .select({ state: baselines.state })
        .from(baselines)
        .where(eq(baselines.sourceId, source.id));
      return row?.state ?? null;
    },

    renew: (lease: Lease, activity: string | null) =>
      whileHeld(lease, async (transaction) => {
        await transaction
          .update(jobs)
          .set({ runAt: after(LEASE_MS), activity })
          .where(heldBy(lease));
      }),

    /** From then on, retention spares the artifact. */
    recordCapture: (capture: typeof captures.$inferInsert) =>
      write(async (transaction) => {
        await transaction.lock('artifacts');
        await transaction.insert(captures).values(capture);
      }),

    /** Stores a collector's state and its drafts together. Gives the revisions that were new. */
    commit: (lease: Lease, { state, baseline, drafts }: JobCommit) =>
      whileHeld(lease, async (transaction) => {
        const sourceId = lease.source.id;
        const saved = { state, artifacts: baseline };
        if (state !== undefined)
          await transaction
            .insert(baselines)
            .values({ sourceId, ...saved })
            .onConflictDoUpdate({ target: baselines.sourceId, set: saved });
        if (drafts.length === 0) return [];

        await transaction.lock('feed');
        const added: Row<'revisions'>[] = [];
        for (const draft of drafts) {
          const [known] = await transaction.select().from(specs).where(eq(specs.id, draft.head.id));
          if (known?.collectedDigest !== draft.head.digest)
            added.push(await addRevision(context, transaction, { draft, sourceId }));
        }
        await promoteByRule(context, transaction, eq(specs.sourceId, sourceId));
        await transaction
          .update(attempts)
          .set({ drafted: sql`${attempts.drafted} + ${added.length}` })
          .where(eq(attempts.id, lease.attemptId));
        return added;
      }),

    finish: (lease: Lease, { outcome, error, againInMs }: JobEnd) =>
      whileHeld(lease, async (transaction, job) => {
        const { id } = lease.source;
        const finishedAt = after(0);
        await transaction.update(attempts).set({ outcome, error, finishedAt }).where(eq(attempts.id, lease.attemptId));
        await forgetOldAttempts(transaction, id);
        if (outcome !== 'interrupted') {
          const failed = { lastError: error, lastErrorAt: finishedAt, failures: sql`${sources.failures} + 1` };
          const health =
            outcome === 'failed'
              ? failed
              : { lastSuccessAt: finishedAt, lastError: null, lastErrorAt: null, failures: 0 };
          await transaction.update(sources).set(health).where(eq(sources.id, id));
        }
        // Part of a backfill shows a habit, or a silence, that the whole does not.
        const goesOn = outcome !== 'failed' && againInMs !== undefined && againInMs <= IMMINENT_MS;
        if (!goesOn) await recordNewsDays(transaction, id);
        // Channels hold findings back while their provider is captured.
        transaction.signal('findings');
        const delay = job.again ? 0 : againInMs;
        if (delay === undefined) {
          await transaction.delete(jobs).where(heldBy(lease));
          return;
        }
        const tries = outcome === 'succeeded' ? 0 : job.tries;
        const waiting = {
          attemptId: null,
          runAt: after(delay),
          queuedAt: after(delay),
          tries,
          again: false,
          activity: null,
        };
        await transaction.update(jobs).set(waiting).where(heldBy(lease));
        transaction.signal('jobs');
      }),
  };
}
