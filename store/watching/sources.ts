import { and, asc, desc, eq, getTableColumns, lte, type SQL } from 'drizzle-orm';
import { HeadwaterError } from '../../platform/errors.ts';
import type { Source, SourceDetail } from '../../schema/resources/sources.ts';
import type { Row } from '../../schema/tables/tables.ts';
import { recordAudit } from '../audit.ts';
import type { Attribution, StoreContext, Transaction } from '../database/database.ts';
import { newId } from '../ids.ts';
import { enqueue } from './enqueue.ts';
import { healthOf } from './health.ts';

type SourceRow = Row<'sources'>;
type Identity = Pick<SourceRow, 'provider' | 'kind' | 'location'>;
export type SourceSettings = Pick<SourceRow, 'options' | 'schedule' | 'since' | 'installed' | 'paused'>;
/** When a source's schedule next fires. */
export type NextRun = (source: Pick<SourceRow, 'id' | 'schedule'>) => string;

const SHOWN_HISTORY = 20;
const DUE_AT_ONCE = 200;

const noSuchSource = (id: string) => new HeadwaterError('not-found', `There is no source with the id ${id}.`);

/** Locations may hold credentials: whoever shows one passes it through `publicUrl`. */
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
    const capturing = job !== null && (job.attemptId !== null || job.runAt <= now().toISOString());
    const queuedFor = job && !capturing ? job.runAt : undefined;
    return {
      ...shown,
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
    if (Object.keys(changes).length === 0) return false;
    const next = { ...row, ...changes };
    await transaction
      .update(sources)
      .set({ ...changes, nextRunAt: nextRun(next) })
      .where(eq(sources.id, row.id));
    await recordAudit(context, transaction, act, 'source.changed', row.id, changes);
    if (next.paused) await transaction.delete(jobs).where(eq(jobs.sourceId, row.id));
    else await enqueue(context, transaction, [row.id], 'asked');
    return true;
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

    /** Adds the source and queues its first capture. One that is watched already takes on the settings that are `wanted`. */
    ensure(
      identity: Identity,
      wanted: Partial<SourceSettings>,
      defaults: SourceSettings,
      nextRun: NextRun,
      act: Attribution,
    ) {
      const { provider, kind, location } = identity;
      return underJobsLock(
        async (transaction): Promise<{ id: string; outcome: 'created' | 'changed' | 'unchanged' }> => {
          const [known] = await transaction
            .select()
            .from(sources)
            .where(and(eq(sources.provider, provider), eq(sources.kind, kind), eq(sources.location, location)));
          if (known) {
            return {
              id: known.id,
              outcome: (await change(transaction, known, wanted, nextRun, act)) ? 'changed' : 'unchanged',
            };
          }
          const given = Object.fromEntries(Object.entries(wanted).filter(([, value]) => value !== undefined));
          const source = { id: newId('src'), ...identity, ...defaults, ...given, createdAt: now().toISOString() };
          await transaction
            .insert(sources)
            .values({ ...source, nextRunAt: nextRun(source), failures: 0, newsDays: [] });
          await recordAudit(context, transaction, act, 'source.created', source.id, { provider, kind });
          if (!source.paused) await enqueue(context, transaction, [source.id], 'asked');
          return { id: source.id, outcome: 'created' };
        },
      );
    },

    update: (id: string, wanted: Partial<SourceSettings>, nextRun: NextRun, act: Attribution) =>
      underJobsLock(async (transaction) => change(transaction, await rowOf(transaction, id), wanted, nextRun, act)),

    /** Its specs and the artifacts that they cite stay. */
    remove: (id: string, act: Attribution) =>
      underJobsLock(async (transaction) => {
        const { provider, kind } = await rowOf(transaction, id);
        await transaction.delete(sources).where(eq(sources.id, id));
        await recordAudit(context, transaction, act, 'source.removed', id, { provider, kind });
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
