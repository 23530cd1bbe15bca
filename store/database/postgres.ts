import { sql } from 'drizzle-orm';
import { drizzle } from 'drizzle-orm/node-postgres';
import pg from 'pg';
import { HeadwaterError, messageOf } from '../../platform/errors.ts';
import { postgresColumns } from '../../schema/tables/postgres-columns.ts';
import { defineTables } from '../../schema/tables/tables.ts';
import { type Database, LOCKS, type LockName, type Queries } from './database.ts';
import { upgradeScript } from './migrations.ts';
import { databaseAway, explained } from './outage.ts';
import { postgresBulk } from './postgres-bulk.ts';
import { CHANNEL, listenForSignals } from './postgres-listener.ts';
import { Signals, type SignalTopic } from './signals.ts';

/** Sets our advisory locks apart from those of other programs in the same database. */
const LOCK_SPACE = 0x68_65_61_64;
/** A server that has stopped answering must fail requests, not hold them for ever. */
const QUERY_TIMEOUT_MS = 60_000;

export async function openPostgres(connectionString: string): Promise<Database> {
  const settings: pg.ClientConfig = {
    connectionString,
    application_name: 'headwater',
    connectionTimeoutMillis: 10_000,
    keepAlive: true,
    keepAliveInitialDelayMillis: 10_000,
  };
  const pool = poolWith({
    ...settings,
    query_timeout: QUERY_TIMEOUT_MS,
    // A frozen process must not hold the feed's lock for ever.
    idle_in_transaction_session_timeout: 30_000,
  });
  /** For migrations and backups, which take as long as they take. Its connections are not kept. */
  const patient = poolWith({ ...settings, maxUses: 1 });
  try {
    await inTransaction(patient, migrate);
  } catch (error) {
    await Promise.all([pool.end(), patient.end()]);
    const cause = error instanceof HeadwaterError ? error.cause : error;
    if (!cause) throw error;
    const why = messageOf(cause) || (cause as NodeJS.ErrnoException).code;
    throw new HeadwaterError('unavailable', `Cannot open the database at HEADWATER_DATABASE_URL: ${why}`, { cause });
  }
  const signals = new Signals();
  const stopListening = await listenForSignals(settings, signals);
  const builders = new WeakMap<pg.PoolClient, Queries>();

  return {
    dialect: 'postgresql',
    tables: defineTables(postgresColumns),
    read: queriesOn(pool),
    async write(work) {
      const topics = new Set<SignalTopic>();
      const result = await inTransaction(pool, async (client) => {
        const queries = builders.get(client) ?? queriesOn(client);
        builders.set(client, queries);
        const extras = {
          lock: (name: LockName) => lock(client, name),
          signal: (topic: SignalTopic) => topics.add(topic),
        };
        const result = await work(Object.assign(Object.create(queries), extras));
        if (topics.size > 0) await client.query('SELECT pg_notify($1, $2)', [CHANNEL, [...topics].join()]);
        return result;
      });
      signals.emit(topics);
      return result;
    },
    isListed: (column) => sql`${column} = any(string_to_array(${sql.placeholder('list')}, ',')::bigint[])`,
    signals,
    bulk: postgresBulk((work, mode) => inTransaction(patient, work, mode)),
    async close() {
      await Promise.all([stopListening(), pool.end(), patient.end()]);
    },
  };
}

/** A broken connection fails the query that uses it and leaves the pool; without listeners it would end the process. */
function poolWith(settings: pg.PoolConfig): pg.Pool {
  return new pg.Pool(settings).on('error', () => {}).on('connect', (client) => client.on('error', () => {}));
}

function queriesOn(client: pg.Pool | pg.PoolClient): Queries {
  return drizzle({ client, casing: 'snake_case' }) as unknown as Queries;
}

async function lock(client: pg.PoolClient, name: LockName): Promise<void> {
  await client.query('SELECT pg_advisory_xact_lock($1, $2)', [LOCK_SPACE, LOCKS.indexOf(name)]);
}

/** By default, what is read after taking a lock includes what its last holder wrote. */
async function inTransaction<Result>(
  pool: pg.Pool,
  work: (client: pg.PoolClient) => Promise<Result>,
  isolation = 'READ COMMITTED',
): Promise<Result> {
  const client = await pool.connect().catch((cause) => Promise.reject(databaseAway(cause)));
  let broken = false;
  try {
    await client.query(`BEGIN ISOLATION LEVEL ${isolation}`);
    const result = await work(client);
    await client.query('COMMIT');
    return result;
  } catch (error) {
    await client.query('ROLLBACK').catch(() => {
      broken = true;
    });
    const failure = explained(error);
    throw broken && !(failure instanceof HeadwaterError) ? databaseAway(failure) : failure;
  } finally {
    client.release(broken);
  }
}

async function migrate(client: pg.PoolClient): Promise<void> {
  await lock(client, 'migrations');
  const made = await client.query(
    "SELECT 1 FROM pg_tables WHERE schemaname = current_schema() AND tablename = 'headwater_format'",
  );
  const format = made.rowCount ? (await client.query('SELECT format FROM headwater_format')).rows[0].format : 0;
  const script = upgradeScript('postgresql', format);
  if (script) await client.query(script);
}
