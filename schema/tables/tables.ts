// Times are ISO 8601 text in UTC, which sorts as time does.
import { accessTables } from './access.ts';
import type { Columns } from './columns.ts';
import { specTables } from './specs.ts';
import { watchingTables } from './watching.ts';

export function defineTables(columns: Columns) {
  return { ...watchingTables(columns), ...specTables(columns), ...accessTables(columns) };
}

export type Tables = ReturnType<typeof defineTables>;
export type Row<Name extends keyof Tables> = Tables[Name]['$inferSelect'];
