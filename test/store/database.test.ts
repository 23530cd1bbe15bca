import { readFileSync, statSync } from 'node:fs';
import Sqlite from 'better-sqlite3';
import pg from 'pg';
import { expect, it, onTestFinished, vi } from 'vitest';
import { openDatabase, sqliteFile } from '../../store/database/open.ts';
import { databaseEnv, onPostgres } from '../support/database.ts';
import { temporaryFolder } from '../support/folders.ts';
import { testInstallation } from '../support/service.ts';

const entry = (actor) => ({ at: '2026-01-01T00:00:00.000Z', actor, action: 'test', subject: 'test', detail: {} });
const actors = async ({ read, tables }) => (await read.select().from(tables.audit)).map(({ actor }) => actor);
const emptyLocation = async () => ({
  dataFolder: temporaryFolder(),
  databaseUrl: (await databaseEnv()).HEADWATER_DATABASE_URL,
});

it('rolls back a transaction that throws, and sends none of its signals', async () => {
  const { database } = await testInstallation();
  const heard = vi.fn();
  database.signals.on('feed', heard);
  const failing = database.write(async (transaction) => {
    await transaction.insert(database.tables.audit).values(entry('lost'));
    transaction.signal('feed');
    throw new Error('stop');
  });
  const following = database.write(async (transaction) =>
    transaction.insert(database.tables.audit).values(entry('kept')),
  );
  await expect(failing).rejects.toThrow('stop');
  await following;
  expect(await actors(database)).toEqual(['kept']);
  expect(heard).not.toHaveBeenCalled();
});

it('shows readers nothing that is not committed', async () => {
  const { database } = await testInstallation();
  await database.write(async (transaction) => {
    await transaction.insert(database.tables.audit).values(entry('early'));
    expect(await actors(database)).toEqual([]);
  });
  expect(await actors(database)).toEqual(['early']);
});

it('carries a signal to another process', async () => {
  const { database, place } = await testInstallation();
  const other = await testInstallation({ place });
  const heard = new Promise((resolve) => other.database.signals.on('feed', () => resolve(actors(other.database))));
  await database.write(async (transaction) => {
    await transaction.insert(database.tables.audit).values(entry('told'));
    transaction.signal('feed');
  });
  expect(await heard).toEqual(['told']);
});

it('stores text with NUL in it', async () => {
  const { database } = await testInstallation();
  await database.write(async (transaction) => transaction.insert(database.tables.audit).values(entry('a\0b')));
  expect(await actors(database)).toEqual(['a\uFFFDb']);
});

it('migrates once when several start together', async () => {
  const location = await emptyLocation();
  const databases = await Promise.all([1, 2, 3, 4].map(() => openDatabase(location)));
  expect(await Promise.all(databases.map(actors))).toEqual([[], [], [], []]);
  await Promise.all(databases.map((database) => database.close()));
});

it('refuses a database from a newer release, untouched', async () => {
  const location = await emptyLocation();
  await (await openDatabase(location)).close();
  const newer = 'UPDATE headwater_format SET format = 999';
  const file = sqliteFile(location.dataFolder);
  if (onPostgres) {
    const client = new pg.Client(location.databaseUrl);
    await client.connect();
    await client.query(newer).finally(() => client.end());
  } else new Sqlite(file).exec(newer).close();

  const before = onPostgres ? undefined : readFileSync(file);
  await expect(openDatabase(location)).rejects.toThrow(/format 999, from a newer release/);
  await expect(openDatabase(location)).rejects.toThrow(/format 999/);
  if (before) expect(readFileSync(file).equals(before)).toBe(true);
});

it.skipIf(onPostgres)('keeps the database, which holds the signing key, from other users', async () => {
  const { place } = await testInstallation();
  expect(statSync(sqliteFile(place.dataFolder)).mode & 0o077).toBe(0);
});

it.skipIf(onPostgres)("seeks a feed page at its cursor, without reading the provider's earlier events", async () => {
  const prepare = vi.spyOn(Sqlite.prototype, 'prepare');
  onTestFinished(() => prepare.mockRestore());
  await testInstallation();
  const call = prepare.mock.calls.findIndex(([text]) => text.includes('as sought'));
  const plan = prepare.mock.contexts[call].prepare(`EXPLAIN QUERY PLAN ${prepare.mock.calls[call][0]}`).all(1, 1);
  expect(plan.map(({ detail }) => detail).join()).toContain('events_by_provider (provider=? AND position>?');
});
