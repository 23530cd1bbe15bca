import { bigint, bigserial, boolean, customType, index, pgTable, primaryKey, uniqueIndex } from 'drizzle-orm/pg-core';
import { type Columns, jsonType, textType } from './columns.ts';

export const postgresColumns = {
  table: pgTable,
  text: customType<{ data: string; driverData: string }>(textType),
  json: customType<{ data: unknown; driverData: string }>(jsonType),
  integer: () => bigint({ mode: 'number' }),
  boolean: () => boolean(),
  serial: () => bigserial({ mode: 'number' }).primaryKey(),
  index,
  uniqueIndex,
  primaryKey,
} satisfies Record<keyof Columns, unknown> as unknown as Columns;
