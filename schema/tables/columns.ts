// The few column builders that the tables need, for each database. Tables and queries are written once, against the
// SQLite types; the store's contract suite runs on both databases and holds PostgreSQL to them.
import { customType, index, integer, primaryKey, sqliteTable, uniqueIndex } from 'drizzle-orm/sqlite-core';

/** PostgreSQL refuses NUL, which others' text may hold. */
export const textType = {
  dataType: () => 'text',
  toDriver: (value: string) => value.replaceAll('\0', '\uFFFD'),
};

/** JSON kept as text, since `jsonb` reorders keys. */
export const jsonType = {
  dataType: () => 'text',
  toDriver: (value: unknown) => JSON.stringify(value),
  fromDriver: (value: string): unknown => JSON.parse(value),
};

export const sqliteColumns = {
  table: sqliteTable,
  text: customType<{ data: string; driverData: string }>(textType),
  json: customType<{ data: unknown; driverData: string }>(jsonType),
  integer: () => integer(),
  boolean: () => integer({ mode: 'boolean' }),
  /** A key that the database counts up. Rows may commit out of its order, so it is no cursor for a reader that follows. */
  serial: () => integer().primaryKey({ autoIncrement: true }),
  index,
  uniqueIndex,
  primaryKey,
};

export type Columns = typeof sqliteColumns;
