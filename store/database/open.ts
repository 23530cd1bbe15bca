import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { Database } from './database.ts';

export interface DatabaseLocation {
  dataFolder: string;
  /** PostgreSQL. Without it, SQLite in the data folder. */
  databaseUrl?: string;
}

export const sqliteFile = (dataFolder: string) => path.join(dataFolder, 'headwater.db');

/** Opens the database and brings it to this release's format. */
export async function openDatabase({ dataFolder, databaseUrl }: DatabaseLocation): Promise<Database> {
  if (databaseUrl) return (await import('./postgres.ts')).openPostgres(databaseUrl);
  mkdirSync(dataFolder, { recursive: true, mode: 0o700 });
  // It holds the signing key. SQLite gives its side files the same permissions.
  writeFileSync(sqliteFile(dataFolder), '', { flag: 'a', mode: 0o600 });
  return (await import('./sqlite.ts')).openSqlite(sqliteFile(dataFolder));
}
