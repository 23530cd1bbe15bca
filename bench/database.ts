// With BENCH_DATABASE_URL, the service's suites run on that PostgreSQL server, in databases that they make and drop.
import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import pg from 'pg';
import { processorTime } from './measure.ts';

const SERVER = process.env.BENCH_DATABASE_URL;
const made: string[] = [];

async function ask(query: string) {
  const client = new pg.Client(SERVER);
  await client.connect();
  return (await client.query(query).finally(() => client.end())).rows;
}

/** The URL of an empty database, or undefined for SQLite. */
export async function newBenchDatabase(): Promise<string | undefined> {
  if (!SERVER) return undefined;
  const name = `headwater_bench_${randomBytes(4).toString('hex')}`;
  await ask(`CREATE DATABASE ${name}`);
  made.push(name);
  return Object.assign(new URL(SERVER), { pathname: name }).href;
}

export async function dropBenchDatabases(): Promise<void> {
  for (const name of made.splice(0)) await ask(`DROP DATABASE ${name} WITH (FORCE)`);
}

async function backendTimes(): Promise<Map<number, number>> {
  const rows = SERVER ? await ask('SELECT pid FROM pg_stat_activity WHERE pid <> pg_backend_pid()') : [];
  return new Map(rows.filter(({ pid }) => existsSync(`/proc/${pid}`)).map(({ pid }) => [pid, processorTime(pid)]));
}

/** Gives the function that tells how many microseconds of CPU a PostgreSQL on this machine has used since. */
export async function databaseStopwatch(): Promise<() => Promise<number>> {
  const before = await backendTimes();
  return async () =>
    [...(await backendTimes())].reduce((total, [pid, time]) => total + time - (before.get(pid) ?? 0), 0);
}
