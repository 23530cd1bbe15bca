import { setTimeout as sleep } from 'node:timers/promises';
import Sqlite from 'better-sqlite3';
import { sql } from 'drizzle-orm';
import { drizzle } from 'drizzle-orm/better-sqlite3';
import { sqliteColumns } from '../../schema/tables/columns.ts';
import { defineTables } from '../../schema/tables/tables.ts';
import type { Database, Queries, Transaction } from './database.ts';
import { upgradeScript } from './migrations.ts';
import { explained } from './outage.ts';
import { Signals, type SignalTopic, TOPICS } from './signals.ts';
import { sqliteBulk } from './sqlite-bulk.ts';

const BUSY_TIMEOUT_MS = 10_000;
const BUSY_RETRY_MS = 2;
const OTHER_PROCESS_POLL_MS = 100;

export async function openSqlite(file: string): Promise<Database> {
  const writer = new Sqlite(file, { timeout: 0 });
  try {
    await whenFree(() => migrate(writer));
  } catch (error) {
    writer.close();
    throw explained(error);
  }
  // A second connection, so that a read never sees a transaction that is still open.
  const openReader = () => new Sqlite(file, { readonly: true, timeout: BUSY_TIMEOUT_MS });
  const reader = openReader();
  const signals = new Signals();
  const stopWatching = watchOtherProcesses(writer, signals);
  const writes = queriesOn(writer);
  let queue: Promise<unknown> = Promise.resolve();

  // Drizzle's own transactions cannot await on this driver.
  async function transact<Result>(work: (transaction: Transaction) => Promise<Result>): Promise<Result> {
    const topics = new Set<SignalTopic>();
    const extras = { lock: async () => {}, signal: (topic: SignalTopic) => topics.add(topic) };
    await whenFree(() => writer.exec('BEGIN IMMEDIATE'));
    try {
      const result = await work(Object.assign(Object.create(writes), extras));
      writer.exec('COMMIT');
      signals.emit(topics);
      return result;
    } finally {
      if (writer.inTransaction) writer.exec('ROLLBACK');
    }
  }

  const write: Database['write'] = (work) => {
    const result = queue.then(() => transact(work)).catch((error) => Promise.reject(explained(error)));
    queue = result.catch(() => {});
    return result;
  };

  return {
    dialect: 'sqlite',
    tables: defineTables(sqliteColumns),
    read: queriesOn(reader),
    write,
    isListed: (column) => sql`${column} in (select value from json_each('[' || ${sql.placeholder('list')} || ']'))`,
    signals,
    bulk: sqliteBulk(openReader, (work) => write(() => work(writer))),
    async close() {
      stopWatching();
      await queue;
      reader.close();
      writer.close();
    },
  };
}

/** SQLite's own wait for another process's lock would stop the event loop, and with it every reader. */
async function whenFree(action: () => unknown): Promise<void> {
  const deadline = performance.now() + BUSY_TIMEOUT_MS;
  for (;;) {
    try {
      action();
      return;
    } catch (error) {
      const busy = error instanceof Sqlite.SqliteError && error.code.startsWith('SQLITE_BUSY');
      if (!busy || performance.now() > deadline) throw error;
    }
    await sleep(BUSY_RETRY_MS);
  }
}

/** The driver is synchronous, but its builders can be awaited like any other. */
function queriesOn(client: Sqlite.Database): Queries {
  return drizzle({ client, casing: 'snake_case' }) as unknown as Queries;
}

function migrate(connection: Sqlite.Database): void {
  const pending = () => {
    const made = connection.prepare("SELECT 1 FROM sqlite_master WHERE name = 'headwater_format'").get();
    const format = made ? connection.prepare('SELECT format FROM headwater_format').pluck().get() : 0;
    return upgradeScript('sqlite', Number(format));
  };
  // Asked before anything is set, so that a newer database is refused untouched.
  const needed = pending();
  connection.pragma('journal_mode = WAL');
  connection.pragma('synchronous = FULL');
  // Asked again under the lock: another process may have got there first.
  if (needed) connection.transaction(() => connection.exec(pending() ?? '')).immediate();
}

/** SQLite cannot notify, but it counts other connections' commits. */
function watchOtherProcesses(connection: Sqlite.Database, signals: Signals): () => void {
  const dataVersion = connection.prepare('PRAGMA data_version').pluck();
  let seen: unknown;
  function changed(): boolean {
    const before = seen;
    try {
      seen = dataVersion.get();
      return seen !== before;
    } catch {
      // The file is locked or failing. Listeners that look for themselves will report which.
      return true;
    }
  }

  changed();
  const timer = setInterval(() => {
    if (changed()) signals.emit(TOPICS);
  }, OTHER_PROCESS_POLL_MS).unref();
  return () => clearInterval(timer);
}
