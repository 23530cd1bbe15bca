import { DrizzleQueryError } from 'drizzle-orm';
import { drizzle } from 'drizzle-orm/node-postgres';
import pg from 'pg';
import { HeadwaterError, messageOf } from '../../schema/errors.ts';
import { postgresColumns } from '../../schema/tables/postgres-columns.ts';
import { defineTables } from '../../schema/tables/tables.ts';
import { type Database, LOCKS, type LockName, type Queries } from './database.ts';
import { upgradeScript } from './migrations.ts';
import { CHANNEL, listen } from './postgres-listener.ts';
import { Signals, type Topic } from './signals.ts';

/** Sets our advisory locks apart from those of other programs in the same database. */
const LOCK_SPACE = 0x68_65_61_64;

export async function openPostgres(connectionString: string): Promise<Database> {
  const settings: pg.PoolConfig = {
    connectionString,
    application_name: 'headwater',
    connectionTimeoutMillis: 10_000,
    // A frozen process must not hold the feed's lock for ever.
    idle_in_transaction_session_timeout: 30_000,
    keepAlive: true,
  };
  const pool = new pg.Pool(settings);
  // A broken connection fails the query that uses it and leaves the pool; without listeners it would end the process.
  pool.on('error', () => {}).on('connect', (client) => client.on('error', () => {}));
  try {
    await inTransaction(pool, migrate);
  } catch (cause) {
    await pool.end();
    if (cause instanceof HeadwaterError) throw cause;
    const why = messageOf(cause) || (cause as NodeJS.ErrnoException).code;
    throw new HeadwaterError('unavailable', `Cannot open the database at HEADWATER_DATABASE_URL: ${why}`, { cause });
  }
  const signals = new Signals();
  const stopListening = await listen(settings, signals);
  const builders = new WeakMap<pg.PoolClient, Queries>();

  return {
    dialect: 'postgresql',
    tables: defineTables(postgresColumns),
    read: queriesOn(pool),
    async write(work) {
      const topics = new Set<Topic>();
      const result = await inTransaction(pool, async (client) => {
        const queries = builders.get(client) ?? queriesOn(client);
        builders.set(client, queries);
        const extras = { lock: (name: LockName) => lock(client, name), signal: (topic: Topic) => topics.add(topic) };
        const result = await work(Object.assign(Object.create(queries), extras));
        if (topics.size > 0) await client.query('SELECT pg_notify($1, $2)', [CHANNEL, [...topics].join()]);
        return result;
      });
      signals.emit(topics);
      return result;
    },
    signals,
    async close() {
      await Promise.all([stopListening(), pool.end()]);
    },
  };
}

function queriesOn(client: pg.Pool | pg.PoolClient): Queries {
  return drizzle({ client, casing: 'snake_case' }) as unknown as Queries;
}

async function lock(client: pg.PoolClient, name: LockName): Promise<void> {
  await client.query('SELECT pg_advisory_xact_lock($1, $2)', [LOCK_SPACE, LOCKS.indexOf(name)]);
}

async function inTransaction<Result>(pool: pg.Pool, work: (client: pg.PoolClient) => Promise<Result>): Promise<Result> {
  const client = await pool.connect();
  let broken = false;
  try {
    // What is read after taking a lock must include what its last holder wrote.
    await client.query('BEGIN ISOLATION LEVEL READ COMMITTED');
    const result = await work(client);
    await client.query('COMMIT');
    return result;
  } catch (error) {
    await client.query('ROLLBACK').catch(() => {
      broken = true;
    });
    // Drizzle's own message lists the query's values, which may be secrets.
    throw error instanceof DrizzleQueryError ? error.cause : error;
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
