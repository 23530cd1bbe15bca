import { readMigrationFiles } from 'drizzle-orm/migrator';
import { HeadwaterError } from '../../platform/errors.ts';
import { packagePath } from '../../platform/package-path.ts';
import type { Database } from './database.ts';

const migrationsOf = (dialect: Database['dialect']) =>
  readMigrationFiles({ migrationsFolder: packagePath('schema', 'migrations', dialect) });

/** A format's number is how many migrations made it, which is the same for both databases. */
export const currentFormat = () => migrationsOf('sqlite').length;

/** Gives the SQL that brings `format` up to this release's. */
export function upgradeScript(dialect: Database['dialect'], format: number): string | undefined {
  const migrations = migrationsOf(dialect);
  if (format > migrations.length) {
    throw new HeadwaterError(
      'unavailable',
      `The database has format ${format}, from a newer release of Headwater; this one knows formats up to ` +
        `${migrations.length}. It was left untouched. Upgrade Headwater to use it.`,
    );
  }
  if (format === migrations.length) return undefined;
  return [
    'CREATE TABLE IF NOT EXISTS headwater_format (format integer NOT NULL);',
    ...migrations.slice(format).flatMap((migration) => migration.sql),
    'DELETE FROM headwater_format;',
    `INSERT INTO headwater_format VALUES (${migrations.length});`,
  ].join('\n');
}
