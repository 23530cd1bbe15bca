// Times are ISO 8601 text in UTC, which sorts as time does.
import { accessTables } from './access.ts';
import type { Columns } from './columns.ts';
import { fleetTables } from './fleet.ts';
import { githubTables } from './github.ts';
import { notifyTables } from './notify.ts';
import { specTables } from './specs.ts';
import { watchingTables } from './watching.ts';
import { webTables } from './web.ts';

export function defineTables(columns: Columns) {
  const access = accessTables(columns);
  const notify = notifyTables(columns, access);
  return {
    ...watchingTables(columns),
    ...specTables(columns),
    ...access,
    ...notify,
    ...githubTables(columns, access, notify),
    ...fleetTables(columns, access),
    ...webTables(columns),
  };
}

export type Tables = ReturnType<typeof defineTables>;
export type Row<Name extends keyof Tables> = Tables[Name]['$inferSelect'];
