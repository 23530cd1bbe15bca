import { and, asc, desc, eq, getTableColumns, lte, type SQL } from 'drizzle-orm';
import { HeadwaterError } from '../../platform/errors.ts';
import type { Source, SourceDetail } from '../../schema/resources/sources.ts';
import type { Row } from '../../schema/tables/tables.ts';
import type { SourceIdentity } from '../../specs/draft.ts';
import { recordAudit } from '../audit.ts';
import type { Attribution, StoreContext, Transaction } from '../database/database.ts';
import { newId } from '../ids.ts';
import { firstIdentityOf, isAt, leaveAddress, moveSource, type SourceMove, wasLeft } from './addresses.ts';
import { enqueue } from './enqueue.ts';
import { healthOf, isOverdue } from './health.ts';
import { IMMINENT_MS } from './jobs.ts';
import { inheritBaseline, leaveBaseline } from './predecessors.ts';

type SourceRow = Row<'sources'>;
export type SourceSettings = Pick<SourceRow, 'options' | 'schedule' | 'since' | 'installed' | 'paused'>;
/** When a source's schedule next fires. */
export type NextRun = (source: Pick<SourceRow, 'id' | 'schedule'>) => string;

export interface SourceRequest {
  identity: SourceIdentity;
  wanted: Partial<SourceSettings>;
  /** For a new source, where `wanted` is silent. */
  defaults: SourceSettings;
  nextRun: NextRun;
  /** Lets a new source start from the baseline of one whose place it may take. */
  inherit?(state: unknown): unknown;
}

const SHOWN_HISTORY = 20;
const DUE_AT_ONCE = 200;
const NO_WORKER = 'No worker has taken up its capture. Start one with "headwater worker".';

const noSuchSource = (id: string) => new HeadwaterError('not-found', `There is no source with the id ${id}.`);

/** Locations may hold credentials: whoever shows one passes it through `shownLocation`. */
export function sourceStore(context: StoreContext) {
  const { tables, read, write, now } = context;
  const { sources, jobs, attempts, captures } = tables;

  function underJobsLock<Result>(work: (transaction: Transaction) => Promise<Result>): Promise<Result> {
    return write(async (transaction) => {
      await transaction.lock('jobs');
      return work(transaction);
    });
  }

  function viewOf(source: SourceRow, job: Row<'jobs'> | null): Source {
    const { newsDays, nextRunAt, ...shown } = source;
    // A backfill that rests between two slices is not done. A job that waits to retry is.
    const soon = new Date(now().getTime() + (job?.tries === 0 ? IMMINENT_MS : 0)).toISOString();
    const capturing = job !== null && (job.attemptId !== null || job.runAt <= soon);
    const queuedFor = job && !capturing ? job.runAt : undefined;
    return {
      ...shown,
      ...(isOverdue(source, now()) && { lastError: NO_WORKER, lastErrorAt: nextRunAt }),
      health: healthOf(source, now()),
      lastNewsOn: newsDays.at(-1) ?? null,
      nextRunAt: queuedFor ?? (source.paused ? null : nextRunAt),
      capturing,
      activity: job?.activity ?? null,
    };
  }

  async function select(where: SQL | undefined): Promise<Source[]> {
    const rows = await read
      .select({ source: sources, job: jobs })
      .from(sources)
      .leftJoin(jobs, eq(jobs.sourceId, sources.id))
      .where(where)
      .orderBy(asc(sources.provider), asc(sources.kind), asc(sources.location));
    return rows.map(({ source, job }) => viewOf(source, job));
  }

  async function get(id: string): Promise<Source> {
    const [source] = await select(eq(sources.id, id));
    if (!source) throw noSuchSource(id);
    return source;
  }

  async function rowOf(transaction: Transaction, id: string): Promise<SourceRow> {
    const [row] = await transaction.select().from(sources).where(eq(sources.id, id));
    if (!row) throw noSuchSource(id);
    return row;
  }

  async function change(
    transaction: Transaction,
    row: SourceRow,
    wanted: Partial<SourceSettings>,
    nextRun: NextRun,
    act: Attribution,
  ) {
    // Repositories come with their versions one by one, so these add up.
    const installed = wanted.installed && [...new Set([...row.installed, ...wanted.installed])];
    const differs = ([name, value]: [string, unknown]) =>
      value !== undefined && JSON.stringify(value) !== JSON.stringify(row[name as keyof SourceSettings]);
    const changes: Partial<SourceSettings> = Object.fromEntries(
      Object.entries({ ...wanted, installed }).filter(differs),
    );
    if (Object.keys(changes).length === 0) return;
    const next = { ...row, ...changes };
    await transaction
      .update(sources)
      .set({ ...changes, nextRunAt: nextRun(next) })
      .where(eq(sources.id, row.id));
    await recordAudit(context, transaction, act, 'source.changed', row.id, changes);
    if (next.paused) await transaction.delete(jobs).where(eq(jobs.sourceId, row.id));
    else await enqueue(context, transaction, [row.id], 'asked');
  }

  async function rowAt(transaction: Transaction, identity: SourceIdentity): Promise<SourceRow | undefined> {
    return (await transaction.select().from(sources).where(isAt(sources, identity)))[0];
  }

  async function ensure(transaction: Transaction, request: SourceRequest, act: Attribution): Promise<string> {
    const { identity, wanted, defaults, nextRun, inherit } = request;
    const known = await rowAt(transaction, identity);
    if (known) {
      await change(transaction, known, wanted, nextRun, act);
      return known.id;
    }
    const given = Object.fromEntries(Object.entries(wanted).filter(([, value]) => value !== undefined));
    const source = { id: newId('src'), ...identity, ...defaults, ...given, createdAt: now().toISOString() };
    await transaction.insert(sources).values({ ...source, nextRunAt: nextRun(source), failures: 0, newsDays: [] });
    if (inherit) await inheritBaseline(context, transaction, source, inherit);
    const { provider, kind } = identity;
    await recordAudit(context, transaction, act, 'source.created', source.id, { provider, kind });
    if (!source.paused) await enqueue(context, transaction, [source.id], 'asked');
    return source.id;
  }

  return {
    get,
    list: (provider?: string) => select(provider ? eq(sources.provider, provider) : undefined),

    async detail(id: string): Promise<SourceDetail> {
      const { sourceId: _, ...attempt } = getTableColumns(attempts);
      const { sha256, url, capturedAt, etag, lastModified } = captures;
      return {
        ...(await get(id)),
        attempts: await read
          .select(attempt)
          .from(attempts)
          .where(eq(attempts.sourceId, id))
          .orderBy(desc(attempts.id))
          .limit(SHOWN_HISTORY),
        captures: await read
          .select({ sha256, url, capturedAt, etag, lastModified })
          .from(captures)
          .where(eq(captures.sourceId, id))
          .orderBy(desc(captures.id))
          .limit(SHOWN_HISTORY),
      };
    },

    /** Adds the source and queues its first capture, and gives its id. One that is watched already takes on what is `wanted`. */
    ensure: (request: SourceRequest, act: Attribution) =>
      underJobsLock((transaction) => ensure(transaction, request, act)),

    /** As `ensure`, but an address that an admin has removed or moved away from does not come back. */
    ensureUnlessLeft: (request: SourceRequest, act: Attribution) =>
      underJobsLock(async (transaction): Promise<void> => {
        const { identity } = request;
        const isWanted = (await rowAt(transaction, identity)) || !(await wasLeft(context, transaction, identity));
        if (isWanted) await ensure(transaction, request, act);
      }),

    update: (
      id: string,
      { move, ...wanted }: Partial<SourceSettings> & { move?: SourceMove },
      nextRun: NextRun,
      act: Attribution,
    ) =>
      underJobsLock(async (transaction): Promise<void> => {
        const row = await rowOf(transaction, id);
        if (move && move.location !== row.location) {
          await moveSource(context, transaction, row, move, act);
          if (!row.paused) await enqueue(context, transaction, [id], 'asked');
        }
        await change(transaction, row, wanted, nextRun, act);
      }),

    firstIdentityOf: (source: SourceRow) => firstIdentityOf(context, source),

    /** Its specs and the artifacts that they cite stay. */
    remove: (id: string, act: Attribution) =>
      underJobsLock(async (transaction) => {
        const row = await rowOf(transaction, id);
        await leaveAddress(context, transaction, row);
        if (row.kind === 'openapi') await leaveBaseline(context, transaction, row);
        await transaction.delete(sources).where(eq(sources.id, id));
        await recordAudit(context, transaction, act, 'source.removed', id, { provider: row.provider, kind: row.kind });
      }),

    /** Queues a capture of one source, or of all that are not paused. Gives their ids. */
    collect: (id?: string) =>
      underJobsLock(async (transaction) => {
        const rows = id
          ? [await rowOf(transaction, id)]
          : await transaction.select({ id: sources.id }).from(sources).where(eq(sources.paused, false));
        const ids = rows.map((row) => row.id);
        await enqueue(context, transaction, ids, 'asked');
        return ids;
      }),

    /** Captures the sources that are set to run later than their schedule next fires, as after a clock ran ahead. */
    async rescheduleLate(nextRun: NextRun): Promise<number> {
      const { id, schedule, nextRunAt, paused } = sources;
      const rows = await read.select({ id, schedule, nextRunAt }).from(sources).where(eq(paused, false));
      const late = rows.filter((row) => row.nextRunAt > nextRun(row));
      for (const row of late) {
        await underJobsLock(async (transaction) => {
          const isStillLate = and(eq(id, row.id), eq(nextRunAt, row.nextRunAt), eq(paused, false));
          const moved = await transaction
            .update(sources)
            .set({ nextRunAt: nextRun(row) })
            .where(isStillLate)
            .returning({ id });
          if (moved.length > 0) await enqueue(context, transaction, [row.id], 'asked');
        });
      }
      return late.length;
    },

    /** Queues the sources whose time has come and sets their next. Under the lock, each schedule fires once across processes. */
    async enqueueDue(nextRun: NextRun): Promise<number> {
      const due = (queries: typeof read) =>
        queries
          .select({ id: sources.id, schedule: sources.schedule })
          .from(sources)
          .where(and(lte(sources.nextRunAt, now().toISOString()), eq(sources.paused, false)))
          .limit(DUE_AT_ONCE);
      if ((await due(read)).length === 0) return 0;
      return underJobsLock(async (transaction) => {
        const rows = await due(transaction);
        for (const row of rows)
          await transaction
            .update(sources)
            .set({ nextRunAt: nextRun(row) })
            .where(eq(sources.id, row.id));
        await enqueue(
          context,
          transaction,
          rows.map(({ id }) => id),
          'scheduled',
        );
        return rows.length;
      });
    },
  };
}
