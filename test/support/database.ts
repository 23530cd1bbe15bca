import { randomBytes } from 'node:crypto';
import pg from 'pg';
import { onTestFinished } from 'vitest';

export const onPostgres = process.env.TEST_DATABASE === 'postgres';

async function administer(statement) {
  if (!process.env.TEST_POSTGRES_URL)
    throw new Error('Set TEST_POSTGRES_URL to a server where databases may be created.');
  const client = new pg.Client(process.env.TEST_POSTGRES_URL);
  await client.connect();
  await client.query(statement).finally(() => client.end());
}

/** The URL of an empty PostgreSQL database, dropped when the test ends. */
export async function postgresDatabase() {
  const name = `headwater_${randomBytes(6).toString('hex')}`;
  await administer(`CREATE DATABASE ${name}`);
  onTestFinished(() => administer(`DROP DATABASE ${name} WITH (FORCE)`));
  return Object.assign(new URL(process.env.TEST_POSTGRES_URL), { pathname: name }).href;
}

/** The settings that choose an empty database of the kind that this suite runs on. */
export async function databaseEnv() {
  return onPostgres ? { HEADWATER_DATABASE_URL: await postgresDatabase() } : {};
}
